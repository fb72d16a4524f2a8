import FSMModel

/// Finds the inputs that some states have transitions for, so that no others need be tried there.
struct InputIndex {
  private let machine: Machine
  private let inputs: [Signal]
  private var inputsByTrigger: [Trigger: [Int]]

  init(machine: Machine, inputs: [Signal]) {
    self.machine = machine
    self.inputs = inputs
    inputsByTrigger = Dictionary(grouping: inputs.indices) { .event(inputs[$0].name) }
  }

  /// The inputs that trigger a transition of these innermost states or their ancestors, in order.
  mutating func inputs(triggeringIn leaves: [Int]) -> [Int] {
    var found: Set<Int> = []
    for trigger in machine.triggers(in: leaves) {
      found.formUnion(inputs(matching: trigger))
    }
    return found.sorted()
  }

  private mutating func inputs(matching trigger: Trigger) -> [Int] {
    if let known = inputsByTrigger[trigger] { return known }
    // An event that no input names has none; only wildcards need a search.
    if case .event = trigger { return [] }

    let matching: [Int] = inputs.indices.filter { trigger.matches(inputs[$0].name) }
    inputsByTrigger[trigger] = matching
    return matching
  }
}
