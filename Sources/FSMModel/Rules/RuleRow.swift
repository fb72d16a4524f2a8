/// A linked rule's condition, taken apart into the cells of a decision table.
package struct RuleRow {
  typealias Cell = (input: String, test: CellTest)

  /// By the input's name.
  package private(set) var cells: [String: CellTest] = [:]
  /// What must hold beside the cells, and no cell can say.
  package private(set) var remainder: [Expr] = []

  package init(_ rule: DecisionRule) {
    for term in rule.test?.terms(joinedBy: .and) ?? [] {
      guard let (input, test) = Self.cell(term),
        let whole = cells[input].map({ $0.and(test) }) ?? test
      else {
        remainder.append(term)
        continue
      }
      cells[input] = whole
    }
  }

  /// False only if no inputs match both.
  package func mayMeet(_ other: RuleRow) -> Bool {
    cells.allSatisfy { input, test in other.cells[input].map(test.mayMeet) ?? true }
  }

  static func cell(_ condition: Expr) -> Cell? {
    if condition.needsRoomyStack { return RoomyStack.run { cell(condition) } }

    let operands: [Expr] = condition.operands

    switch condition.form {
    case .argument(let input):
      return (input, CellTest([.equal(.bool(true))]))
    case .not:
      return negation(of: operands[0])
    case .binary(let symbol) where symbol.isLogical:
      return joining(condition.terms(joinedBy: symbol), by: symbol)
    case .binary(let symbol) where symbol.isComparison:
      return comparison(operands[0], symbol, operands[1])
        ?? comparison(operands[1], symbol.mirrored, operands[0])
    case .member(.contains):
      guard let values = operands[0].constant?.elements, !values.isEmpty,
        case .argument(let input) = operands[1].form
      else { return nil }
      return (input, CellTest(values.map { .equal($0) }))
    default:
      return nil
    }
  }

  private static func negation(of condition: Expr) -> Cell? {
    if case .argument(let input) = condition.form {
      return (input, CellTest([.equal(.bool(false))]))
    }
    guard let (input, test) = cell(condition) else { return nil }

    // A range that guards against `nil` has a negation which matches it, as no cell's does.
    let mentionsNil: Bool = condition.parts.contains { $0.constant == .null }
    guard !(mentionsNil && test.hasRanges) else { return nil }
    return (input, CellTest(test.alternatives, isNegated: !test.isNegated))
  }

  private static func comparison(_ left: Expr, _ symbol: Expr.Operator, _ right: Expr) -> Cell? {
    guard case .argument(let input) = left.form, let value = right.constant, value.elements == nil
    else { return nil }
    return (input, CellTest([.init(symbol, value)], isNegated: symbol == .unequal))
  }

  private static func joining(_ terms: [Expr], by joint: Expr.Operator) -> Cell? {
    guard var whole = cell(terms[0]) else { return nil }

    for term in terms.dropFirst() {
      guard let next = cell(term), next.input == whole.input,
        let test = joint == .and ? whole.test.and(next.test) : whole.test.or(next.test)
      else { return nil }
      whole.test = test
    }
    return whole
  }
}

extension CellTest {
  private static let isPresent: CellTest = .init([.equal(.null)], isNegated: true)

  fileprivate func or(_ other: CellTest) -> CellTest? {
    isNegated || other.isNegated ? nil : CellTest(alternatives + other.alternatives)
  }

  fileprivate func and(_ other: CellTest) -> CellTest? {
    if self == Self.isPresent, !other.matches(.null) { return other }
    if isNegated, other.isNegated {
      return CellTest(alternatives + other.alternatives, isNegated: true)
    }
    guard !isNegated, !other.isNegated, alternatives.count == 1, other.alternatives.count == 1
    else {
      return nil
    }

    return switch (alternatives[0], other.alternatives[0]) {
    case (.range(let low, nil), .range(nil, let high)),
      (.range(nil, let high), .range(let low, nil)):
      CellTest([.range(low: low, high: high)])
    default:
      nil
    }
  }
}

extension Expr {
  func terms(joinedBy joint: Operator) -> [Expr] {
    guard case .binary(joint) = form else { return [self] }
    return operands.flatMap { $0.terms(joinedBy: joint) }
  }
}

extension Expr.Operator {
  /// The comparison that says the same with its operands swapped.
  fileprivate var mirrored: Self {
    switch self {
    case .less: .greater
    case .atMost: .atLeast
    case .greater: .less
    case .atLeast: .atMost
    default: self
    }
  }
}
