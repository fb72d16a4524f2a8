import FSMAnalysis
import FSMModel

/// Tests that leave calls unanswered, go on in every way, and then answer them in each order.
struct StaleCallTests {
  private struct StaleCall: Hashable {
    let name: String
    /// The transitions that made it stale, since code may cancel a call on some and not on others.
    let transitions: [Int]
  }

  private struct Place: Hashable {
    let configuration: Configuration
    let stale: [StaleCall]
  }

  private static let mostStale: Int = 2

  private(set) var list: TestList
  private let oracle: Oracle
  private var queue: ArraySlice<(way: Way, stale: [StaleCall])> = []
  private var seen: Set<Place> = []

  init(of graph: StateGraph, oracle: Oracle, limit: Int) {
    self.oracle = oracle
    list = TestList(limit: limit)

    for node in graph.restingNodes where !graph[node].liveCalls.isEmpty && queue.count <= limit {
      goOn(from: Way(to: node, in: graph, oracle: oracle), leaving: [])
    }
    while let (way, stale) = queue.popFirst(), list.isComplete {
      addTests(answering: stale.map(\.name), after: way)
      goOn(from: way, leaving: stale)
    }
  }

  /// Queues the new places, one step on, in which some call is stale.
  private mutating func goOn(from way: Way, leaving stale: [StaleCall]) {
    for next in ways(after: way) {
      guard let step = next.lastStep else { continue }
      let all: [StaleCall] =
        stale + step.abandonedCalls.map { StaleCall(name: $0, transitions: step.route.transitions) }

      let place = Place(configuration: next.configuration.ignoringTimes, stale: all)
      guard (1...Self.mostStale).contains(all.count), seen.insert(place).inserted else { continue }
      queue.append((next, all))
    }
  }

  /// Each call is answered first, in both ways. An answer may do harm that shows only at the next
  /// step, so each of those follows the last answer.
  private mutating func addTests(answering calls: [String], after way: Way) {
    guard !calls.isEmpty else { return }

    for (index, call) in calls.enumerated() {
      let place: Int = calls[...index].count { $0 == call }
      var rest: [String] = calls
      rest.remove(at: index)

      for answer in Answer.all(to: call) {
        guard let answered = way.then(.stale(answer.event, place: place)) else { continue }
        addTests(answering: rest, after: answered)
        guard rest.isEmpty else { continue }

        let endings: [Way] = ways(after: answered)
        for ending in endings.isEmpty ? [answered] : endings {
          list.add(ending)
        }
      }
    }
  }

  private func ways(after way: Way) -> [Way] {
    way.nextStimuli().compactMap { way.then($0) }.filter { $0.lastStep?.isHandled == true }
  }
}
