import FSMModel

extension [Fact] {
  /// Two terms that are compared.
  private struct Comparison: Hashable {
    let left: Term
    let right: Term
  }

  /// Whether these facts contradict each other in what they say of one and the same term.
  ///
  /// Splitting would never show that `a / b < 2` rules out `a / b >= 2`, as there are always boxes
  /// across the line between them. Nor would a search for text show that no length is both.
  func haveContradiction(in box: Box) -> Bool {
    var allowed: [Comparison: Orderings] = [:]
    var bounds: [Term: Interval] = [:]

    for case .order(let left, let right, let orderings) in self {
      let known: Orderings = allowed[Comparison(left: left, right: right)] ?? .all
      let remaining: Orderings = known.intersection(orderings)
      if remaining.isEmpty { return true }
      allowed[Comparison(left: left, right: right)] = remaining
      allowed[Comparison(left: right, right: left)] = remaining.mirrored

      for (term, other, side) in [(left, right, remaining), (right, left, remaining.mirrored)] {
        guard let constant = other.constant else { continue }
        let interval: Interval = bounds[term] ?? box.interval(of: term)
        guard let narrowed = interval.narrowed(to: side, constant) else { return true }
        bounds[term] = narrowed
      }
    }
    return false
  }
}

extension Interval {
  /// The part whose values stand to a constant in one of these ways, or `nil` if there is none.
  fileprivate func narrowed(to allowed: Orderings, _ constant: Value) -> Interval? {
    switch (self, constant) {
    case (.whole(let range), .int(let number)) where number != .min && number != .max:
      range.narrowed(to: allowed, number, below: number - 1, above: number + 1).map(Interval.whole)
    case (.real(let range), _):
      constant.number.flatMap { number in
        range.narrowed(to: allowed, number, below: number.nextDown, above: number.nextUp)
      }.map(Interval.real)
    default:
      self
    }
  }
}

extension ClosedRange {
  /// - Parameters:
  ///   - below: The greatest value that is less than `value`.
  ///   - above: The least value that is greater.
  fileprivate func narrowed(
    to allowed: Orderings, _ value: Bound, below: Bound, above: Bound
  ) -> ClosedRange? {
    var low: Bound = lowerBound
    var high: Bound = upperBound
    if !allowed.contains(.less) { low = Swift.max(low, value) }
    if !allowed.contains(.greater) { high = Swift.min(high, value) }
    if !allowed.contains(.equal) {
      if low == value { low = above }
      if high == value { high = below }
    }
    return low <= high ? low...high : nil
  }
}
