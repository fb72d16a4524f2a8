import FSMModel

/// Finds the inputs that some states have transitions for, so that no others need be tried there.
struct InputIndex {
  private let machine: Machine
  private let inputs: [Signal]
  private var inputsByTrigger: [Trigger: [Int]]
  /// The input that ends each timer.
  private var expiries: [Int: Int] = [:]

  init(machine: Machine, inputs: [Signal]) {
    self.machine = machine
    self.inputs = inputs
    inputsByTrigger = Dictionary(grouping: inputs.indices) { .event(inputs[$0].name) }
    for (index, input) in inputs.enumerated() {
      if let timer = input.expiringTimer { expiries[timer] = index }
    }
  }

  /// The inputs that trigger a transition of the active states, answer a live call or end a timer,
  /// in order.
  mutating func inputs(takenIn control: Packing.Control) -> [Int] {
    let answers: [Answer] = control.liveCalls.flatMap { Answer.all(to: machine.calls[$0].name) }
    var found = Set(control.deadlines.timers.compactMap { expiries[$0] })
    for trigger in machine.triggers(in: control.leaves) + answers.map({ .event($0.event) }) {
      found.formUnion(inputs(matching: trigger))
    }
    return found.sorted()
  }

  private mutating func inputs(matching trigger: Trigger) -> [Int] {
    if let known = inputsByTrigger[trigger] { return known }
    // An event that no input names has none; only wildcards need a search.
    if case .event = trigger { return [] }

    let matching: [Int] = inputs.indices.filter {
      inputs[$0].kind == .named && trigger.matches(inputs[$0].name)
    }
    inputsByTrigger[trigger] = matching
    return matching
  }
}
