import FSMModel

/// Reads expressions, by precedence climbing.
struct ExpressionParser {
  private static let lowestPrecedence: Int = Expr.Operator.or.precedence

  let tokens: TokenStream
  /// The state whose block this is in.
  var scope: Int = outermostScope

  func expression() throws -> Expr {
    let test: Expr = try binary(from: Self.lowestPrecedence)
    guard tokens.take("?") else { return test }

    let whenTrue: Expr = try tokens.nested(expression)
    guard tokens.takeJoining(":") else { throw tokens.expected("':' and the other value") }
    let whenFalse: Expr = try tokens.nested(expression)
    return try Expr(.conditional, [test, whenTrue, whenFalse], at: test.position).bounded()
  }

  /// `(name: value, …)`.
  func arguments() throws -> [SignalTemplate.Argument] {
    try tokens.enclosed("(", ")") {
      let label: Name = try tokens.dottedName("an argument's name")
      guard tokens.takeJoining(":") else {
        throw tokens.expected("':' and a value, as arguments are named")
      }
      return (label, try tokens.nested(expression))
    }
  }

  /// A value that is written out.
  func constant() throws -> Value {
    if tokens.isAt("[") {
      return .list(try tokens.nested { try tokens.enclosed("[", "]", constant) })
    }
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
      result = try member(of: result).bounded()
    }
    return result
  }

  /// What follows a dot. After a name, any word that is not a member is a part of that name.
  private func member(of receiver: Expr) throws -> Expr {
    let isCalled: Bool = tokens.peek(1).spells("(")
    let isProperty: Bool = Expr.Member(rawValue: tokens.current.text)?.isMethod == false
    if let whole = receiver.dottedName, tokens.current.kind == .word, !isCalled, !isProperty {
      return Expr(.name("\(whole).\(tokens.advance().text)"), at: receiver.position)
    }

    let member = try tokens.keyword(of: Expr.Member.self)
    var operands: [Expr] = [receiver]
    if member.isMethod {
      try tokens.expect("(")
      if member.takesArgument { operands.append(try tokens.nested(expression)) }
      try tokens.expect(")")
    }
    return Expr(.member(member), operands, at: receiver.position)
  }

  // MARK: - Operands

  private func primary() throws -> Expr {
    if tokens.isAt("[") { return try list() }
    guard tokens.takeJoining("(") else { return try nameOrCall() }

    let inner: Expr = try tokens.nested(expression)
    tokens.skipNewlines()
    try tokens.expect(")")
    return inner
  }

  private func list() throws -> Expr {
    let start: SourcePosition = tokens.position
    let elements: [Expr] = try tokens.enclosed("[", "]") { try tokens.nested(expression) }

    let list: Expr = try Expr(.list, elements, at: start).bounded()
    let constants: [Value] = elements.compactMap(\.constant)
    guard constants.count == elements.count else { return list }
    return Expr(.literal(.list(constants)), at: start)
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
    if name.kind == .word, let function = Expr.Function(rawValue: name.text), !isAtLabels {
      let operands: [Expr] = try tokens.enclosed("(", ")") { try tokens.nested(expression) }
      return try Expr(.function(function), operands, at: name.position).bounded()
    }

    let inputs: [SignalTemplate.Argument] = try arguments()
    let call: Expr.Form = .call(name.text, labels: inputs.map(\.label))
    return try Expr(call, inputs.map(\.value), at: name.position).bounded()
  }

  /// Whether the bracket opens the inputs of a rule set, which may be called `min` too.
  private var isAtLabels: Bool {
    let first: Int = (1...).first { tokens.peek($0).kind != .newline } ?? 1
    return tokens.peek(first).spells(")") || tokens.peek(first + 1).spells(":")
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
  private func literal() throws -> Value? {
    if tokens.isAt("-") { return negativeNumber() }

    let token: Token = tokens.current
    let value: Value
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
  private func negativeNumber() -> Value? {
    let value: Value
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
