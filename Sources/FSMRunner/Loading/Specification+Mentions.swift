import FSMModel

extension Specification {
  /// The places that name a machine to run or a rule set to consult, which may be in another file.
  var mentionsOfSubjects: [SourcePosition] {
    let machinesRun: [Name] = machines.flatMap(\.states).compactMap(\.runs)
    let calls: [Expr] = expressions.flatMap(\.parts).filter(\.isCall)
    let feeders: [Name] = ruleSets.flatMap(\.feeds).map(\.source)
    return (machinesRun + feeders).map(\.position) + calls.map(\.position)
  }

  private var expressions: [Expr] {
    let rules: [DecisionRule] = ruleSets.flatMap(\.rules)
    let steps: [ScenarioSpec.Step] = scenarios.flatMap(\.steps).map(\.step)
    return machines.flatMap(\.expressions) + rules.flatMap(\.expressions)
      + steps.flatMap(\.expressions)
  }
}

extension MachineSpec {
  fileprivate var expressions: [Expr] {
    let actions: [Action] = states.flatMap { $0.entry + $0.exit } + transitions.flatMap(\.actions)
    let guards: [Expr] = transitions.compactMap(\.condition.test)
    let conditions: [Expr] = requirements.flatMap(\.tests) + exceptions.compactMap(\.condition)
    let delays: [Delay] = transitions.compactMap(\.delay) + timers.map(\.delay)
    let allCalls: [SignalTemplate] = states.flatMap(\.calls) + calls.map(\.call)
    return actions.flatMap(\.expressions) + guards + conditions + delays.map(\.amount)
      + allCalls.flatMap(\.argumentValues)
  }
}

extension DecisionRule {
  fileprivate var expressions: [Expr] {
    let arguments: [Expr] = outcomes.flatMap(\.argumentValues)
    guard let test else { return arguments }
    return [test] + arguments
  }
}

extension ScenarioSpec.Step {
  fileprivate var expressions: [Expr] {
    switch self {
    case .send(let event, _, let outputs):
      ([event] + (outputs ?? [])).flatMap(\.argumentValues)
    case .make(let move, _, let outputs):
      (move.events + (outputs ?? [])).flatMap(\.argumentValues)
    case .reject(let event):
      event.argumentValues
    case .expect(let test):
      [test]
    case .evaluate(let inputs, let outcomes):
      inputs.map(\.value) + outcomes.flatMap(\.signal.argumentValues)
    case .schedule, .walk, .reach, .run:
      []
    }
  }
}

extension SignalTemplate {
  fileprivate var argumentValues: [Expr] { arguments.map(\.value) }
}

extension Expr {
  fileprivate var isCall: Bool {
    guard case .call = form else { return false }
    return true
  }
}
