import FSMModel

extension Solver {
  /// The combinations of some terms' values in which the first few are fixed, and the next lies
  /// strictly between two bounds.
  private struct Stretch {
    var fixed: [Value] = []
    var above: Value?
    var below: Value?

    func facts(about terms: [Term]) -> [Fact] {
      var facts: [Fact] = zip(terms, fixed).map { .order($0, .constant($1), .equal) }
      if let above { facts.append(.order(terms[fixed.count], .constant(above), .greater)) }
      if let below { facts.append(.order(terms[fixed.count], .constant(below), .less)) }
      return facts
    }

    /// What is left of it without one combination.
    func parts(without values: [Value]) -> [Stretch] {
      (fixed.count..<values.count).flatMap { index in
        let whole: Stretch = index == fixed.count ? self : Stretch(fixed: Array(values[..<index]))
        return [
          Stretch(fixed: whole.fixed, above: values[index], below: whole.below),
          Stretch(fixed: whole.fixed, above: whole.above, below: values[index]),
        ]
      }
    }
  }

  /// A point of a region for each combination of values that some terms have there.
  ///
  /// - Throws: If there are more than `limit`, or it cannot tell whether there are more.
  func points<Outcome>(
    givingEachValueOf terms: [Term], in region: Region<Outcome>, atMost limit: Int
  ) throws(Undecided) -> [Point] {
    var points: [Point] = []
    var pending: [Stretch] = terms.isEmpty ? [] : [Stretch()]
    while let stretch = pending.popLast() {
      let facts: [Fact] = region.facts + stretch.facts(about: terms)
      guard let point = try solve(facts, near: region.point) else { continue }
      guard points.count < limit else { throw Undecided() }

      points.append(point)
      pending += stretch.parts(without: terms.map { $0.value(at: point) ?? .null })
    }
    return points
  }
}
