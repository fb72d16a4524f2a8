extension Expr.Operator {
  /// The most bytes that `+` may give, so that text which keeps doubling cannot fill the memory.
  private static let longestText: Int = 4096

  /// Orders or combines two values that are not `nil`. A finding cites `expression`.
  func apply(_ left: FSMValue, _ right: FSMValue, in expression: Expr) throws(Finding) -> FSMValue {
    if isComparison {
      return .bool(orders(left, right))
    }
    if self == .divide || self == .remainder, right.number == 0 {
      throw expression.outOfRange("divides by zero")
    }

    switch (left, right) {
    case (.int(let first), .int(let second)):
      guard let result = combine(first, second) else { throw expression.outOfRange("overflows") }
      return .int(result)

    case (.string(let first), .string(let second)):
      guard first.utf8.count + second.utf8.count <= Self.longestText else {
        throw expression.outOfRange("is longer than \(Spelling.count(Self.longestText, "byte"))")
      }
      return .string(first + second)

    default:
      let result: Double = combine(left.number ?? 0, right.number ?? 0)
      guard result.isFinite else { throw expression.outOfRange("overflows") }
      return .double(result)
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

  private func orders(_ left: FSMValue, _ right: FSMValue) -> Bool {
    switch (left, right) {
    case (.int(let first), .int(let second)): orders(first, second)
    case (.string(let first), .string(let second)): orders(first, second)
    default: orders(left.number ?? 0, right.number ?? 0)
    }
  }

  private func orders<Value: Comparable>(_ left: Value, _ right: Value) -> Bool {
    switch self {
    case .less: left < right
    case .atMost: left <= right
    case .greater: left > right
    default: left >= right
    }
  }
}

extension Expr {
  /// The finding for an expression that would trap in Swift. `cause` ends the sentence.
  func outOfRange(_ cause: String) -> Finding {
    Finding(.outOfRange, "\(cited) \(cause)", at: position)
  }
}
