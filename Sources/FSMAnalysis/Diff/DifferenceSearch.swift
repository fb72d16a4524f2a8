import FSMModel

/// A breadth-first search of two machines side by side.
///
/// A machine with free choices is followed as the set of configurations that it could be in.
struct DifferenceSearch {
  /// Where each machine could be after the same events, having behaved alike.
  private struct Pair: Hashable {
    let old: [Configuration]
    let new: [Configuration]
  }

  /// The start, or an input sent in the pair of some number.
  private typealias Origin = StateGraph.Edge.Origin

  private let old: Machine
  private let new: Machine
  private let inputs: [Signal]
  private let comparesStates: Bool
  private let pairs: Numbering<Pair> = .init()
  /// How each pair was first reached.
  private var arrivals: [Origin] = []

  init(old: Machine, new: Machine, inputs: [Signal]) {
    self.old = old
    self.new = new
    self.inputs = inputs
    comparesStates = !old.hasOutputs && !new.hasOutputs
  }

  mutating func run(limit: Int) -> BehaviourDiff.Result {
    if let difference = compare(old.starts(), new.starts(), at: .start) { return difference }

    var bounds: Set<String> = []
    var current = 0
    while current < pairs.count {
      guard pairs.count <= limit else { return .unfinished(pairs: limit) }

      let pair: Pair = pairs[current]
      for (input, event) in inputs.enumerated() {
        let oldSteps: [Step] = pair.old.flatMap { old.steps(from: $0, onForeign: event) }
        let newSteps: [Step] = pair.new.flatMap { new.steps(from: $0, onForeign: event) }
        let met: [String] = old.bounds(hiding: oldSteps) + new.bounds(hiding: newSteps)
        guard met.isEmpty else {
          bounds.formUnion(met)
          continue
        }

        if let difference = compare(oldSteps, newSteps, at: .input(input, in: current)) {
          return difference
        }
      }
      current += 1
    }
    return .equivalent(bounds: bounds.sorted())
  }

  /// The difference between what the machines may do. If there is none, this adds the pairs that
  /// they may come to.
  private mutating func compare(
    _ oldSteps: [Step], _ newSteps: [Step], at origin: Origin
  ) -> BehaviourDiff.Result? {
    let isStart: Bool = origin == .start
    let oldGroups = Dictionary(grouping: oldSteps) { behaviour(of: $0, in: old, isStart: isStart) }
    let newGroups = Dictionary(grouping: newSteps) { behaviour(of: $0, in: new, isStart: isStart) }
    let oldBehaviours: [String] = oldGroups.keys.sorted()
    let newBehaviours: [String] = newGroups.keys.sorted()

    guard oldBehaviours == newBehaviours else {
      return .different(
        path: path(endingAt: origin),
        old: oldBehaviours.joined(separator: " or "),
        new: newBehaviours.joined(separator: " or "))
    }

    for behaviour in oldBehaviours {
      let pair = Pair(
        old: Self.configurations(after: oldGroups[behaviour] ?? []),
        new: Self.configurations(after: newGroups[behaviour] ?? []))
      // Where both machines fail alike, there is nothing more to compare.
      guard !pair.old.isEmpty else { continue }

      let isNew: Bool = pairs.number(pair) == arrivals.count
      if isNew {
        arrivals.append(origin)
      }
    }
    return nil
  }

  /// All that can be seen of a step.
  private func behaviour(of step: Step, in machine: Machine, isStart: Bool) -> String {
    if let fault = step.fault { return "fails with \(fault.code.rawValue)" }
    if step.bound != nil { return "excludes it" }
    if step.isDeferred { return "defers it" }
    guard step.isHandled || isStart else { return "rejects it" }
    guard comparesStates else { return "emits \(step.outputs.spelled)" }

    let names: [String] = step.configuration.leaves.map(machine.states.name).sorted()
    let verb: String = isStart ? "starts in" : "goes to"
    return "\(verb) \(names.joined(separator: ", "))"
  }

  private static func configurations(after steps: [Step]) -> [Configuration] {
    steps.filter { $0.fault == nil }.map(\.configuration).distinct
  }

  private func path(endingAt last: Origin) -> [Signal] {
    var backwards: [Signal] = []
    var origin: Origin = last
    while case .input(let input, in: let pair) = origin {
      backwards.append(inputs[input])
      origin = arrivals[pair]
    }
    return backwards.reversed()
  }
}

extension Machine {
  /// A clause for each bound that keeps one of some steps from being seen.
  fileprivate func bounds(hiding steps: [Step]) -> [String] {
    steps.compactMap(\.bound).filter(\.hidesBehaviour).map { clause(on: [$0]) }
  }
}
