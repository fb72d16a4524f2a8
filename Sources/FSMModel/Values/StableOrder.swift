// The order of a `Set` or `Dictionary` differs from run to run, and no output may depend on it.

extension Dictionary where Key: Comparable {
  /// The pairs in an order that is the same on every run.
  package var inKeyOrder: [(key: Key, value: Value)] {
    sorted { $0.key < $1.key }
  }
}

extension Sequence where Element: Hashable {
  /// The first of each set of equal elements, in order.
  package var distinct: [Element] {
    var seen: Set<Element> = []
    return filter { seen.insert($0).inserted }
  }
}
