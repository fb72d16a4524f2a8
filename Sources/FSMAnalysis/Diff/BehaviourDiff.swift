import FSMModel

/// Finds a shortest path on which two machines behave differently.
///
/// Behaviour is acceptance and outputs, and state names too where neither machine has outputs. A machine with free
/// choices is followed as the set of configurations that it could be in.
package struct BehaviourDiff {
  private struct Pair: Hashable {
    var sides: [[Configuration]]
  }

  package enum Result {
    case equivalent
    /// The events, and what each machine may do on the last of them.
    case different(path: [FSMSignal], old: String, new: String)
    case unfinished(pairs: Int)
  }

  private let machines: [Machine]
  private let comparesStates: Bool
  package let inputs: [FSMSignal]
  /// The parameters whose samples may miss a difference.
  package let sampled: [String]

  package init(_ old: Machine, _ new: Machine, sharedEventsOnly: Bool) {
    machines = [old, new]
    comparesStates = !old.hasOutputs && !new.hasOutputs
    let alphabets: [Alphabet] = machines.map { Alphabet($0) }
    let samples: [String: [FSMSignal]] = Dictionary(
      grouping: alphabets.flatMap(\.inputs), by: \.name)
    let names: [String] = alphabets.flatMap(\.inputs).map(\.name).distinct.filter { name in
      !sharedEventsOnly || old.event(named: name) != nil && new.event(named: name) != nil
    }
    sampled = alphabets.flatMap(\.sampled).distinct
    // Each side's boundaries are crossed with the other's.
    inputs = names.flatMap { name in
      let given: [[String: FSMValue]] = (samples[name] ?? []).map(\.arguments)
      let parameters: [String] = given.flatMap { $0.keys.sorted() }.distinct
      let combinations = Combinations(
        names: parameters, values: parameters.map { key in given.compactMap { $0[key] }.distinct })
      return combinations.upTo(8192, around: given.prefix(64).map(combinations.completing)).map {
        FSMSignal(name, arguments: $0)
      }
    }
  }

  package func run(limit: Int) -> Result {
    let pairs: Numbering<Pair> = Numbering()
    var arrivals: [(parent: Int, input: Int)] = []
    func visit(_ steps: [[Step]], from parent: Int, input: Int) -> Result? {
      let groups: [[String: [Step]]] = zip(machines, steps).map { machine, steps in
        Dictionary(grouping: steps) { sight($0, machine, isStart: parent < 0) }
      }
      let sights: [[String]] = groups.map { $0.keys.sorted() }
      guard sights[0] == sights[1] else {
        let trail: [Int] = sequence(first: (parent: parent, input: input)) {
          $0.parent < 0 ? nil : arrivals[$0.parent]
        }
        .map(\.input).dropLast()
        return .different(
          path: trail.reversed().map { inputs[$0] }, old: sights[0].joined(separator: " or "),
          new: sights[1].joined(separator: " or "))
      }
      for sight in sights[0] {
        let pair = Pair(
          sides: groups.map {
            ($0[sight] ?? []).filter { $0.fault == nil }.map(\.configuration).distinct
          })
        if !pair.sides[0].isEmpty, pairs.number(pair) == arrivals.count {
          arrivals.append((parent, input))
        }
      }
      return nil
    }
    if let result = visit(machines.map { $0.starts() }, from: -1, input: -1) { return result }
    var current = 0
    while current < pairs.count {
      guard pairs.count <= limit else { return .unfinished(pairs: limit) }
      for (input, event) in inputs.enumerated() {
        let steps: [[Step]] = zip(machines, pairs[current].sides).map { machine, side in
          side.flatMap { machine.steps(from: $0, onForeign: event) }
        }
        if let result = visit(steps, from: current, input: input) { return result }
      }
      current += 1
    }
    return .equivalent
  }

  private func sight(_ step: Step, _ machine: Machine, isStart: Bool) -> String {
    if let fault = step.fault { return "fails with \(fault.code.rawValue)" }
    guard step.isHandled || isStart else { return "rejects it" }
    guard comparesStates else { return "emits \(step.outputs.spelled)" }
    return "\(isStart ? "starts in" : "goes to") "
      + step.configuration.leaves.map(machine.states.name).sorted().joined(separator: ", ")
  }
}
