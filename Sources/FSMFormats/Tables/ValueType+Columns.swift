import FSMModel

// The types of a decision table's columns.

extension ValueType {
  /// The type of an input that is compared with these values. As in DMN, a number may have a
  /// fraction even if none of them has.
  init(inferredFrom values: [Value]) {
    let base: Base =
      switch values.first(where: { $0 != .null }) {
      case .bool: .bool
      case .int, .double: .double
      default: .string
      }
    self.init(base, isOptional: values.contains(.null))
  }

  /// The type that holds just the values which match a cell, if there is one.
  init?(allowing cell: CellTest, areWhole: Bool) {
    let alternatives: [CellTest.Alternative] = cell.alternatives.filter { $0 != .equal(.null) }
    let values: [Value] = cell.values.filter { $0 != .null }
    guard !cell.isNegated, !values.isEmpty,
      let kind = ValueKind.shared(by: values.map(ValueKind.init))
    else { return nil }

    let base: Base?
    if !cell.hasRanges {
      base = .choice(
        (kind == .double ? values.compactMap(\.number).map(Value.double) : values).distinct)
    } else if alternatives.count == 1, kind.isNumber,
      case .range(let low, let high) = alternatives[0]
    {
      base = Self.range(from: low, to: high, areWhole: areWhole)
    } else {
      base = nil
    }

    guard let base else { return nil }
    self.init(base, isOptional: cell.values.contains(.null))
  }

  /// Whether an output of this type needs an `output` line to be what it is.
  var isWorthDeclaring: Bool { ![.bool, .int, .double, .string, .any].contains(base) }

  private static func range(from low: CellTest.End?, to high: CellTest.End?, areWhole: Bool)
    -> Base?
  {
    let least: Double? = low.flatMap { $0.isClosed ? $0.value.number : $0.value.number?.nextUp }
    let most: Double? = high.flatMap { $0.isClosed ? $0.value.number : $0.value.number?.nextDown }
    guard least?.isFinite != false, most?.isFinite != false else { return nil }
    guard areWhole else { return ClosedRange(from: least, to: most).map(Base.interval) }

    let first: Int = least.flatMap { Int(exactly: $0.rounded(.up)) } ?? .min
    let last: Int = most.flatMap { Int(exactly: $0.rounded(.down)) } ?? .max
    return first <= last ? .range(first...last) : nil
  }
}
