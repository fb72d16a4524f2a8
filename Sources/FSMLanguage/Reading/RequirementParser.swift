import FSMModel

/// Reads what follows `require`.
struct RequirementParser {
  private typealias Written = Requirement<StateReference>

  let tokens: TokenStream
  /// The state whose block this is in.
  let scope: Int
  /// Where the word `require` stands.
  let start: SourcePosition

  func parse() throws -> Requirement<StateReference> {
    var name: String?
    if tokens.current.kind == .quoted, !isAtState {
      name = tokens.advance().text
    }

    var requirement: Written = try isAtState ? onlyAfter() : keywordForm()
    requirement.name = name
    return requirement
  }

  /// Whether the current word is the first state of `a only after b`, however it is spelt.
  private var isAtState: Bool {
    let next: Token = tokens.peek(1)
    return next.spells(".") || (next.spells("only") && tokens.peek(2).spells("after"))
  }

  private func onlyAfter() throws -> Written {
    let later: StateReference = try tokens.state(scope: scope)
    try tokens.expect("only")
    try tokens.expect("after")
    let earlier: StateReference = try tokens.state(scope: scope)
    return unnamed(.onlyAfter, [later, earlier])
  }

  private func keywordForm() throws -> Written {
    if tokens.take("can") {
      let form: Written.Form = tokens.take("always") ? .canAlwaysReach : .canReach
      try tokens.expect("reach")
      return unnamed(form, [try tokens.state(scope: scope)])
    }
    if tokens.take("eventually") {
      return unnamed(.eventually, [try tokens.state(scope: scope)])
    }
    if tokens.take("never") {
      return try never()
    }
    if tokens.take("always") {
      let test: Expr = try ExpressionParser(tokens: tokens, scope: scope).expression()
      return unnamed(.always(test), [])
    }
    throw tokens.expected(
      "'can reach', 'can always reach', 'eventually', 'never', 'always' or 'a only after b'",
      keywords: ["can", "eventually", "never", "always"])
  }

  private func never() throws -> Written {
    let states: [StateReference] = try tokens.states(scope: scope, separator: "->")
    guard states.count <= Limits.neverLength else {
      throw Finding(.tooLarge, "'never' takes at most \(Limits.neverLength) states", at: start)
    }
    return unnamed(.never, states)
  }

  private func unnamed(_ form: Written.Form, _ states: [StateReference]) -> Written {
    Requirement(name: nil, form, states, at: start)
  }
}
