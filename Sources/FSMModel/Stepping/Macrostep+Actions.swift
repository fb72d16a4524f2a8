// A step's data work: guards and actions. All of it goes into the trace, if one is kept.
extension Macrostep {
  mutating func holds(_ test: Expr) throws(Finding) -> Bool {
    if let dryRun { return try dryRun.oracle.holds(test) }

    var outcome = false
    defer { record(.test(outcome: outcome), test) }

    outcome = try evaluator.holds(test)
    return outcome
  }

  mutating func perform(_ actions: [Action]) throws(Finding) {
    for action in actions where !notes(.action(action)) {
      switch action {
      case .assign(let target, let source): try assign(source, to: target)
      case .raise(let event): try raise(event)
      case .emit(let output): try emit(output)
      case .branch(let condition, let then, let otherwise):
        try perform(isMet(condition) ? then : otherwise)
      }
    }
  }

  /// Puts the machine that a state runs back to how it starts.
  mutating func resetMachine(runBy state: Int) {
    _ = notes(.reset(state: state))

    for (index, variable) in machine.variables.enumerated() where variable.owner == state {
      evaluator.values[index] = variable.initial
      let literal = Expr(.literal(variable.initial), at: variable.declaration.name.position)
      record(.assign(variable: index), literal)
    }

    for (slot, marker) in machine.histories.enumerated() where states.contains(marker, in: state) {
      history[slot] = []
      dryRun?.memories[marker] = []
    }
  }

  private mutating func isMet(_ condition: Condition) throws(Finding) -> Bool {
    if let test = condition.test, try !holds(test) { return false }
    return condition.assumption == nil || choices.choose(among: 2) == 0
  }

  private mutating func assign(_ source: Expr, to target: Expr) throws(Finding) {
    guard let index = target.variableIndex else { return }
    record(.assign(variable: index), source)

    let value: Value = try evaluator.value(source)
    evaluator.values[index] = try machine.variables[index].declaration
      .admit(value, at: target.position)
  }

  private mutating func raise(_ template: SignalTemplate) throws(Finding) {
    if trace != nil { recordArguments(of: template) }

    var event: Signal = try evaluator.signal(template)
    for parameter in machine.parameters(of: event.name) {
      let given: Value = event.arguments[parameter.name.text] ?? .null
      event.arguments[parameter.name.text] = try parameter.admit(given, at: template.name.position)
    }
    queue.append(event)
  }

  private mutating func emit(_ template: SignalTemplate) throws(Finding) {
    for argument in template.arguments {
      record(.compute, argument.value)
    }
    step.outputs.append(try evaluator.signal(template))
    if machine.keepsMarks { step.route.marks.append(.emitted(template.constantPart)) }
  }

  private mutating func recordArguments(of raised: SignalTemplate) {
    let parameters: [TypedName] = machine.parameters(of: raised.name.text)
    for argument in raised.arguments {
      let parameter: TypedName? = parameters.first { $0.name.text == argument.label.text }
      record(parameter.map { .pass($0, event: queue.endIndex) } ?? .keep, argument.value)
    }
  }

  mutating func record(_ work: StepTrace.Work, _ expression: Expr) {
    guard trace != nil else { return }

    let entry = StepTrace.Entry(
      work: work, expression: expression, arguments: evaluator.arguments,
      owner: argumentOwner, active: evaluator.active)
    trace?.items.append(.entry(entry))
  }

  mutating func look(_ look: StepTrace.Look) {
    trace?.items.append(.look(look))
  }
}
