import FSMModel

/// The bounds at which a search left steps out, and the configurations in which it did.
struct BoundLog {
  /// In the order of their numbers.
  private(set) var bounds: [Bound] = []
  /// For each bound, whether each configuration is at it, as far as the last that is.
  private var marks: [[Bool]] = []

  mutating func number(of bound: Bound) -> Int {
    if let known = bounds.firstIndex(of: bound) { return known }

    bounds.append(bound)
    marks.append([])
    return bounds.count - 1
  }

  mutating func note(_ number: Int, in node: Int) {
    marks[number].grow(toInclude: node, with: false)
    marks[number][node] = true
  }

  /// The bounds that a configuration is at.
  func bounds(in node: Int) -> [Bound] {
    zip(bounds, marks).filter { node < $1.count && $1[node] }.map(\.0)
  }
}
