import FSMModel

/// Writes `Machine`, which holds all the behaviour. The typed states only wrap one.
struct MachineStructWriter {
  private let blueprint: Blueprint
  private let queues: QueueWriter

  private var machine: Machine { blueprint.machine }
  private var vocabulary: Vocabulary { blueprint.vocabulary }
  private var hasOutputs: Bool { !blueprint.outputs.isEmpty }

  init(_ blueprint: Blueprint) {
    self.blueprint = blueprint
    queues = QueueWriter(blueprint: blueprint)
  }

  @CodeBuilder func code() throws -> Code {
    Code.doc("The machine as a plain value, for code that has to hold any state.")
    try Code("public struct Machine: Hashable, Sendable") {
      privateTypes
      Code.gap
      try properties()
      Code.gap
      try initializer()
      Code.gap
      typed
      Code.gap
      if !blueprint.causesFromOutside.isEmpty { send }
      Code.gap
      queues.methods
      try handlers()
    }
  }

  // MARK: What it holds

  @CodeBuilder private var privateTypes: Code {
    for (history, names) in vocabulary.histories.inKeyOrder {
      Code.doc("Where `\(machine.states.spelling(of: history))` may lead back to.")
      Code("private enum \(names.type)") {
        for memory in names.cases {
          "case \(memory.name)"
        }
      }
      Code.gap
    }
    queues.queuedEnum
  }

  @CodeBuilder private func properties() throws -> Code {
    let first: Leaves = blueprint.plan.start.branches[0].step.leaves
    "public private(set) var state: State = \(blueprint.states.value(of: first))"

    for (variable, field) in zip(machine.variables, vocabulary.variables) {
      let initial: Snippet = try blueprint.translator(for: .start).initialValue(of: variable, field)
      if variable.owner != StateTree.root {
        Code.doc("It starts afresh in `\(machine.states.spelling(of: variable.owner))`.")
      }
      "public private(set) var \(field.name): \(field.type) = \(initial)"
    }

    if hasOutputs {
      Code.doc("What the last event gave, or else the start, in order.")
      "public private(set) var outputs: [Output] = []"
    }
    for (_, names) in vocabulary.histories.inKeyOrder {
      "private var \(names.property): \(names.type)?"
    }
    queues.properties
  }

  private func initializer() throws -> Code {
    let body: Code = try Code {
      try StatementWriter(blueprint, on: .start).statements(of: blueprint.plan.start.branches[0])
      if queues.settles { "settle()" }
    }
    return body.isEmpty ? Code { "public init() {}" } : Code("public init()") { body }
  }

  @CodeBuilder private var typed: Code {
    let resting: [Leaves] = blueprint.plan.restingCombinations

    Code.doc("The state as a type of its own, whose `machine` is the way back.")
    Code("public var typed: TypedState") {
      Code(switching: "switch state") {
        for leaves in resting {
          let value: String = blueprint.states.value(of: leaves)
          "case \(value): \(value)(\(blueprint.states.type(of: leaves))(self))"
        }
        if resting.count < blueprint.plan.combinations.count {
          #"default: preconditionFailure("The machine never rests in \(state).")"#
        }
      }
    }
  }

  // MARK: What it does

  @CodeBuilder private var send: Code {
    Code.doc("Returns whether the event was accepted. If it was not, the state and the variables")
    Code.doc("are as they were.")
    "@discardableResult"
    Code("public mutating func send(_ event: Event) -> Bool") {
      if hasOutputs { "outputs = []" }
      Code(switching: "\(queues.settles ? "let isAccepted =" : "return") switch event") {
        for cause in blueprint.causesFromOutside {
          blueprint.signature(of: cause).arm(giving: acceptance(of: cause))
        }
      }
      if queues.settles {
        "settle()"
        "return isAccepted"
      }
    }
  }

  private func acceptance(of cause: DryStep.Cause) -> Snippet? {
    guard var call = blueprint.handlerCall(for: cause) else { return nil }
    if case .event(let name) = cause, blueprint.deferredEvents.contains(name) {
      let offer: String = blueprint.translator(for: cause).member("offer")
      call = Snippet("\(offer)(\(blueprint.signature(of: cause).forwardedCase))")
    }
    return blueprint.boundsTest(of: cause).map { Snippet($0, .and, call) } ?? call
  }

  @CodeBuilder private func handlers() throws -> Code {
    let raised: [DryStep.Cause] = blueprint.queuedEvents.map(DryStep.Cause.event)
    for cause in (blueprint.causesFromOutside + raised + [.auto]).distinct {
      Code.gap
      try HandlerWriter(blueprint, for: cause).handler()
    }
    for (event, name) in vocabulary.deferralTests.inKeyOrder {
      Code.gap
      try HandlerWriter(blueprint, for: .event(event)).deferralTest(named: name)
    }
    for rules in machine.consultedRuleSets {
      Code.gap
      try RuleSetWriter(rules, vocabulary: vocabulary).code()
    }
  }
}
