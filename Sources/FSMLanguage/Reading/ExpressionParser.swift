import FSMModel

/// Reads expressions, and the arguments, assignments and types that hold them.
struct ExpressionParser {
  let tokens: TokenStream
  /// The state whose block this is in.
  var scope: Int = 0

  func expression() throws -> Expr { try binary(from: 1) }

  func arguments() throws -> [SignalTemplate.Argument] {
    try tokens.enclosed("(", ")") {
      let label: Name = try tokens.name("an argument's name")
      guard tokens.takeJoining(":") else {
        throw tokens.expected("':' and a value, as arguments are named")
      }
      return (label, try tokens.nested(expression))
    }
  }

  func signal(_ what: String) throws -> SignalTemplate {
    SignalTemplate(
      try tokens.dottedName(what), arguments: tokens.current == "(" ? try arguments() : [])
  }

  /// A list of signals, or `none`.
  func signals(_ what: String) throws -> [SignalTemplate] {
    try tokens.take("none") ? [] : tokens.list { try signal(what) }
  }

  /// `do`, `raise` and `emit` clauses, in that order.
  func actions() throws -> [Action] {
    var actions: [Action] = try tokens.take("do") ? tokens.list(assignment) : []
    if tokens.take("raise") { actions += try tokens.list { .raise(try signal("an event")) } }
    if tokens.take("emit") { actions += try signals("an output").map(Action.emit) }
    if ["do", "raise", "if", "else"].contains(where: { tokens.current == $0 }), !actions.isEmpty {
      throw Finding(
        .syntax, "\(tokens.current.cited) is out of order; the order is on, if, do, raise, emit",
        at: tokens.position)
    }
    return actions
  }

  func constant() throws -> FSMValue {
    guard let value = try literal() else { throw tokens.expected("a value") }
    return value
  }

  private func assignment() throws -> Action {
    let name: Name = try tokens.name("a variable")
    let target = Expr(.name(name.text), at: name.position)
    if tokens.takeJoining("=") { return .assign(target, try expression()) }
    guard
      let symbol = Expr.Operator.allCases.first(where: {
        $0.precedence > 4 && tokens.takeJoining($0.rawValue + "=")
      })
    else {
      throw tokens.expected("'=', '+=' or the like")
    }
    return .assign(
      target,
      try make(
        .binary(symbol), [Expr(.name("self." + name.text), at: name.position), expression()],
        at: name.position))
  }

  private var nextOperator: Expr.Operator? {
    tokens.current.kind == .symbol ? Expr.Operator(rawValue: tokens.current.text) : nil
  }

  private func binary(from precedence: Int) throws -> Expr {
    var left: Expr = try unary()
    while let symbol = nextOperator, symbol.precedence >= precedence {
      var terms: [Expr] = [left]
      repeat {
        _ = tokens.takeJoining(symbol.rawValue)
        terms.append(try binary(from: symbol.precedence + 1))
      } while symbol.isLogical && nextOperator == symbol
      if symbol.isComparison, nextOperator?.isComparison == true {
        throw Finding(
          .syntax, "comparisons cannot be chained; join them with '&&'", at: tokens.position)
      }
      left = try bounded(Expr.joining(terms[...], with: symbol) ?? left)
    }
    return left
  }

  private func unary() throws -> Expr {
    let start: SourcePosition = tokens.position
    if let value = try literal() { return try members(of: Expr(.literal(value), at: start)) }
    if tokens.take("!") { return try make(.not, [tokens.nested(unary)], at: start) }
    if tokens.take("-") { return try make(.negate, [tokens.nested(unary)], at: start) }
    return try members(of: primary())
  }

  private func literal() throws -> FSMValue? {
    let isNegative: Bool = tokens.current == "-"
    let token: Token = tokens[isNegative ? 1 : 0]
    let value: FSMValue
    switch (token.kind, isNegative) {
    case (.number(.int(.min)), false):
      throw Finding(.type, "\(token.cited) is too large for an Int", at: token.position)
    case (.number(.int(let number)), true): value = .int(0 &- number)
    case (.number(.double(let number)), true): value = .double(-number)
    case (.number(let number), false): value = number
    case (.quoted, false) where !(tokens[1] == "("): value = .string(token.text)
    case (.word, false) where token == "nil": value = .null
    case (.word, false) where token == "true" || token == "false": value = .bool(token == "true")
    default: return nil
    }
    if isNegative { tokens.advance() }
    tokens.advance()
    return value
  }

  private func primary() throws -> Expr {
    let start: SourcePosition = tokens.position
    if tokens.takeJoining("(") {
      let inner: Expr = try tokens.nested(expression)
      tokens.skipNewlines()
      try tokens.expect(")")
      return inner
    }
    guard tokens.current.isName else { throw tokens.expected("an expression") }
    let token: Token = tokens.advance()
    if token == "self", tokens.take("."), tokens.current.kind == .word {
      return Expr(.name("self." + tokens.advance().text), at: start)
    }
    guard tokens.current == "(" else { return Expr(.name(token.text), at: start) }
    guard token == "in" || token == "grade" else {
      let given: [SignalTemplate.Argument] = try arguments()
      return try make(.call(token.text, labels: given.map(\.label)), given.map(\.value), at: start)
    }
    tokens.advance()
    let form: Expr.Form =
      token == "in"
      ? .isIn(try tokens.state(scope: scope)) : .grade(try tokens.dottedName("a fact").text)
    try tokens.expect(")")
    return Expr(form, at: start)
  }

  private func members(of receiver: Expr) throws -> Expr {
    var result: Expr = receiver
    while tokens.take(".") {
      let member: Expr.Member = try tokens.keyword(of: Expr.Member.self)
      var operands: [Expr] = [result]
      if member.takesArgument {
        try tokens.expect("(")
        operands.append(try tokens.nested(expression))
        try tokens.expect(")")
      }
      result = try make(.member(member), operands, at: receiver.position)
    }
    return result
  }

  private func make(_ form: Expr.Form, _ operands: [Expr], at position: SourcePosition) throws
    -> Expr
  {
    try bounded(Expr(form, operands, at: position))
  }

  private func bounded(_ expression: Expr) throws -> Expr {
    guard expression.depth <= Limits.nesting else { throw Finding.tooDeep(at: expression.position) }
    return expression
  }
}
