import FSMModel

/// Writes the labels of arrows and states, escaped so that `ArrowLabel` and `Statechart` read them
/// back.
struct LabelWriter {
  /// The marks of an expression that mean nothing to a diagram, and so need no escape.
  private static let operators: String = "=!+.|?"

  let export: Export
  let entities: Entities

  private var states: StateTree { export.machine.states }

  /// `event [guard] / actions`, or whichever parts of that the transition has.
  func label(for transition: Export.Transition) -> String {
    let parts: [String?] = [
      event(of: transition),
      condition(of: transition),
      effect(of: transition.actions),
      mark(of: transition),
    ]
    return parts.compactMap { $0 }.joined(separator: " ")
  }

  /// The label of a state's initial arrow. Only the machine's has one: what it does on starting.
  func initialLabel(of state: Int) -> String? {
    state == Export.root ? effect(of: states[state].entry) : nil
  }

  /// The lines of a state's description.
  func description(of state: Int) -> [String] {
    let entry: String? = effect(of: states[state].entry).map { "entry \($0)" }
    let exit: String? = effect(of: export.exitActions(of: state)).map { "exit \($0)" }
    return [entry, exit].compactMap { $0 }
  }

  private func event(of transition: Export.Transition) -> String? {
    switch transition.trigger {
    case .auto, .anyEvent:
      // On a branch of a choice, any word would be read as a condition.
      states[transition.source].kind == .choice ? nil : transition.trigger.label
    case .event("auto"):
      // An escape keeps an event of this name from being read as the keyword.
      entities.entity(for: "a") + "uto"
    case .event(let name):
      entities.encode(name, keeping: ".")
    case .after:
      entities.encode(transition.trigger.label)
    case .family(let name):
      entities.encode(name, keeping: ".") + ".*"
    }
  }

  /// A label has room for an expression alone, or for `else` and free text.
  private func condition(of transition: Export.Transition) -> String? {
    let condition: Condition = transition.condition
    guard condition.isElse || condition.assumption != nil else {
      guard let test = condition.test else { return nil }
      return "[\(entities.encode(test.description, keeping: Self.operators))]"
    }
    if condition.test != nil { export.warn(.partlyTextualGuard, at: transition.position) }

    let terms: [String] = [condition.test?.description, condition.assumption].compactMap { $0 }
    let text: String = terms.joined(separator: " && ")

    var parts: [String] = []
    if condition.isElse { parts.append("else") }
    if !text.isEmpty { parts.append("maybe " + entities.encode(text)) }
    return parts.isEmpty ? nil : "[\(parts.joined(separator: ", "))]"
  }

  /// `/ actions`, if there are any.
  private func effect(of actions: [Action]) -> String? {
    actions.isEmpty ? nil : "/ " + actions.map(text(of:)).joined(separator: ", ")
  }

  private func text(of action: Action) -> String {
    switch action {
    case .emit(let output) where Self.isBareName(output):
      output.name.text
    case .assign:
      entities.encode(action.description, keeping: Self.operators)
    case .emit, .raise, .branch:
      entities.encode(action.wholeClause, keeping: Self.operators)
    }
  }

  private static func isBareName(_ output: SignalTemplate) -> Bool {
    output.arguments.isEmpty && Spelling.isIdentifier(output.name.text)
      && output.name.text.lowercased() != ArrowLabel.deferMark
  }

  private func mark(of transition: Export.Transition) -> String? {
    if transition.targets.isEmpty { return ArrowLabel.stayMark }
    return transition.isInternal ? ArrowLabel.internalMark : nil
  }
}
