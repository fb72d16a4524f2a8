import FSMModel

extension Expr {
  /// The tests that `!`, `&&` and `||` join.
  var atoms: [Expr] {
    switch form {
    case .not, .binary(.and), .binary(.or): operands.flatMap(\.atoms)
    default: [self]
    }
  }

  /// Whether it works out a truth, so that only its boundaries matter even where the result is stored.
  var isTest: Bool {
    switch form {
    case .not, .matches: true
    case .binary(let symbol): symbol.isLogical || symbol.isComparison
    case .member(let member): member != .count
    default: false
    }
  }

  var argumentName: String? { if case .argument(let name) = form { name } else { nil } }
  var argumentNames: [String] { parts.compactMap(\.argumentName).distinct }
  var variables: [Int] {
    parts.compactMap { if case .variable(let index, _) = $0.form { index } else { nil } }.distinct
  }
  var hasVariables: Bool { !variables.isEmpty }
  var consults: Bool { parts.contains { if case .consult = $0.form { true } else { false } } }

  func mentions(_ name: String) -> Bool {
    argumentName == name || operands.contains { $0.mentions(name) }
  }
}
