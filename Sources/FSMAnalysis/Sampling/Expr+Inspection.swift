import FSMModel

extension Expr {
  /// The tests that `!`, `&&` and `||` join.
  var atoms: [Expr] {
    switch form {
    case .not, .binary(.and), .binary(.or): operands.flatMap(\.atoms)
    default: [self]
    }
  }

  /// Whether it works out a truth, so that only its boundaries matter even where that is stored.
  var isTest: Bool {
    switch form {
    case .not, .matches: true
    case .binary(let symbol): symbol.isLogical || symbol.isComparison
    case .member(let member): member.isTest
    default: false
    }
  }

  /// Whether its outermost operation is one that can overflow or divide by zero.
  var isArithmetic: Bool {
    switch form {
    case .negate, .function(.abs): true
    case .binary(let symbol): symbol.precedence > Operator.orElse.precedence
    default: false
    }
  }

  /// Its outermost operator, if that is a comparison.
  var comparison: Operator? {
    guard case .binary(let symbol) = form, symbol.isComparison else { return nil }
    return symbol
  }

  /// The parameter or input that it is, if it is no more than that.
  var argumentName: String? {
    guard case .argument(let name) = form else { return nil }
    return name
  }

  /// The rule set that its outermost operation consults.
  var consultedRules: RuleSet? {
    guard case .consult(let rules) = form else { return nil }
    return rules
  }

  /// Whether it is a name or a literal, whose value is there without any work.
  var isAtHand: Bool { operands.isEmpty }

  /// The variables anywhere in it.
  var variables: [Int] {
    parts.compactMap(\.variableIndex).distinct
  }

  /// The states that it asks about with `in`.
  var mentionedStates: [Int] {
    parts.compactMap { part in
      guard case .isActive(let state, _) = part.form else { return nil }
      return state
    }
  }

  var hasVariables: Bool {
    variableIndex != nil || operands.contains(where: \.hasVariables)
  }

  var consultsRules: Bool {
    parts.contains { $0.consultedRules != nil }
  }

  var hasArguments: Bool {
    argumentName != nil || operands.contains(where: \.hasArguments)
  }

  /// Whether a parameter or input is anywhere in it.
  func mentions(_ name: String) -> Bool {
    argumentName == name || operands.contains { $0.mentions(name) }
  }
}

extension RuleSet {
  /// The conditions of its rules, its feeders' rules and its requirements.
  var conditions: [Expr] {
    (feeders + [self]).flatMap(\.rules).compactMap(\.test) + requirements.compactMap(\.condition)
  }
}
