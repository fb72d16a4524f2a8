extension RuleSet {
  /// A sum is given to this many parts of 1 where only rounding tells it from that.
  private static let decimalScale: Double = 1e9

  /// The one outcome that an aggregator makes of those of the matching rules.
  ///
  /// With no values there is none, except that their count is 0.
  func aggregate(_ outcomes: [Signal]) throws(Finding) -> [Signal] {
    // The linker has seen to it that all the rules' outcomes have this name and this one label.
    guard let model = rules.first?.outcomes.first, let label = model.arguments.first?.label.text
    else { return [] }

    let values: [Value] = outcomes.compactMap { $0.arguments[label] }.filter { $0 != .null }
    let isLess: (Value, Value) -> Bool = {
      Expr.Operator.less.result(of: $0, and: $1) == .bool(true)
    }
    let result: Value? =
      switch policy {
      case .count: .int(outcomes.count)
      case .min: values.min(by: isLess)
      case .max: values.max(by: isLess)
      default: values.isEmpty ? nil : try sum(of: values)
      }
    return result.map { [Signal(model.name.text, arguments: [label: $0])] } ?? []
  }

  /// DMN's numbers are decimal, so 0.1 and 0.2 make 0.3.
  private func sum(of values: [Value]) throws(Finding) -> Value {
    var sum: Value = .int(0)
    for value in values {
      guard let next = Expr.Operator.add.result(of: sum, and: value) else {
        throw Finding(.outOfRange, "the sum of \(name.cited) overflows", at: name.position)
      }
      sum = next
    }
    guard case .double(let binary) = sum else { return sum }

    let decimal: Double = (binary * Self.decimalScale).rounded() / Self.decimalScale
    let roundingError: Double = values.map { ($0.number ?? 0).ulp + binary.ulp }.reduce(0, +)
    return abs(decimal - binary) <= roundingError ? .double(decimal) : sum
  }
}
