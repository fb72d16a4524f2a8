import FSMModel

extension ValueType {
  /// How many values it has. That of an open type is infinite.
  var valueCount: Double {
    if let all = allValues { return Double(all.count) }
    guard case .range(let range) = base else { return .infinity }
    return Double(range.span) + (isOptional ? 2 : 1)
  }

  /// The values of a type whose `valueCount` is small.
  fileprivate var everyValue: [Value] {
    guard case .range(let range) = base else { return allValues ?? [] }
    return range.map(Value.int) + (isOptional ? [.null] : [])
  }
}

extension [TypedName] {
  /// Every way to give each name a value, unless there are too many.
  func everyCombination(atMost limit: Int) -> [[String: Value]]? {
    guard map(\.type.valueCount).reduce(1, *) <= Double(limit) else { return nil }
    return Combinations(names: map(\.name.text), values: map(\.type.everyValue)).upTo(limit)
  }
}
