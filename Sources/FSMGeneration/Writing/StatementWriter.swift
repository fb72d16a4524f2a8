import FSMModel

/// Writes what one branch does, as statements of a method of `Machine`.
struct StatementWriter {
  private let blueprint: Blueprint
  private let cause: DryStep.Cause
  private let translator: Translator

  private var machine: Machine { blueprint.machine }

  init(_ blueprint: Blueprint, on cause: DryStep.Cause) {
    self.blueprint = blueprint
    self.cause = cause
    translator = blueprint.translator(for: cause)
  }

  /// What follows `where`, unless the branch is taken in any case.
  func condition(of branch: Branch) throws -> Snippet? {
    let tests: [Snippet] = try branch.tests.map { test in
      switch test {
      case .holds(let expression):
        return try translator.code(expression, as: .bool)
      case .remembers(let history, let states):
        let names: HistoryNames = blueprint.vocabulary.histories[history]!
        return Snippet(Snippet("\(names.property)"), .equal, Snippet(names.value(for: states)))
      }
    }
    return Snippet(allOf: tests)
  }

  @CodeBuilder func statements(of branch: Branch) throws -> Code {
    for work in branch.step.work {
      try statements(of: work)
    }

    // A machine that has finished waits for nothing.
    if machine.isFinished(branch.step.leaves) {
      for state in machine.activeStates(branch.step.leaves) {
        cancellations(in: state)
      }
    }

    if branch.step.transitions.contains(where: { !machine.transitions[$0].targets.isEmpty }) {
      "\(translator.member("state")) = \(blueprint.states.value(of: branch.step.leaves))"
    }
  }

  @CodeBuilder private func statements(of work: DryStep.Work) throws -> Code {
    switch work.kind {
    case .action(.assign(let target, let value)):
      try assignment(of: value.folded(whileIn: work.active), to: target)
    case .action(.emit(let output)):
      try emission(.emitted(output.name.text), of: output, whileIn: work.active)
    case .action(.raise(let event)):
      try raising(event.name.text, with: event.arguments, whileIn: work.active)
    case .action(.branch):
      // A machine that has one is refused before anything is written.
      Code()
    case .complete(let event):
      try raising(event, with: [], whileIn: work.active)
    case .remember(let history, let states):
      if let names = blueprint.vocabulary.histories[history] {
        "\(names.property) = \(names.value(for: states))"
      }
    case .reset(let state):
      try reset(ofMachineIn: state)
    case .start(let state):
      try starts(in: state, whileIn: work.active)
    case .stop(let state):
      cancellations(in: state)
    }
  }

  // MARK: Variables

  private func assignment(of value: Expr, to target: Expr) throws -> Code {
    guard let index = target.variableIndex else { return Code() }
    let variable: Vocabulary.Field = blueprint.vocabulary.variables[index]
    let name: String = translator.member(variable.name)

    if case .binary(let symbol) = value.form, symbol.isArithmetic,
      value.operands[0].variableIndex == index,
      variable.type == variable.type.asOperand
    {
      let amount: Snippet = try translator.code(value.operands[1], as: variable.type)
      return Code { "\(name) \(symbol.rawValue)= \(amount)" }
    }

    // Swift refuses to assign a property to itself.
    let newValue: String = try translator.code(value, as: variable.type).description
    return newValue == name ? Code() : Code { "\(name) = \(newValue)" }
  }

  @CodeBuilder private func reset(ofMachineIn state: Int) throws -> Code {
    for (variable, field) in zip(machine.variables, blueprint.vocabulary.variables) {
      if variable.owner == state {
        "\(translator.member(field.name)) = \(try translator.initialValue(of: variable, field))"
      }
    }
    for (history, names) in blueprint.vocabulary.histories.inKeyOrder {
      if machine.states.contains(history, in: state) { "\(names.property) = nil" }
    }
  }

  // MARK: Events and outputs

  /// An event that nothing would take is not raised at all.
  @CodeBuilder private func raising(
    _ name: String, with arguments: [SignalTemplate.Argument], whileIn active: [Int]
  ) throws -> Code {
    if blueprint.raisedEvents.contains(name) {
      let event: String = try value(blueprint.signature(of: .event(name)), arguments, active)
      "\(translator.member("raised")).append(\(event))"
    }
  }

  private func emission(
    _ key: OutputTable.Key, of template: SignalTemplate, whileIn active: [Int]
  ) throws -> String {
    emission(of: try value(blueprint.outputs[key], template.arguments, active))
  }

  private func emission(of output: String) -> String {
    "\(translator.member("outputs")).append(\(output))"
  }

  private func value(
    _ signature: Vocabulary.Signature, _ arguments: [SignalTemplate.Argument], _ active: [Int]
  ) throws -> String {
    let values: [String] = try signature.fields.map { field in
      guard let given = arguments.first(where: { $0.label.text == field.text }) else {
        return "nil"
      }
      return try translator.code(given.value.folded(whileIn: active), as: field.type).description
    }
    return signature.caseValue(values)
  }

  // MARK: Timers and calls

  @CodeBuilder private func starts(in state: Int, whileIn active: [Int]) throws -> Code {
    for timer in machine.states[state].timers {
      let delay: String = try duration(of: machine.timers[timer].delay, whileIn: active)
      emission(of: blueprint.outputs[.startTimer(timer)].caseValue([delay]))
    }
    for call in machine.states[state].calls.map({ machine.calls[$0] }) {
      try emission(.call(call.name), of: call.template, whileIn: active)
    }
  }

  @CodeBuilder private func cancellations(in state: Int) -> Code {
    for timer in machine.states[state].timers where cause != .expiry(timer: timer) {
      emission(of: blueprint.outputs[.cancelTimer(timer)].caseValue([]))
    }
    for call in machine.states[state].calls.map({ machine.calls[$0] }) where !isAnswered(call) {
      emission(of: blueprint.outputs[.cancelCall(call.name)].caseValue([]))
    }
  }

  /// An answer that has waited in a queue may be to an earlier call than the live one.
  private func isAnswered(_ call: Machine.Call) -> Bool {
    guard case .event(let name) = cause else { return false }
    return machine.answers[name]?.call == call.name && !blueprint.queuedEvents.contains(name)
  }

  private func duration(of delay: Delay, whileIn active: [Int]) throws -> String {
    let second: Milliseconds = TimeUnit.s.length
    if let time = delay.constant {
      return time.isMultiple(of: second) ? ".seconds(\(time / second))" : ".milliseconds(\(time))"
    }

    let amount: Snippet = try translator.code(delay.amount.folded(whileIn: active), as: .int)
    return switch delay.unit {
    case .ms: ".milliseconds(\(amount))"
    case .s: ".seconds(\(amount))"
    case .min, .h:
      ".seconds(\(Snippet(amount, .multiply, Snippet("\(delay.unit.length / second)"))))"
    }
  }
}

extension Translator {
  func initialValue(of variable: Variable, _ field: Vocabulary.Field) throws(Finding) -> Snippet {
    try code(
      Expr(.literal(variable.initial), at: variable.declaration.name.position), as: field.type)
  }
}
