extension Linker {
  /// Checks one subject's scenarios against its model. With no model, only a rule set's steps make sense.
  package func link(_ scenarios: [ScenarioSpec], to model: SubjectModel?) -> [Scenario] {
    diagnostics.requireDistinct(scenarios.map(\.name), "scenario")
    var linker = ScenarioLinker(linker: self, model: model, scenarios: scenarios)
    return scenarios.map { Scenario(name: $0.name, steps: linker.steps(of: $0, callers: [])) }
  }
}

private struct ScenarioLinker {
  typealias Steps = [(step: Scenario.Step, position: SourcePosition)]

  let linker: Linker
  let model: SubjectModel?
  private let scenarios: [String: ScenarioSpec]
  private var finished: [String: Steps] = [:]
  private var total: Int = 0

  init(linker: Linker, model: SubjectModel?, scenarios: [ScenarioSpec]) {
    self.linker = linker
    self.model = model
    self.scenarios = Dictionary(scenarios.map { ($0.name.text, $0) }) { first, _ in first }
  }

  mutating func steps(of scenario: ScenarioSpec, callers: [String]) -> Steps {
    if let known = finished[scenario.name.text] { return known }
    if scenario.steps.isEmpty {
      linker.diagnostics.add(
        .syntax, "the scenario \(scenario.name.cited) has no steps, so it would check nothing",
        at: scenario.name.position)
    }
    var result: Steps = []
    for (step, position) in scenario.steps where total <= Limits.scenarioSteps {
      do {
        let added: Steps
        if case .run(let name) = step {
          added = try run(name, callers: callers + [scenario.name.text])
        } else {
          added = [(try link(step, at: position), position)]
        }
        total += added.count
        guard total <= Limits.scenarioSteps else {
          throw Finding(
            .tooLarge,
            "the scenarios come to more than \(Spelling.count(Limits.scenarioSteps, "step"))",
            at: position)
        }
        result += added
      } catch { linker.diagnostics.add(Finding(error)) }
    }
    finished[scenario.name.text] = result
    return result
  }

  private mutating func run(_ name: Name, callers: [String]) throws -> Steps {
    guard let other = scenarios[name.text] else {
      throw Finding.unknown("scenario of this subject named", name, among: scenarios.keys)
    }
    guard !callers.contains(name.text) else {
      throw Finding(.type, "the scenario \(name.cited) would run itself", at: name.position)
    }
    guard callers.count < Limits.nesting else { throw Finding.tooDeep(at: name.position) }
    return steps(of: other, callers: callers)
  }

  private func link(_ step: ScenarioSpec.Step, at position: SourcePosition) throws -> Scenario.Step
  {
    switch (step, model) {
    case (.send(let event, let states, let outputs), .machine(let machine)):
      return .send(
        try self.event(event, of: machine),
        states: try states.map { try machine.states.resolve($0) },
        outputs: try outputs?.map(constant))
    case (.reject(let event), .machine(let machine)):
      return .reject(try self.event(event, of: machine))
    case (.walk(let states), .machine(let machine)):
      return .walk(try states.map { try machine.states.resolve($0) })
    case (.reach(let state), .machine(let machine)):
      return .reach(try machine.states.resolve(state))
    case (.expect(let test), .machine(let machine)):
      var checker = TypeChecker(
        ruleSets: linker.ruleSets, resolveState: { try machine.states.resolve($0) })
      for (index, variable) in machine.variables.enumerated() {
        checker.variables[variable.name] = (index, variable.declaration)
      }
      return .expect(try checker.condition(test))
    case (.expect(let test), .rules(let rules)):
      return .expect(
        try TypeChecker(
          arguments: rules.inputs, facts: rules.policy == .chain ? rules.outcomeNames : nil
        ).condition(
          test))
    case (.evaluate(let inputs, let outcomes), .rules), (.evaluate(let inputs, let outcomes), nil):
      var given: [String: FSMValue] = try constant(
        SignalTemplate(Name("", at: position), arguments: inputs)
      ).arguments
      if case .rules(let rules) = model {
        given = try values(
          inputs, for: rules.inputs, of: Name(rules.name.text, at: position), noun: "input")
        if let stray = outcomes.first(where: { !rules.outcomeNames.contains($0.signal.name.text) })
        {
          throw Finding.unknown("outcome", stray.signal.name, among: rules.outcomeNames)
        }
        if rules.policy != .chain, outcomes.contains(where: { $0.grade != nil }) {
          throw Finding(.type, "only a 'chain' rule set has grades", at: position)
        }
      }
      let grades: [(String, Double)] = outcomes.compactMap { outcome in
        outcome.grade.map { (outcome.signal.name.text, $0) }
      }
      return .evaluate(
        given, outcomes: try outcomes.map { try constant($0.signal) },
        grades: Dictionary(grades) { $1 })
    case (_, .machine(let machine)):
      throw Finding(
        .type, "\(machine.name.cited) is a machine, so a step starts with an event", at: position)
    default:
      throw Finding(
        .type, "this subject is a rule set, so a step is written (input: value) -> outcome",
        at: position)
    }
  }

  private func event(_ template: SignalTemplate, of machine: Machine) throws -> FSMSignal {
    let known: Machine.Event? = machine.event(named: template.name.text)
    guard
      known != nil
        || machine.transitions.contains(where: { $0.trigger.matches(template.name.text) })
    else {
      throw Finding.unknown("event", template.name, among: machine.events.map(\.name.text))
    }
    return FSMSignal(
      template.name.text,
      arguments: try values(
        template.arguments, for: known?.parameters ?? [], of: template.name, noun: "argument"))
  }

  private func values(
    _ given: [SignalTemplate.Argument], for parameters: [TypedName], of owner: Name, noun: String
  )
    throws
    -> [String: FSMValue]
  {
    var result: [String: FSMValue] = [:]
    var evaluator = Evaluator()
    for (parameter, argument) in zip(
      parameters, try TypeChecker().arguments(given, for: parameters, of: owner, noun: noun))
    {
      let value: FSMValue = try asTypeError { try evaluator.value(argument.value) }
      guard let admitted = parameter.type.admit(value) else {
        throw Finding(
          .type, "\(parameter.name.cited) is \(parameter.type), which does not hold \(value)",
          at: argument.value.position)
      }
      result[parameter.name.text] = admitted
    }
    return result
  }

  private func constant(_ template: SignalTemplate) throws -> FSMSignal {
    var evaluator = Evaluator()
    return try asTypeError { try evaluator.signal(TypeChecker().template(template)) }
  }

  /// A constant that cannot be worked out is a fault in the scenario's text, not a failed check.
  private func asTypeError<Value>(_ work: () throws -> Value) throws -> Value {
    do { return try work() } catch var finding as Finding where finding.code == .outOfRange {
      finding.code = .type
      throw finding
    }
  }
}
