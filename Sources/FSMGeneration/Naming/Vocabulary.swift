import FSMModel

/// The Swift name and type of everything in one machine.
///
/// What users write against is named first. So what is private gives way to it, and never the other
/// way round.
struct Vocabulary {
  /// A variable, a parameter or an argument.
  struct Field {
    /// What the spec calls it.
    let text: String
    let name: Identifier
    let type: SwiftType
  }

  /// A case or a function.
  struct Signature {
    let name: Identifier
    let fields: [Field]
  }

  private static let ownTypes: [String] = [
    "Machine", "State", "Event", "Output", "TypedState", "AfterStart", "Queued",
  ]
  private static let membersOfTypedStates: Set<String> = [
    "machine", "outputs", "precondition", "preconditionFailure", "allCases",
  ]
  private static let membersOfMachine: [String] = [
    "state", "send", "typed", "raised", "deferred", "settle", "offer", "take", "defers",
    "takeRaisedEvent", "takeDeferredEvent",
  ]

  let states: StateNames
  let choices: ChoiceTypes
  let variables: [Field]
  let events: [DryStep.Cause: Signature]
  let histories: [Int: HistoryNames]
  /// The private methods that take each cause.
  private(set) var handlers: [DryStep.Cause: Identifier] = [:]
  /// The private methods that say whether each event is deferred.
  private(set) var deferralTests: [String: Identifier] = [:]
  /// The private methods that stand for rule sets, by the names of those.
  private(set) var ruleSets: [String: Signature] = [:]
  /// The types in use, which a type inside one of them must not hide.
  let types: NameScope

  init(_ plan: Plan, typeNames: [String: ValueType]) {
    let machine: Machine = plan.machine
    var types = NameScope.file
    types.reserve(Self.ownTypes)
    states = StateNames(plan, types: &types)
    let choices = ChoiceTypes(of: machine, named: typeNames, types: &types)
    self.choices = choices

    // A typed state has a method for each event and a property for each variable.
    var members = NameScope(reserving: Self.membersOfTypedStates)
    let causes: [DryStep.Cause] =
      (machine.causesFromOutside + (plan.raisedEvents + plan.deferredEvents).map { .event($0) })
      .distinct
    let eventNames: [Identifier] = members.values(causes.map(machine.words), or: "event")
    let signatures: [Signature] = zip(causes, eventNames).map { cause, name in
      Signature(name: name, fields: choices.parameters(machine.parameters(of: cause)))
    }
    events = Dictionary(uniqueKeysWithValues: zip(causes, signatures))

    members.reserve(Self.membersOfMachine)
    variables = choices.fields(machine.variables.map(\.declaration), in: &members)

    // No private member may hide a function, and no parameter a private member.
    members.reserve(Expr.Function.allCases.map(\.rawValue))
    let inputs: [[Field]] = machine.consultedRuleSets.map { choices.parameters($0.inputs) }
    members.reserve((signatures.flatMap(\.fields) + inputs.joined()).map(\.name.bare))
    histories = HistoryNames.all(in: plan, members: &members, types: &types)
    self.types = types

    handlers[.auto] = members.value("take auto transition")
    for (cause, name) in zip(causes, eventNames) {
      handlers[cause] = members.value("take \(name.bare)")
    }
    for event in plan.deferredEvents {
      deferralTests[event] = members.value("defers \(event)")
    }
    for (rules, fields) in zip(machine.consultedRuleSets, inputs) {
      let name: Identifier = members.value("\(rules.name.text.inCamelCase) outcomes")
      ruleSets[rules.name.text] = Signature(name: name, fields: fields)
    }
  }
}

extension Vocabulary.Signature {
  /// "(amount: Int)", or "()".
  var parameterList: String {
    "(\(fields.map { "\($0.name.bare): \($0.type)" }.joined(separator: ", ")))"
  }

  /// "(amount: amount)", or "()".
  var forwardedArguments: String {
    arguments(fields.map(\.name.description))
  }

  /// "case pay(amount: Int)"
  var caseDeclaration: String {
    "case \(name)\(fields.isEmpty ? "" : parameterList)"
  }

  /// ".pay(let amount)"
  var casePattern: String {
    let bindings: String = fields.map { "let \($0.name)" }.joined(separator: ", ")
    return fields.isEmpty ? ".\(name.bare)" : ".\(name.bare)(\(bindings))"
  }

  /// ".pay(amount: amount)"
  var forwardedCase: String {
    caseValue(fields.map(\.name.description))
  }

  func caseValue(_ values: [String]) -> String {
    ".\(name.bare)\(fields.isEmpty ? "" : arguments(values))"
  }

  func arguments(_ values: [String]) -> String {
    "(\(zip(fields, values).map { "\($0.name.bare): \($1)" }.joined(separator: ", ")))"
  }
}

extension Machine {
  /// The words that a cause's name is made of.
  fileprivate func words(for cause: DryStep.Cause) -> String {
    switch cause {
    case .event(let name): name
    case .expiry(let timer): "\(words(forTimer: timer)) fired"
    case .start: "start"
    case .auto: "auto"
    }
  }

  /// "typing timer", or "typing to idle timer" for one of several. A new delay changes no name.
  func words(forTimer index: Int) -> String {
    let timer: Timer = timers[index]
    let owner: String = words(forState: timer.state)
    guard states[timer.state].timers.count > 1,
      let target = transitions.first(where: { $0.timers.contains(index) })?.targets.first
    else { return "\(owner) timer" }

    return "\(owner) to \(words(forState: target)) timer"
  }

  func words(forState state: Int) -> String {
    states.uniquePath(of: state).map(\.inCamelCase).joined(separator: " ")
  }
}
