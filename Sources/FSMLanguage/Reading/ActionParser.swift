import FSMModel

/// Reads `do`, `raise` and `emit` clauses, and the signals that they name.
struct ActionParser {
  /// The operators that can go before `=`, as in `+=`.
  private static let compoundOperators: [Expr.Operator] = [
    .add, .subtract, .multiply, .divide, .remainder,
  ]
  /// The keywords that cannot follow a list of actions.
  private static let earlierKeywords: [String] = ["if", "else", "do", "raise"]

  let tokens: TokenStream
  /// The state whose block this is in.
  var scope: Int = outermostScope

  private var expressions: ExpressionParser { ExpressionParser(tokens: tokens, scope: scope) }

  /// Clauses, with any `when` blocks among them.
  func actions() throws -> [Action] {
    var actions: [Action] = try clauses()
    while tokens.take("when") {
      actions.append(try tokens.nested(branch))
      actions += try clauses()
    }
    return actions
  }

  /// What follows `when`.
  private func branch() throws -> Action {
    var condition = Condition()
    if !isAtAssumption { condition.test = try expressions.expression() }
    if tokens.take("maybe") {
      condition.assumption = try tokens.name("a description of the condition").text
    }
    return .branch(condition, then: try block(), otherwise: tokens.take("else") ? try block() : [])
  }

  /// Whether the current word is the keyword `maybe`, and not a variable of that name.
  private var isAtAssumption: Bool { tokens.isAt("maybe") && tokens.peek(1).kind == .quoted }

  private func block() throws -> [Action] {
    guard tokens.takeJoining("{") else { throw tokens.expected("'{'") }
    let actions: [Action] = try actions()
    tokens.skipNewlines()
    try tokens.expect("}")
    return actions
  }

  /// `do`, `raise` and `emit` clauses, in that order.
  private func clauses() throws -> [Action] {
    var actions: [Action] = []
    if tokens.take("do") {
      actions += try tokens.list(assignment)
    }
    if tokens.take("raise") {
      actions += try tokens.list { .raise(try signal("an event")) }
    }
    if tokens.take("emit") {
      actions += try signals("an output").map(Action.emit)
    }

    if tokens.current.spells(anyOf: Self.earlierKeywords), !actions.isEmpty {
      let message = "\(tokens.current.cited) is out of order; the order is on, if, do, raise, emit"
      throw Finding(.syntax, message, at: tokens.position)
    }
    return actions
  }

  /// An event, output or outcome, with any arguments.
  func signal(_ what: String) throws -> SignalTemplate {
    let name: Name = try tokens.dottedName(what)
    guard tokens.isAt("(") else { return SignalTemplate(name) }
    return SignalTemplate(name, arguments: try expressions.arguments())
  }

  /// A list of signals, or `none`.
  func signals(_ what: String) throws -> [SignalTemplate] {
    if tokens.take("none") { return [] }
    return try tokens.list { try signal(what) }
  }

  private func assignment() throws -> Action {
    var name: Name = try tokens.dottedName("a variable")
    name.text.trimPrefix("self.")

    let target = Expr(.name(name.text), at: name.position)
    if tokens.takeJoining("=") {
      return .assign(target, try expressions.expression())
    }

    let symbol: Expr.Operator = try compoundOperator()
    // With `self`, because a parameter may hide the variable.
    let oldValue = Expr(.name("self." + name.text), at: name.position)
    let operand: Expr = try expressions.expression()
    let newValue = Expr(.binary(symbol), [oldValue, operand], at: name.position)
    return .assign(target, try newValue.bounded())
  }

  private func compoundOperator() throws -> Expr.Operator {
    for symbol in Self.compoundOperators {
      if tokens.takeJoining(symbol.rawValue + "=") { return symbol }
    }
    throw tokens.expected("'=', '+=' or the like")
  }
}
