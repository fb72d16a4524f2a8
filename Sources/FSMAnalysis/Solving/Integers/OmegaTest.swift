/// Finds whole numbers that satisfy linear equations and inequalities, or shows that none do.
///
/// This is the Omega test (William Pugh, "The Omega test: a fast and practical integer programming
/// algorithm for dependence analysis", 1991), with equations reduced by Euclid's algorithm. Each
/// step removes an unknown, solves what is left, and then gives that unknown a value near 0.
struct OmegaTest {
  /// Sums that must be 0, and sums that must be at least 0.
  struct System {
    var zero: [LinearSum] = []
    var notNegative: [LinearSum] = []

    static func + (left: System, right: System) -> System {
      System(zero: left.zero + right.zero, notNegative: left.notNegative + right.notNegative)
    }

    func holds(at values: [WideInt]) throws(Undecided) -> Bool {
      for sum in zero where try sum.value(at: values) != 0 { return false }
      for sum in notNegative where try sum.value(at: values) < 0 { return false }
      return true
    }
  }

  /// The inequalities of a system, by how they bound one unknown.
  private struct Bounds {
    let unknown: Int
    var lower: [LinearSum] = []
    var upper: [LinearSum] = []
    var others: [LinearSum] = []

    /// Whether there is a whole number between any two bounds that are in order.
    var isExact: Bool {
      lower.allSatisfy { $0[unknown] == 1 } || upper.allSatisfy { $0[unknown] == -1 }
    }

    var pairCount: Int { lower.count * upper.count }
  }

  /// Each level of recursion removes an unknown or shrinks a coefficient, so few are ever needed.
  private static let deepest: Int = 200

  let unknownCount: Int
  let effort: Effort

  func solve(_ system: System) throws(Undecided) -> [WideInt]? {
    try solve(system, depth: 0)
  }

  private func solve(_ given: System, depth: Int) throws(Undecided) -> [WideInt]? {
    guard depth < Self.deepest else { throw Undecided() }
    try effort.spend(1 + given.zero.count + given.notNegative.count)

    guard let system = try Self.simplified(given) else { return nil }
    if let equation = system.zero.first {
      return try solve(system, reducing: equation, depth: depth + 1)
    }
    guard let bounds = easiestBounds(in: system.notNegative) else {
      return Array(repeating: 0, count: unknownCount)
    }
    return try solve(system, eliminating: bounds, depth: depth + 1)
  }

  // MARK: Simplifying

  /// The system in lowest terms with the tightest of parallel bounds, or `nil` if it contradicts
  /// itself.
  private static func simplified(_ system: System) throws(Undecided) -> System? {
    var result = System()
    for sum in system.zero {
      guard !sum.isConstant else {
        if sum.constant != 0 { return nil }
        continue
      }
      let reduced = try sum.divided(by: sum.commonFactor)
      guard reduced.isExact else { return nil }
      result.zero.append(reduced.sum)
    }

    var places: [[Int]: Int] = [:]
    for sum in system.notNegative {
      guard !sum.isConstant else {
        if sum.constant < 0 { return nil }
        continue
      }
      let reduced: LinearSum = try sum.divided(by: sum.commonFactor).sum
      if let place = places[reduced.coefficients] {
        result.notNegative[place].constant = min(
          result.notNegative[place].constant, reduced.constant)
      } else {
        places[reduced.coefficients] = result.notNegative.count
        result.notNegative.append(reduced)
      }
    }

    // Opposite bounds may leave no room at all, or room for just one value.
    for (place, sum) in result.notNegative.enumerated() {
      guard let opposite = places[sum.coefficients.map { -$0 }], opposite > place else { continue }
      let room: WideInt = try sum.constant + result.notNegative[opposite].constant
      if room < 0 { return nil }
      if room == 0 { result.zero.append(sum) }
    }
    return result
  }

  // MARK: Equations

