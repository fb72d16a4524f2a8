/// Checks one step of a scenario against its subject's model, and works out its constants.
struct ScenarioStepLinker {
  /// `nil` for a rule set that only the implementation has.
  let model: SubjectModel?
  /// The rule sets that `expect` can consult.
  let ruleSets: [String: RuleSet]

  /// Links any step but `run`, which `ScenarioLinker` writes out.
  func link(_ step: ScenarioSpec.Step, at position: SourcePosition) throws -> Scenario.Step {
    switch model {
    case .machine(let machine): try link(step, at: position, toMachine: machine)
    case .rules(let rules): try link(step, at: position, toRules: rules)
    case nil: try link(step, at: position, toRules: nil)
    }
  }

  // MARK: Machines

  private func link(
    _ step: ScenarioSpec.Step,
    at position: SourcePosition,
    toMachine machine: Machine
  ) throws -> Scenario.Step {
    func resolve(_ reference: StateReference) throws -> Int {
      try machine.states.resolve(reference)
    }

    switch step {
    case .send(let template, let states, let outputs):
      return .send(
        try event(template, of: machine),
        states: try states.map(resolve),
        outputs: try outputs?.map(constant)
      )
    case .make(let move, let states, let outputs):
      return .send(
        try signal(for: move, of: machine),
        states: try states.map(resolve),
        outputs: try outputs?.map(constant)
      )
    case .reject(let template):
      return .reject(try event(template, of: machine))
    case .schedule(let choices):
      return .schedule(choices)
    case .walk(let states):
      return .walk(try states.map(resolve))
    case .reach(let state):
      return .reach(try resolve(state))
    case .expect(let test):
      var checker = TypeChecker(ruleSets: ruleSets, resolveState: resolve)
      checker.declare(machine.variables)
      return .expect(try checker.condition(test))
    case .evaluate, .run:
      let message = "\(machine.name.cited) is a machine, so a step starts with an event"
      throw Finding(.type, message, at: position)
    }
  }

  private func signal(for move: ScenarioSpec.Move, of machine: Machine) throws -> Signal {
    switch move {
    case .wait(let time):
      return .wait(time)
    case .stale(let answer, let place):
      guard machine.answers[answer.text] != nil else {
        throw Finding.unknown("answer to a call named", answer, among: machine.answers.keys)
      }
      return .stale(answer.text, place: place)
    case .together(let templates):
      return .together(try templates.map { try event($0, of: machine) })
    }
  }

  /// An event that the machine names, or that one of its wildcards matches.
  private func event(_ template: SignalTemplate, of machine: Machine) throws -> Signal {
    let name: String = template.name.text
    let isKnown: Bool =
      machine.event(named: name) != nil || machine.transitions.contains { $0.trigger.matches(name) }
    guard isKnown else {
      throw Finding.unknown("event", template.name, among: machine.events.map(\.name.text))
    }

    let labels: [String] = template.arguments.map(\.label.text)
    let parameters: [TypedName] = machine.parameters(of: name).filter { parameter in
      labels.contains(parameter.name.text) || !parameter.mayBeLeftOut
    }
    let signature = Signature(event: template.name, parameters: parameters)
    let declared: [SignalTemplate.Argument] = template.arguments.filter {
      !signature.picksSample($0)
    }
    let picking = SignalTemplate(
      template.name, arguments: template.arguments.filter(signature.picksSample))

    var event: Signal = try constant(picking)
    event.arguments.merge(try values(of: declared, for: signature)) { $1 }
    return event
  }

  // MARK: Rule sets

  private func link(
    _ step: ScenarioSpec.Step,
    at position: SourcePosition,
    toRules rules: RuleSet?
  ) throws -> Scenario.Step {
    switch (step, rules) {
    case (.evaluate(let inputs, let outcomes), _):
      return try evaluation(of: inputs, giving: outcomes, by: rules, at: position)
    case (.expect(let test), let rules?):
      return .expect(try TypeChecker(inside: rules).condition(test))
    default:
      let message = "this subject is a rule set, so a step is written (input: value) -> outcome"
      throw Finding(.type, message, at: position)
    }
  }

  private func evaluation(
    of inputs: [SignalTemplate.Argument],
    giving outcomes: [ScenarioSpec.Outcome],
    by rules: RuleSet?,
    at position: SourcePosition
  ) throws -> Scenario.Step {
    // The inputs must be constants, whether or not there is a model to give them types.
    let nameless = SignalTemplate(Name("", at: position), arguments: inputs)
    var given: [String: Value] = try constant(nameless).arguments
    if let rules {
      given = try values(of: inputs, for: Signature(rules, at: position))
      try requirePossible(outcomes, from: rules, at: position)
    }

    var grades: [String: Double] = [:]
    for case (let signal, let grade?) in outcomes {
      grades[signal.name.text] = grade
    }

    let signals: [Signal] = try outcomes.map { try constant($0.signal) }
    return .evaluate(given, outcomes: signals, grades: grades)
  }

  private func requirePossible(
    _ outcomes: [ScenarioSpec.Outcome],
    from rules: RuleSet,
    at position: SourcePosition
  ) throws {
    for outcome in outcomes {
      try rules.requireOutcome(outcome.signal.name)
    }

    let hasGrade: Bool = outcomes.contains { $0.grade != nil }
    if hasGrade, rules.policy != .chain {
      throw Finding.gradeOutsideChain(at: position)
    }
  }

  // MARK: Constants

  /// The arguments' values, as their parameters' types hold them.
  private func values(
    of given: [SignalTemplate.Argument],
    for signature: Signature
  ) throws -> [String: Value] {
    let arguments: [SignalTemplate.Argument] = try TypeChecker().arguments(given, for: signature)

    var values: [String: Value] = [:]
    for (parameter, argument) in zip(signature.parameters, arguments) {
      let value: Value = try workOut { try $0.value(argument.value) }
      guard let admitted = parameter.type.admit(value) else {
        let message = "\(parameter.name.cited) is \(parameter.type), which does not hold \(value)"
        throw Finding(.type, message, at: argument.value.position)
      }
      values[parameter.name.text] = admitted
    }
    return values
  }

  private func constant(_ template: SignalTemplate) throws -> Signal {
    let checked: SignalTemplate = try TypeChecker().template(template)
    return try workOut { try $0.signal(checked) }
  }

  /// A constant that cannot be worked out is a fault in the scenario's text, not a failed check.
  private func workOut<Result>(_ evaluate: (inout Evaluator) throws -> Result) throws -> Result {
    var evaluator = Evaluator()
    do {
      return try evaluate(&evaluator)
    } catch var finding as Finding where finding.code == .outOfRange {
      finding.code = .type
      throw finding
    }
  }
}

extension TypedName {
  /// Whether it is a part of an argument, and may be `nil`.
  fileprivate var mayBeLeftOut: Bool { Signal.isPart(name.text) && type.isOptional }
}
