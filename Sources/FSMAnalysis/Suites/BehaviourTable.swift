import FSMModel

/// A deterministic machine as a test sees it: a minimal Mealy machine, in which an excluded event has no entry.
struct BehaviourTable {
  let inputCount: Int
  /// What can be seen of each state without sending anything.
  private(set) var labels: [Int]
  private var targets: [Int] = []
  private var responses: [Int] = []

  var count: Int { labels.count }

  func next(_ state: Int, _ input: Int) -> Int? {
    targets[state * inputCount + input] < 0 ? nil : targets[state * inputCount + input]
  }
  func response(_ state: Int, _ input: Int) -> Int { responses[state * inputCount + input] }

  init(_ graph: StateGraph, seeing aspects: Aspects) {
    let machine: Machine = graph.machine
    // An ignored event may be reported either way, so then acceptance tells no two states apart.
    let seesAcceptance: Bool =
      aspects.contains(.acceptance) && machine.unhandled != .ignored
      && !machine.exceptions.contains { $0.policy == .ignored }
    let sights: Numbering<MachineReply> = Numbering()
    inputCount = graph.inputs.count
    labels = []
    for node in 0..<graph.count {
      let configuration: Configuration = graph[node]
      labels.append(
        sights.number(
          MachineReply(
            states: aspects.contains(.state) ? [machine.describe(configuration.leaves)] : nil)))
      let moves: [Int32: Int32] = Dictionary(graph.edges(from: node).map { ($0.input, $0.target) })
      { $1 }
      for (input, event) in graph.inputs.enumerated() {
        let step: Step = machine.steps(from: configuration, on: event)[0]
        let isSent: Bool =
          step.fault == nil
          && (step.isHandled || machine.policy(for: event.name, in: configuration) != .unspecified)
        targets.append(isSent ? moves[Int32(input)].map(Int.init) ?? node : -1)
        let sight = MachineReply(
          accepted: seesAcceptance ? step.isHandled : nil,
          outputs: aspects.contains(.outputs) ? step.outputs : nil)
        responses.append(isSent ? sights.number(sight) : -1)
      }
    }
    minimize()
  }

  /// Merges the states that behave alike, by refining a partition until it is stable (Moore, 1956).
  private mutating func minimize() {
    var classes: [Int] = labels
    var classCount = 0
    while true {
      let signatures: Numbering<[Int]> = Numbering()
      classes = (0..<count).map { state in
        signatures.number(
          [classes[state]]
            + (0..<inputCount).flatMap {
              [response(state, $0), next(state, $0).map { classes[$0] } ?? -1]
            })
      }
      guard signatures.count > classCount else { break }
      classCount = signatures.count
    }
    var seen: Set<Int> = []
    let kept: [Int] = (0..<count).filter { seen.insert(classes[$0]).inserted }
    (targets, responses, labels) = (
      kept.flatMap { state in (0..<inputCount).map { next(state, $0).map { classes[$0] } ?? -1 } },
      kept.flatMap { state in (0..<inputCount).map { response(state, $0) } },
      kept.map { labels[$0] }
    )
  }
}

extension BehaviourTable {
  /// Whether both states may be sent the input, and answer it differently.
  func differ(_ first: Int, _ second: Int, on input: Int) -> Bool {
    response(first, input) != response(second, input) && response(first, input) >= 0
      && response(second, input) >= 0
  }
}