  /// Removes an unknown whose coefficient is 1 or -1. Failing that, it changes the meaning of the
  /// one with the smallest coefficient, so that all the others become smaller still.
  private func solve(
    _ system: System, reducing equation: LinearSum, depth: Int
  ) throws(Undecided) -> [WideInt]? {
    let present: [Int] = equation.coefficients.indices.filter { equation[$0] != 0 }
    guard let unknown = present.min(by: { abs(equation[$0]) < abs(equation[$1]) }) else {
      return nil
    }
    let coefficient: Int = equation[unknown]

    var replacement: LinearSum
    if abs(coefficient) == 1 {
      replacement = try equation.without(unknown).times(-coefficient)
    } else {
      replacement = LinearSum(unknown: unknown)
      for other in present where other != unknown {
        replacement[other] = -(equation[other] / coefficient)
      }
    }

    var reduced = System()
    for sum in system.zero {
      reduced.zero.append(try sum.replacing(unknown, with: replacement))
    }
    for sum in system.notNegative {
      reduced.notNegative.append(try sum.replacing(unknown, with: replacement))
    }

    guard var values = try solve(reduced, depth: depth) else { return nil }
    values[unknown] = try replacement.value(at: values)
    return values
  }

  // MARK: Inequalities

  /// The unknown that is cheapest to eliminate. Of equals it is the last, so that the first is the
  /// one that is given the simplest value.
  private func easiestBounds(in sums: [LinearSum]) -> Bounds? {
    let all: [Bounds] = (0..<unknownCount).reversed().map { unknown in
      Bounds(
        unknown: unknown,
        lower: sums.filter { $0[unknown] > 0 },
        upper: sums.filter { $0[unknown] < 0 })
    }
    let present: [Bounds] = all.filter { !$0.lower.isEmpty || !$0.upper.isEmpty }
    let exact: [Bounds] = present.filter(\.isExact)

    guard var best = (exact.isEmpty ? present : exact).min(by: { $0.pairCount < $1.pairCount })
    else {
      return nil
    }
    best.others = sums.filter { $0[best.unknown] == 0 }
    return best
  }

  private func solve(
    _ system: System, eliminating bounds: Bounds, depth: Int
  ) throws(Undecided) -> [WideInt]? {
    if var values = try solve(shadow(of: bounds, isDark: true), depth: depth) {
      values[bounds.unknown] = try Self.simplestValue(within: bounds, given: values)
      return values
    }
    if bounds.isExact { return nil }
    guard try solve(shadow(of: bounds, isDark: false), depth: depth) != nil else { return nil }

    // Any solution that the dark shadow misses lies close to a lower bound.
    let largest: Int = bounds.upper.map { -$0[bounds.unknown] }.max() ?? 1
    for bound in bounds.lower {
      let coefficient: Int = bound[bounds.unknown]
      let farthest: Int = try (largest - 1).times(coefficient - 1).plus(-1) / largest
      for distance in 0...max(0, farthest) {
        let splinter = System(zero: [try bound.adding(WideInt(-distance))])
        if let values = try solve(splinter + system, depth: depth) { return values }
      }
    }
    return nil
  }

  /// What the other unknowns must satisfy for there to be a number between each pair of bounds. In
  /// the dark shadow the bounds are so far apart that a whole number must lie between them.
  private func shadow(of bounds: Bounds, isDark: Bool) throws(Undecided) -> System {
    try effort.spend(bounds.pairCount)

    var sums: [LinearSum] = bounds.others
    for lower in bounds.lower {
      for upper in bounds.upper {
        let lowerFactor: Int = lower[bounds.unknown]
        let upperFactor: Int = -upper[bounds.unknown]
        let gap: LinearSum = try lower.without(bounds.unknown).times(upperFactor)
          .adding(upper.without(bounds.unknown), times: lowerFactor)
        let margin: WideInt = try WideInt(1 - lowerFactor) * (upperFactor - 1)
        sums.append(isDark ? try gap.adding(margin) : gap)
      }
    }
    return System(notNegative: sums)
  }

  private static func simplestValue(
    within bounds: Bounds, given values: [WideInt]
  ) throws(Undecided) -> WideInt {
    var value: WideInt = 0
    for bound in bounds.lower {
      let rest: WideInt = try bound.without(bounds.unknown).value(at: values)
      value = max(value, try -rest.dividedRoundingDown(by: bound[bounds.unknown]).quotient)
    }
    for bound in bounds.upper {
      let rest: WideInt = try bound.without(bounds.unknown).value(at: values)
      value = min(value, try rest.dividedRoundingDown(by: -bound[bounds.unknown]).quotient)
    }
    return value
  }
}
