/// What one cell of a decision table asks of its input: DMN's simple unary tests.
package struct CellTest: Hashable, Sendable {
  package struct End: Hashable, Sendable {
    package let value: Value
    package let isClosed: Bool

    package init(_ value: Value, isClosed: Bool) {
      self.value = value
      self.isClosed = isClosed
    }
  }

  package enum Alternative: Hashable, Sendable {
    case equal(Value)
    /// An interval, or with one end a comparison.
    case range(low: End?, high: End?)

    package init(_ comparison: Expr.Operator, _ value: Value) {
      let end = End(value, isClosed: comparison == .atMost || comparison == .atLeast)
      self =
        switch comparison {
        case .less, .atMost: .range(low: nil, high: end)
        case .greater, .atLeast: .range(low: end, high: nil)
        default: .equal(value)
        }
    }

    /// What a value must be to it: equal, or above its low end and below its high one.
    package var comparisons: [(symbol: Expr.Operator, value: Value)] {
      switch self {
      case .equal(let value):
        return [(.equal, value)]
      case .range(let low, let high):
        let above: (Expr.Operator, Value)? = low.map {
          ($0.isClosed ? .atLeast : .greater, $0.value)
        }
        let below: (Expr.Operator, Value)? = high.map { ($0.isClosed ? .atMost : .less, $0.value) }
        return [above, below].compactMap(\.self)
      }
    }

    package var onlyValue: Value? {
      guard case .equal(let value) = self else { return nil }
      return value
    }
  }

  /// The input must match one of these.
  package var alternatives: [Alternative]
  /// Whether it must match none of them instead. `nil` is neither inside a range nor outside it.
  package var isNegated: Bool

  package init(_ alternatives: [Alternative], isNegated: Bool = false) {
    self.alternatives = alternatives
    self.isNegated = isNegated
  }

  /// The values that are written in it.
  package var values: [Value] { alternatives.flatMap(\.comparisons).map(\.value) }

  package var hasRanges: Bool { alternatives.contains { $0.onlyValue == nil } }

  package func matches(_ value: Value) -> Bool {
    if value == .null, isNegated, hasRanges { return false }
    return alternatives.contains { $0.contains(value) } != isNegated
  }

  /// False only if no value matches both.
  package func mayMeet(_ other: CellTest) -> Bool {
    if isNegated { return other.isNegated || other.mayMeet(self) }

    return alternatives.contains { own in
      if let value = own.onlyValue { return other.matches(value) }
      return other.isNegated || other.alternatives.contains(where: own.mayMeet)
    }
  }
}

extension CellTest.Alternative {
  fileprivate func contains(_ value: Value) -> Bool {
    switch self {
    case .equal(let own):
      return own.equals(value)
    case .range(let low, let high):
      let point = CellTest.End(value, isClosed: true)
      return value != .null && Self.isSpan(from: low, to: point)
        && Self.isSpan(from: point, to: high)
    }
  }

  fileprivate func mayMeet(_ other: Self) -> Bool {
    switch (self, other) {
    case (.range(let low, let high), .range(let otherLow, let otherHigh)):
      Self.isSpan(from: low, to: otherHigh) && Self.isSpan(from: otherLow, to: high)
    case (.equal(let value), let rest), (let rest, .equal(let value)):
      rest.contains(value)
    }
  }

  /// Whether there is room between two ends.
  private static func isSpan(from low: CellTest.End?, to high: CellTest.End?) -> Bool {
    guard let low, let high else { return true }
    let order: Expr.Operator = low.isClosed && high.isClosed ? .atMost : .less
    return order.result(of: low.value, and: high.value) == .bool(true)
  }
}

// MARK: - As an expression

extension CellTest {
  /// The condition that a person would write for it. It cannot fail, even where the input is `nil`.
  package func condition(on input: TypedName, at position: SourcePosition) -> Expr {
    condition(on: Expr(.name(input.name.text), at: position), of: input.type)
  }

  /// The same, given the expression for the input.
  package func condition(on name: Expr, of type: ValueType) -> Expr {
    let position: SourcePosition = name.position
    func compared(_ symbol: Expr.Operator, _ value: Value) -> Expr {
      Expr(.binary(symbol), [name, Expr(.literal(value), at: position)], at: position)
    }
    func joined(_ terms: [Expr], with joint: Expr.Operator) -> Expr {
      Expr.joining(terms[...], with: joint) ?? Expr(.literal(.bool(joint == .and)), at: position)
    }

    if alternatives.count == 1, !type.isOptional,
      case .equal(.bool(let truth)) = alternatives[0]
    {
      return truth == isNegated ? Expr(.not, [name], at: position) : name
    }
    if isNegated, !hasRanges {
      return joined(values.map { compared(.unequal, $0) }, with: .and)
    }

    let isPresent: [Expr] = type.isOptional ? [compared(.unequal, .null)] : []
    let terms: [Expr] = alternatives.map { alternative in
      let needsValue: Bool = alternative.onlyValue == nil && !isNegated
      return joined(
        (needsValue ? isPresent : []) + alternative.comparisons.map(compared), with: .and)
    }

    let whole: Expr = joined(terms, with: .or)
    return isNegated ? joined(isPresent + [Expr(.not, [whole], at: position)], with: .and) : whole
  }
}
