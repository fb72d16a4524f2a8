import FSMModel

/// Translates guards and actions from JavaScript and its look-alikes, where the expression language
/// can say the same.
///
/// Nothing is ever run. A variable is kept only if every statement that changes it can be
/// translated.
struct ScriptTranslator {
  /// A statement, with the triggers whose arguments it may use.
  private struct Statement {
    let source: LocatedText
    var triggers: [DraftTrigger] = []
  }

  /// The kinds of action, in the order in which the language runs them.
  private static let actionOrder: [String] = ["do", "raise", "emit"]

  /// The variables that the scripts use and nothing declares.
  private(set) var inferredVariables: [Variable]

  private let draft: Draft
  private let declaredVariables: [Variable]
  private let declaresTypes: Bool
  private let parametersByEvent: [String: [TypedName]]
  private var checker: TypeChecker = .init()

  init(_ draft: Draft, declaredBy spec: MachineSpec, outline: StateOutline) {
    self.draft = draft
    declaredVariables = spec.variables
    declaresTypes = !spec.variables.isEmpty || !spec.events.isEmpty

    let parameters = spec.events.map { ($0.name.text, $0.parameters) }
    parametersByEvent = Dictionary(parameters) { _, last in last }

    // Only whether a state exists matters here. The linker finds out later which one it is.
    checker.resolveState = { reference in
      guard outline.contains(reference) else {
        throw Finding(.unknownName, "there is no such state", at: reference.position)
      }
      return Draft.root
    }

    let setup: [Statement] = draft.setup.map { Statement(source: $0) }
    let later: [Statement] = Self.statements(runBy: draft)
    let inference = VariableInference(draft, later: later.map(\.source))
    inferredVariables = inference.variables(besides: spec.variables)
    dropVariables(assignedByUntranslatable: setup + later)

    for statement in setup where action(for: statement) == nil {
      let cited: String = Spelling.cited(statement.source.text)
      let message = "the set-up \(cited) cannot be translated, and is left out"
      draft.warn(message, at: statement.source.position)
    }
  }

  // MARK: Variables

  /// The statements of all entries, exits and arrows.
  private static func statements(runBy draft: Draft) -> [Statement] {
    var statements: [Statement] = []
    for state in draft.states {
      for text in (state.entry + state.exit).scripts {
        statements.append(Statement(source: LocatedText(text, at: state.name.position)))
      }
    }
    for arrow in draft.arrows {
      for text in arrow.actions.scripts {
        let source = LocatedText(text, at: arrow.position)
        statements.append(Statement(source: source, triggers: arrow.triggers))
      }
    }
    return statements
  }

  /// Drops the inferred variables that an untranslatable statement may change. That makes the
  /// statements that read them untranslatable in turn, so this goes on until none is dropped.
  private mutating func dropVariables(assignedByUntranslatable statements: [Statement]) {
    while true {
      checker.variables = [:]
      for (index, variable) in (declaredVariables + inferredVariables).enumerated() {
        checker.variables[variable.name] = (index, variable.declaration)
      }

      let untranslatable: [Statement] = statements.filter { action(for: $0) == nil }
      let changed = Set(untranslatable.flatMap { Script.namesAssigned(in: $0.source.text) })
      guard inferredVariables.contains(where: { changed.contains($0.name) }) else { return }
      inferredVariables.removeAll { changed.contains($0.name) }
    }
  }

  // MARK: Guards

  func condition(of arrow: Draft.Arrow) -> Condition {
    var condition = Condition(isElse: arrow.isElse)
    if let text = arrow.guardText?.nonEmpty {
      let source = Statement(
        source: LocatedText(text, at: arrow.position), triggers: arrow.triggers)
      condition = self.condition(source, isOpaque: arrow.isOpaque || arrow.isElse)
      condition.isElse = arrow.isElse
    }

    let required: Expr? = arrow.precondition.flatMap { Script.expression($0, at: arrow.position) }
    condition.test = Expr.joining([required, condition.test].compactMap(\.self)[...], with: .and)
    return condition
  }

  /// A guard that cannot be translated becomes a `maybe`.
  private func condition(_ guarding: Statement, isOpaque: Bool) -> Condition {
    let text: String = guarding.source.text
    if !isOpaque, let test = Script.expression(text, at: guarding.source.position),
      keepsMeaning(test),
      checkers(for: guarding.triggers).allSatisfy({ (try? $0.condition(test)) != nil })
    {
      return Condition(test)
    }

    if text != Draft.freeChoice {
      let message = """
        the guard \(Spelling.cited(text)) cannot be evaluated, \
        so the implementation may go either way
        """
      draft.warn(message, at: guarding.source.position)
    }
    return Condition(assumption: text)
  }

