import FSMAnalysis
import FSMModel

/// Tests that send an event with each of its arguments, where there are not too many.
///
/// The spec may treat all of 500...599 alike while the code has a case for 503.
struct EveryArgumentTests {
  private static let mostArguments: Int = 1024
  private static let mostEvents: Int = 20_000

  private(set) var tests: [Path] = []
  private var eventsLeft: Int

  /// Each event is sent in the configurations in which a transition first takes it.
  init(of graph: StateGraph, oracle: Oracle, limit: Int) {
    eventsLeft = min(limit, Self.mostEvents)

    for event in oracle.openEvents {
      guard let inputs = event.everyInput(atMost: Self.mostArguments) else { continue }

      for node in graph.nodesFirstTaking(event.name.text) {
        let way: [Stimulus] = graph.signals(sending: graph.path(to: node)).map(oracle.sending)
        let cost: Int = inputs.count * (way.count + 1)
        guard cost <= eventsLeft else { continue }

        tests += inputs.map { [.start] + way + [oracle.sending($0)] }
        eventsLeft -= cost
      }
    }
  }
}

extension StateGraph {
  fileprivate func nodesFirstTaking(_ event: String) -> [Int] {
    let nodes: [Int] = firstTaken.compactMap { edge in
      guard case .input(let input, in: let node) = edge?.origin else { return nil }
      return inputs[input].name == event ? node : nil
    }
    return nodes.distinct.sorted()
  }
}
