extension Expr.Operator {
  /// Orders or combines two values that are not `nil`.
  func apply(_ left: FSMValue, _ right: FSMValue, in expression: Expr) throws(Finding) -> FSMValue {
    func fault(_ cause: String) -> Finding {
      Finding(
        .outOfRange, "\(Spelling.cited(expression.description)) \(cause)", at: expression.position)
    }
    if self == .divide || self == .remainder, right.number == 0 { throw fault("divides by zero") }
    switch (left, right) {
    case (.int(let first), .int(let second)):
      if isComparison { return .bool(orders(first, second)) }
      guard let result = combine(first, second) else { throw fault("overflows") }
      return .int(result)
    case (.string(let first), .string(let second)):
      if isComparison { return .bool(orders(first, second)) }
      guard first.utf8.count + second.utf8.count <= Self.longestText else {
        throw fault("is longer than \(Spelling.count(Self.longestText, "byte"))")
      }
      return .string(first + second)
    default:
      let (first, second): (Double, Double) = (left.number ?? 0, right.number ?? 0)
      if isComparison { return .bool(orders(first, second)) }
      let result: Double = combine(first, second)
      guard result.isFinite else { throw fault("overflows") }
      return .double(result)
    }
  }

  private static let longestText: Int = 4096

  private func orders<Value: Comparable>(_ left: Value, _ right: Value) -> Bool {
    switch self {
    case .less: left < right
    case .atMost: left <= right
    case .greater: left > right
    default: left >= right
    }
  }

  /// The result of arithmetic on whole numbers, or `nil` where Swift would trap.
  package func combine(_ left: Int, _ right: Int) -> Int? {
    let result: (partialValue: Int, overflow: Bool) =
      switch self {
      case .add: left.addingReportingOverflow(right)
      case .subtract: left.subtractingReportingOverflow(right)
      case .multiply: left.multipliedReportingOverflow(by: right)
      case .divide: left.dividedReportingOverflow(by: right)
      default: left.remainderReportingOverflow(dividingBy: right)
      }
    return result.overflow ? nil : result.partialValue
  }

  private func combine(_ left: Double, _ right: Double) -> Double {
    switch self {
    case .add: left + right
    case .subtract: left - right
    case .multiply: left * right
    default: left / right
    }
  }
}
