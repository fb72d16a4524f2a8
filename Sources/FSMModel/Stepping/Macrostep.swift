/// The one definition of a step: it takes an event, then runs until the machine is at rest.
///
/// This follows the algorithm in appendix D of the W3C's SCXML recommendation. Its parts are in
/// `Macrostep+Selection` (which transitions) and `Macrostep+Entry` (which states).
struct Macrostep {
  private struct Moment: Hashable {
    let configuration: Configuration
    let queue: ArraySlice<FSMSignal>
  }

  let machine: Machine
  /// Holds the variables and the active states.
  var evaluator: Evaluator
  var history: [[Int]]
  var queue: ArraySlice<FSMSignal> = []
  var step: Step
  var choices: Choices
  var trace: StepTrace?

  init(_ machine: Machine, from configuration: Configuration?, choices: Choices) {
    let start: Configuration =
      configuration
      ?? Configuration(
        leaves: [], history: machine.histories.map { _ in [] },
        values: machine.variables.map(\.initial))
    self.machine = machine
    self.choices = choices
    evaluator = Evaluator(values: start.values, active: machine.activeStates(start.leaves))
    history = start.history
    step = Step(configuration: start)
  }

  var leaves: [Int] { evaluator.active.filter { machine.states[$0].isLeaf } }
  private var configuration: Configuration {
    Configuration(leaves: leaves, history: history, values: evaluator.values)
  }

  /// Takes an event, or with none starts the machine. There is no step where the choices made went round in a circle.
  mutating func finish(_ event: FSMSignal?) -> Step? {
    do {
      if let event {
        let selected: [Int] = try select(on: event)
        if selected.isEmpty {
          step.route.rules = evaluator.consulted
          return step
        }
        try take(selected)
      } else {
        try enterInitialStates()
      }
      guard try settle() else { return nil }
    } catch {
      return failed(error)
    }
    step.configuration = configuration
    step.route.rules = evaluator.consulted
    return step
  }

  func failed(_ fault: Finding) -> Step {
    var result: Step = step
    result.fault = fault
    result.route.rules = evaluator.consulted
    return result
  }

  var endlessLoop: Finding {
    let recent: [Int] = step.route.transitions.suffix(8).distinct
    let names: String = recent.map {
      Spelling.cited(machine.states.name(of: machine.transitions[$0].source))
    }
    .distinct.joined(separator: ", ")
    return Finding(
      .autoLoop, "transitions that need no new event go on for ever, through \(names)",
      at: recent.last.map { machine.transitions[$0].position } ?? machine.name.position)
  }

  private mutating func settle() throws(Finding) -> Bool {
    guard machine.passesThrough else { return true }
    var choicesMade: [Moment: Int] = [:]
    for _ in 0..<Limits.microsteps where queue.count < Limits.microsteps {
      var selected: [Int] = try select(on: nil)
      while selected.isEmpty, let raised = queue.popFirst() { selected = try select(on: raised) }
      if selected.isEmpty { return true }
      try take(selected)
      // A long queue is one that keeps growing, which the count of microsteps catches.
      if queue.count < 16,
        let before = choicesMade.updateValue(
          choices.made, forKey: Moment(configuration: configuration, queue: queue))
      {
        guard before < choices.made else { break }
        return false
      }
    }
    throw endlessLoop
  }

  mutating func holds(_ test: Expr) throws(Finding) -> Bool {
    let outcome: Bool = try evaluator.holds(test)
    record(.test(outcome: outcome), test)
    return outcome
  }

  mutating func perform(_ actions: [Action]) throws(Finding) {
    for action in actions {
      switch action {
      case .assign(let target, let source):
        guard case .variable(let index, _) = target.form else { continue }
        evaluator.values[index] = try machine.variables[index].declaration.admit(
          evaluator.value(source), at: target.position)
        record(.assign(variable: index), source)
      case .raise(let template):
        var raised: FSMSignal = try evaluator.signal(template)
        for parameter in machine.event(named: raised.name)?.parameters ?? [] {
          let given: FSMValue = raised.arguments[parameter.name.text] ?? .null
          raised.arguments[parameter.name.text] = try parameter.admit(
            given, at: template.name.position)
        }
        queue.append(raised)
        if !template.arguments.isEmpty { trace?.isComplete = false }
      case .emit(let template):
        step.outputs.append(try evaluator.signal(template))
        for argument in template.arguments { record(.compute, argument.value) }
      }
    }
  }

  /// Puts the machine that a state runs back to how it starts.
  mutating func resetMachine(runBy state: Int) {
    for (index, variable) in machine.variables.enumerated() where variable.owner == state {
      evaluator.values[index] = variable.initial
      record(
        .assign(variable: index),
        Expr(.literal(variable.initial), at: variable.declaration.name.position))
    }
    for (slot, marker) in machine.histories.enumerated()
    where machine.states.contains(marker, in: state) {
      history[slot] = []
    }
  }

  private mutating func record(_ work: StepTrace.Work, _ expression: Expr) {
    trace?.entries.append((work, expression, evaluator.arguments, evaluator.active))
  }
}
