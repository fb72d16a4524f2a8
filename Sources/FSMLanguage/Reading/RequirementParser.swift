import FSMModel

/// Reads what follows `require`.
struct RequirementParser {
  private typealias Form = Requirement<StateReference>.Form

  let tokens: TokenStream
  /// The state whose block this is in.
  let scope: Int
  /// Where the word `require` stands.
  let start: SourcePosition

  private var expressions: ExpressionParser { ExpressionParser(tokens: tokens, scope: scope) }

  func parse() throws -> Requirement<StateReference> {
    var name: String?
    if tokens.current.kind == .quoted, !isAtState {
      name = tokens.advance().text
    }

    let startsWithGoal: Bool = isAtState || isAtOutput || tokens.isAt("(")
    let form: Form = try startsWithGoal ? formWithTwoSides() : keywordForm()
    return Requirement(name: name, form, within: try allowance(for: form), at: start)
  }

  /// Whether the current word is a state that begins a requirement, however it is spelt.
  private var isAtState: Bool {
    let next: Token = tokens.peek(1)
    let afterNext: Token = tokens.peek(2)
    return next.spells(".")
      || next.spells("only") && afterNext.spells("after")
      || next.spells("leads") && afterNext.spells("to")
      || next.spells("or") && (afterNext.isName || afterNext.spells("("))
        && !afterNext.spells("only")
  }

  /// Whether the current word is the keyword `emit`, and not a state of that name.
  private var isAtOutput: Bool {
    tokens.isAt("emit") && tokens.peek(1).isName && !isAtState && !isAtLimit(after: 1)
  }

  private func isAtLimit(after offset: Int) -> Bool {
    guard case .number = tokens.peek(offset + 1).kind else { return false }
    return tokens.peek(offset).spells("within")
  }

  private func formWithTwoSides() throws -> Form {
    let first: Goal<StateReference> = try goal()
    if let later = first.onlyState, tokens.take("only") {
      try tokens.expect("after")
      return .onlyAfter(later, try tokens.state(scope: scope))
    }

    guard tokens.take("leads") else {
      throw tokens.expected("'leads to' or 'only after'", keywords: ["leads", "only"])
    }
    try tokens.expect("to")
    return .leadsTo(first, try goal())
  }

  private func keywordForm() throws -> Form {
    if tokens.take("can") {
      let isAlways: Bool = tokens.take("always")
      try tokens.expect("reach")
      return try isAlways ? .canAlwaysReach(goal()) : .canReach(goal())
    }
    if tokens.take("eventually") { return .eventually(try goal()) }
    if tokens.take("never") { return try never() }
    if tokens.take("always") { return .always(try expressions.expression()) }

    throw tokens.expected(
      """
      'can reach', 'can always reach', 'eventually', 'never', 'always', 'a leads to b' or \
      'a only after b'
      """,
      keywords: ["can", "eventually", "never", "always"])
  }

  private func never() throws -> Form {
    let states: [StateReference] = try tokens.states(scope: scope, separator: "->")
    guard states.count <= Limits.neverLength else {
      throw Finding(.tooLarge, "'never' takes at most \(Limits.neverLength) states", at: start)
    }
    return .never(states)
  }

  private func goal() throws -> Goal<StateReference> {
    Goal(try tokens.list(separator: "or", alternative))
  }

  private func alternative() throws -> Goal<StateReference>.Alternative {
    if isAtOutput {
      tokens.advance()
      return .output(try tokens.dottedName("an output").text)
    }
    guard tokens.takeJoining("(") else { return .state(try tokens.state(scope: scope)) }

    let test: Expr = try expressions.expression()
    tokens.skipNewlines()
    try tokens.expect(")")
    return .test(test)
  }

  /// Takes `within 5 steps` or `within 60s`, if that follows a form that waits for a goal.
  private func allowance(for form: Form) throws -> Allowance? {
    switch form {
    case .onlyAfter, .never, .always: return nil
    case .canReach, .canAlwaysReach, .eventually, .leadsTo: break
    }
    guard tokens.take("within") else { return nil }
    if tokens.peek(1).spells(anyOf: TimeUnit.allCases.map(\.rawValue)) {
      return .time(try TimeParser(tokens: tokens).constant())
    }

    guard case .number(.int(let steps)) = tokens.current.kind, steps >= 0 else {
      throw tokens.expected("a whole number of steps, or a time")
    }
    tokens.advance()
    guard tokens.take("steps") || tokens.take("step") else {
      throw tokens.expected("'steps', or a unit of time: ms, s, min or h", keywords: ["steps"])
    }
    return .steps(steps)
  }
}