  // MARK: Actions

  /// The actions in the order in which the language runs them. A statement that cannot be
  /// translated becomes an output.
  func actions(
    _ drafted: [DraftAction], on triggers: [DraftTrigger] = [], at position: SourcePosition
  ) -> [Action] {
    func signal(_ name: String) -> SignalTemplate? {
      name.isEmpty ? nil : SignalTemplate(Name(name, at: position))
    }

    let actions: [Action] = drafted.compactMap { drafted in
      switch drafted {
      case .output(let name):
        return signal(name).map(Action.emit)
      case .raise(let name):
        return signal(name).map(Action.raise)
      case .script(let text):
        let statement = Statement(source: LocatedText(text, at: position), triggers: triggers)
        return action(for: statement) ?? signal(output(for: statement.source)).map(Action.emit)
      case .branch(let text, let then, let otherwise):
        let test = Statement(source: LocatedText(text, at: position), triggers: triggers)
        return .branch(
          condition(test, isOpaque: false),
          then: self.actions(then, on: triggers, at: position),
          otherwise: self.actions(otherwise, on: triggers, at: position))
      }
    }
    return Self.inTheOrderOfClauses(actions)
  }

  /// Nothing moves past a branch, whose condition may depend on it.
  private static func inTheOrderOfClauses(_ actions: [Action]) -> [Action] {
    var ordered: [Action] = []
    var rest: ArraySlice<Action> = actions[...]

    while !rest.isEmpty {
      let plain: ArraySlice<Action> = rest.prefix { $0.branchCondition == nil }
      ordered += actionOrder.flatMap { keyword in plain.filter { $0.keyword == keyword } }
      rest = rest.dropFirst(plain.count)
      if let branch = rest.popFirst() { ordered.append(branch) }
    }
    return ordered
  }

  /// Names the output that stands for an untranslatable statement, and warns of it.
  private func output(for statement: LocatedText) -> String {
    let callee: Substring? = statement.text.before(suffix: "()")?.nonEmpty
    let name: String = callee.map(String.init) ?? statement.text
    let message = """
      the action \(Spelling.cited(statement.text)) cannot be carried out, \
      so it becomes the output \(Spelling.cited(name))
      """
    draft.warn(message, at: statement.position)
    return name
  }

  private func action(for statement: Statement) -> Action? {
    guard let action = Script.action(statement.source) else { return nil }
    let fits: Bool = checkers(for: statement.triggers).allSatisfy { accepts(action, $0) }
    return fits ? action : nil
  }

  // MARK: Checking

  private func accepts(_ action: Action, _ checker: TypeChecker) -> Bool {
    switch action {
    case .raise(let signal), .emit(let signal):
      return (try? checker.template(signal)) != nil
    case .branch(let condition, let then, let otherwise):
      let isTest: Bool = condition.test.map { (try? checker.condition($0)) != nil } ?? true
      return isTest && (then + otherwise).allSatisfy { accepts($0, checker) }
    case .assign(let target, let value):
      guard keepsMeaning(value), let variable = checker.variables[target.description] else {
        return false
      }
      return (try? checker.value(value, for: variable.declaration)) != nil
    }
  }

  /// A checker for each trigger, which knows that trigger's arguments.
  private func checkers(for triggers: [DraftTrigger]) -> [TypeChecker] {
    (triggers.isEmpty ? [.auto] : triggers).map { trigger in
      var scoped: TypeChecker = checker
      if case .written(let written) = trigger {
        scoped.arguments = parametersByEvent[written.label] ?? []
      }
      return scoped
    }
  }

  /// JavaScript divides whole numbers into fractions, and has its own ways with arrays and with
  /// mixed types. So those forms are believed only in a diagram that declares its types.
  private func keepsMeaning(_ expression: Expr) -> Bool {
    if declaresTypes { return true }
    for part in expression.parts {
      switch part.form {
      case .binary(.divide), .function, .conditional, .list, .literal(.list): return false
      case .member(.lowercased), .member(.uppercased): return false
      default: continue
      }
    }
    return true
  }
}
