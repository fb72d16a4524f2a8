import FSMModel

/// Reads expressions, by precedence climbing.
struct ExpressionParser {
  private static let lowestPrecedence: Int = Expr.Operator.or.precedence

  let tokens: TokenStream
  /// The state whose block this is in.
  var scope: Int = outermostScope

  func expression() throws -> Expr {
    try binary(from: Self.lowestPrecedence)
  }

  /// `(name: value, …)`.
  func arguments() throws -> [SignalTemplate.Argument] {
    try tokens.enclosed("(", ")") {
      let label: Name = try tokens.name("an argument's name")
      guard tokens.takeJoining(":") else {
        throw tokens.expected("':' and a value, as arguments are named")
      }
      return (label, try tokens.nested(expression))
    }
  }

  /// A value that is written out.
  func constant() throws -> FSMValue {
    guard let value = try literal() else { throw tokens.expected("a value") }
    return value
  }

  // MARK: - Operators

  private var currentOperator: Expr.Operator? {
    guard tokens.current.kind == .symbol else { return nil }
    return Expr.Operator(rawValue: tokens.current.text)
  }

  /// An expression whose operators have at least this precedence.
  private func binary(from precedence: Int) throws -> Expr {
    var left: Expr = try unary()

    while let symbol = currentOperator, symbol.precedence >= precedence {
      // A run of `&&` or `||` is joined at once, so that a long one is not a deep one.
      var terms: [Expr] = [left]
      repeat {
        tokens.advance()
        tokens.skipNewlines()
        terms.append(try binary(from: symbol.precedence + 1))
      } while symbol.isLogical && currentOperator == symbol

      if symbol.isComparison, currentOperator?.isComparison == true {
        let message = "comparisons cannot be chained; join them with '&&'"
        throw Finding(.syntax, message, at: tokens.position)
      }
      left = try (Expr.joining(terms[...], with: symbol) ?? left).bounded()
    }
    return left
  }

  private func unary() throws -> Expr {
    let start: SourcePosition = tokens.position
    if let value = try literal() {
      return try members(of: Expr(.literal(value), at: start))
    }
    if tokens.take("!") {
      return try Expr(.not, [tokens.nested(unary)], at: start).bounded()
    }
    if tokens.take("-") {
      return try Expr(.negate, [tokens.nested(unary)], at: start).bounded()
    }
    return try members(of: primary())
  }

  /// The receiver with each `.member` that follows it.
  private func members(of receiver: Expr) throws -> Expr {
    var result: Expr = receiver
    while tokens.take(".") {
      let member = try tokens.keyword(of: Expr.Member.self)

      var operands: [Expr] = [result]
      if member.takesArgument {
        try tokens.expect("(")
        operands.append(try tokens.nested(expression))
        try tokens.expect(")")
      }
      result = try Expr(.member(member), operands, at: receiver.position).bounded()
    }
    return result
  }

  // MARK: - Operands

  private func primary() throws -> Expr {
    guard tokens.takeJoining("(") else { return try nameOrCall() }

    let inner: Expr = try tokens.nested(expression)
    tokens.skipNewlines()
    try tokens.expect(")")
    return inner
  }

  private func nameOrCall() throws -> Expr {
    guard tokens.current.isName else { throw tokens.expected("an expression") }
    let name: Token = tokens.advance()

    if name.spells("self"), tokens.take("."), tokens.current.kind == .word {
      return Expr(.name("self." + tokens.advance().text), at: name.position)
    }
    guard tokens.isAt("(") else {
      return Expr(.name(name.text), at: name.position)
    }
    if let form = try builtInCall(of: name) {
      return Expr(form, at: name.position)
    }

    let inputs: [SignalTemplate.Argument] = try arguments()
    let call: Expr.Form = .call(name.text, labels: inputs.map(\.label))
    return try Expr(call, inputs.map(\.value), at: name.position).bounded()
  }

  /// The rest of `in(state)` or `grade(fact)`, if that is what the name starts.
  private func builtInCall(of name: Token) throws -> Expr.Form? {
    guard name.spells("in") || name.spells("grade") else { return nil }

    try tokens.expect("(")
    let form: Expr.Form =
      if name.spells("in") {
        .isIn(try tokens.state(scope: scope))
      } else {
        .grade(try tokens.dottedName("a fact").text)
      }
    try tokens.expect(")")
    return form
  }

  /// Takes a literal, if one is next.
  private func literal() throws -> FSMValue? {
    if tokens.isAt("-") { return negativeNumber() }

    let token: Token = tokens.current
    let value: FSMValue
    switch token.kind {
    case .number(.int(.min)): throw Finding.tooLargeForInt(token.text, at: token.position)
    case .number(let number): value = number
    // Before a bracket, quoted text is the name of a rule set.
    case .quoted where !tokens.peek(1).spells("("): value = .string(token.text)
    case .word where token.text == "nil": value = .null
    case .word where token.text == "true": value = .bool(true)
    case .word where token.text == "false": value = .bool(false)
    default: return nil
    }
    tokens.advance()
    return value
  }

  /// Takes a `-` and the number after it, if there is one.
  private func negativeNumber() -> FSMValue? {
    let value: FSMValue
    switch tokens.peek(1).kind {
    // The lexer gives `Int.min` for its own magnitude, and wrapping leaves it so.
    case .number(.int(let magnitude)): value = .int(0 &- magnitude)
    case .number(.double(let magnitude)): value = .double(-magnitude)
    default: return nil
    }
    tokens.advance()
    tokens.advance()
    return value
  }
}

extension Expr {
  /// This expression, unless it is so deep that recursion over it would not be safe.
  func bounded() throws -> Expr {
    guard depth <= Limits.nesting else { throw Finding.tooDeep(at: position) }
    return self
  }
}
