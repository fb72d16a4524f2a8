import FSMModel

/// Reads lengths of time.
struct TimeParser {
  let tokens: TokenStream
  /// The state whose block this is in.
  var scope: Int = outermostScope

  /// `300ms`, or an expression and a unit.
  func delay() throws -> Delay {
    let amount: Expr = try ExpressionParser(tokens: tokens, scope: scope).expression()
    return Delay(amount, try unit())
  }

  func time() throws -> Milliseconds {
    try constant().constant ?? 0
  }

  /// A number and a unit.
  func constant() throws -> Delay {
    guard case .number(let amount) = tokens.current.kind else {
      throw tokens.expected("a time such as 300ms or 5s")
    }
    let position: SourcePosition = tokens.advance().position
    let unit: TimeUnit = try unit()

    guard unit.time(amount) != nil else {
      throw Finding.badTime(amount, unit, code: .type, at: position)
    }
    return Delay(Expr(.literal(amount), at: position), unit)
  }

  private func unit() throws -> TimeUnit {
    guard tokens.current.kind == .word, let unit = TimeUnit(rawValue: tokens.current.text) else {
      throw tokens.expected("a unit of time: ms, s, min or h")
    }
    tokens.advance()
    return unit
  }
}
