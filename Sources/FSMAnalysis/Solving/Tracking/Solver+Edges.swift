import FSMModel

/// Faults in code lie at the edges of its conditions, so that is where tests should be.
extension Solver {
  /// How often the line between two points is halved. Much nearer to an edge, two right programs
  /// could round differently.
  private static let halvings: Int = 20

  /// The points that test the edges of a region, other than those of its first facts.
  func testPoints<Outcome>(around region: Region<Outcome>, skipping count: Int = 0) -> [Point] {
    let beside: [Point] = region.facts.indices.dropFirst(count).flatMap { index in
      effort.isSpent ? [] : points(besideFact: index, of: region)
    }
    return beside + nearMisses(of: region)
  }

  /// Points on both sides of one fact of a region, and as near to each other as can be.
  ///
  /// The region's other facts hold at each, so that this one alone decides what happens.
  private func points<Outcome>(besideFact index: Int, of region: Region<Outcome>) -> [Point] {
    var others: [Fact] = region.facts
    let fact: Fact = others.remove(at: index)
    guard case .order(let left, let right, _) = fact else { return [] }

    switch (box.interval(of: left), box.interval(of: right)) {
    case (.whole, .whole):
      let equal: Point? = try? solve(others + [.order(left, right, .equal)], near: region.point)
      let above: Point? = nearestPoint(
        where: left, exceeds: right, given: others, near: region.point)
      let below: Point? = nearestPoint(
        where: right, exceeds: left, given: others, near: region.point)
      return [below, equal, above].compactMap(\.self)
    case (.other, _), (_, .other):
      return []
    default:
      guard let outside = try? solve(others + [fact.negated], near: region.point) else { return [] }
      return pointsAcross(fact, from: region.point, to: outside)
    }
  }

  /// A point at which one whole number exceeds another by as little as it can.
  private func nearestPoint(
    where larger: Term, exceeds smaller: Term, given others: [Fact], near start: Point
  ) -> Point? {
    let facts: [Fact] = others + [.order(larger, smaller, .greater)]
    let excess: Term = .binary(.subtract, larger, smaller)
    func point(withExcessUpTo limit: Int) -> Point? {
      try? solve(facts + [.order(excess, .constant(.int(limit)), [.less, .equal])], near: start)
    }

    if let adjacent = point(withExcessUpTo: 1) { return adjacent }
    guard var best = try? solve(facts, near: start) else { return nil }

    var tooSmall = 1
    while case .int(let reached) = excess.value(at: best), reached - tooSmall > 1 {
      // Most edges are only a stride away, so small limits are tried first.
      let middle: Int = tooSmall + min(tooSmall, (reached - tooSmall) / 2)
      if let nearer = point(withExcessUpTo: middle) {
        best = nearer
      } else {
        tooSmall = middle
      }
    }
    return best
  }

  /// Two points close together on the line between two others, where a fact changes its answer.
  private func pointsAcross(_ fact: Fact, from first: Point, to second: Point) -> [Point] {
    var inside: Point = first
    var outside: Point = second
    for _ in 0..<Self.halvings {
      let middle: Point = zip(inside, outside).map(Self.midpoint)
      if fact.holds(at: middle) {
        inside = middle
      } else {
        outside = middle
      }
    }

    // A point that lies on the edge itself is one at which rounding decides.
    guard case .order(let left, let right, _) = fact else { return [] }
    return [inside, outside].filter { !Fact.order(left, right, .equal).holds(at: $0) }
  }

  private static func midpoint(of first: Value, and second: Value) -> Value {
    switch (first, second) {
    case (.double(let one), .double(let other)) where one != other: .double(one / 2 + other / 2)
    case (.int(let one), .int(let other)): .int((one & other) + (one ^ other) >> 1)
    default: second
    }
  }

  /// A point with one of its texts slightly wrong.
  private func nearMisses<Outcome>(of region: Region<Outcome>) -> [Point] {
    let tested: [Int] = region.facts.filter { !$0.isChoice }.flatMap(\.parameters).distinct
    return tested.flatMap { parameter -> [Point] in
      guard let text = region.point[parameter].text, !text.isEmpty else { return [] }
      return text.nearMisses.map { miss in
        var point: Point = region.point
        point[parameter] = .string(miss)
        return point
      }
    }
  }
}
