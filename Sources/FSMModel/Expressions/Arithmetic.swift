extension Expr.Operator {
  /// The most bytes that `+` may give, so that text which keeps doubling cannot fill the memory.
  private static let longestText: Int = 4096

  /// Orders or combines two values that are not `nil`. A finding cites `expression`.
  func apply(_ left: Value, _ right: Value, in expression: Expr) throws(Finding) -> Value {
    if let result = result(of: left, and: right) { return result }

    if left.elements != nil {
      throw expression.outOfRange("has more than \(Spelling.count(Limits.listLength, "element"))")
    }
    if left.text != nil {
      throw expression.outOfRange("is longer than \(Spelling.count(Self.longestText, "byte"))")
    }
    throw expression.outOfRange(right.number == 0 ? "divides by zero" : "overflows")
  }

  /// The same, or `nil` where there is no result.
  package func result(of left: Value, and right: Value) -> Value? {
    if isComparison {
      return .bool(orders(left, right))
    }

    switch (left, right) {
    case (.int(let first), .int(let second)):
      return combine(first, second).map(Value.int)
    case (.string(let first), .string(let second)):
      return first.utf8.count + second.utf8.count <= Self.longestText
        ? .string(first + second) : nil
    case (.list(let first), .list(let second)):
      return first.count + second.count <= Limits.listLength ? .list(first + second) : nil
    default:
      let result: Double = combine(left.number ?? 0, right.number ?? 0)
      return result.isFinite ? .double(result) : nil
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

  package func combine(_ left: Double, _ right: Double) -> Double {
    switch self {
    case .add: left + right
    case .subtract: left - right
    case .multiply: left * right
    default: left / right
    }
  }

  private func orders(_ left: Value, _ right: Value) -> Bool {
    if let first = left.text, let second = right.text { return orders(first, second) }
    // Not as `Double`s, which cannot tell large whole numbers apart.
    if let first = left.wholeNumber, let second = right.wholeNumber { return orders(first, second) }
    return orders(left.number ?? 0, right.number ?? 0)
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
