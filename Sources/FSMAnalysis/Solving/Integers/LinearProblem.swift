import FSMModel

/// Facts about whole numbers, put as linear equations and inequalities.
struct LinearProblem {
  /// A term that is not linear, until this parameter has a single value.
  struct Obstacle: Error {
    let parameter: Int
  }

  private struct Division: Hashable {
    let dividend: LinearSum
    let divisor: Int
  }

  private let box: Box
  /// The parameters are the first unknowns. Each division adds one for its quotient.
  private var unknownCount: Int
  private var quotients: [Division: Int] = [:]
  private var required: OmegaTest.System = .init()
  /// Of each of these, at least one alternative must hold.
  private var choices: [[OmegaTest.System]] = []

  /// - Throws: `Obstacle` or `Undecided`.
  init(_ facts: [Fact], in box: Box) throws {
    self.box = box
    unknownCount = box.intervals.count

    for parameter in facts.flatMap(\.parameters).distinct {
      guard case .whole(let range) = box.intervals[parameter] else { continue }
      let unknown = LinearSum(unknown: parameter)
      required = try required + Self.system(unknown, atLeast: WideInt(range.lowerBound))
      required = try required + Self.system(unknown, atMost: WideInt(range.upperBound))
    }
    for fact in facts {
      try add(fact)
    }
  }

  /// A value for each parameter that the facts mention, by its number.
  func solve(effort: Effort) throws(Undecided) -> [WideInt]? {
    let test = OmegaTest(unknownCount: unknownCount, effort: effort)

    // Alternatives are tried only where a solution that ignores them turns out to need them.
    var pending: [OmegaTest.System] = [required]
    while let system = pending.popLast() {
      guard let values = try test.solve(system) else { continue }
      guard let alternatives = try firstChoice(brokenBy: values) else { return values }
      pending += alternatives.reversed().map { system + $0 }
    }
    return nil
  }

  private func firstChoice(brokenBy values: [WideInt]) throws(Undecided) -> [OmegaTest.System]? {
    nextChoice: for alternatives in choices {
      for alternative in alternatives where try alternative.holds(at: values) {
        continue nextChoice
      }
      return alternatives
    }
    return nil
  }

  // MARK: Facts

  private mutating func add(_ fact: Fact) throws {
    switch fact {
    case .order(let left, let right, let allowed):
      try add(try sum(of: left).adding(sum(of: right), times: -1), isZeroOrBeside: allowed)
    case .overflows(let term, let overflows):
      try add(try sumBeforeOverflow(of: term), overflows: overflows)
    case .text, .choice:
      throw Undecided()
    }
  }

  private mutating func add(_ difference: LinearSum, isZeroOrBeside allowed: Orderings) throws {
    let slack: WideInt = allowed.contains(.equal) ? 0 : 1
    let above: OmegaTest.System = try Self.system(difference, atLeast: slack)
    let below: OmegaTest.System = try Self.system(difference, atMost: -slack)

    switch (allowed.contains(.less), allowed.contains(.greater)) {
    case (true, true): choices.append([above, below])
    case (true, false): required = required + below
    case (false, true): required = required + above
    case (false, false): required.zero.append(difference)
    }
  }

  private mutating func add(_ result: LinearSum, overflows: Bool) throws {
    let least = WideInt(.min)
    let greatest = WideInt(.max)
    if overflows {
      choices.append([
        try Self.system(result, atLeast: greatest + 1), try Self.system(result, atMost: least - 1),
      ])
    } else {
      required = try required + Self.system(result, atLeast: least)
      required = try required + Self.system(result, atMost: greatest)
    }
  }

  private static func system(_ sum: LinearSum, atLeast bound: WideInt) throws -> OmegaTest.System {
    OmegaTest.System(notNegative: [try sum.adding(-bound)])
  }

  private static func system(_ sum: LinearSum, atMost bound: WideInt) throws -> OmegaTest.System {
    OmegaTest.System(notNegative: [try sum.times(-1).adding(bound)])
  }

  // MARK: Terms

  /// A remainder overflows where its quotient does.
  private mutating func sumBeforeOverflow(of term: Term) throws -> LinearSum {
    guard case .binary(.remainder, let dividend, let divisor) = term else {
      return try sum(of: term)
    }
    return try sum(of: .binary(.divide, dividend, divisor))
  }

  private mutating func sum(of term: Term) throws -> LinearSum {
    guard case .whole(let range) = box.interval(of: term) else { throw obstacle(in: term) }

    switch term {
    case .constant:
      return LinearSum(constant: WideInt(range.lowerBound))
    case .parameter where range.lowerBound == range.upperBound:
      return LinearSum(constant: WideInt(range.lowerBound))
    case .parameter(let parameter):
      return LinearSum(unknown: parameter)
    case .count, .cased, .list:
      throw Undecided()
    case .binary(.add, let left, let right):
      return try sum(of: left).adding(sum(of: right))
    case .binary(.subtract, let left, let right):
      return try sum(of: left).adding(sum(of: right), times: -1)
    case .binary(.multiply, let left, let right):
      return try product(of: left, and: right)
    case .binary(let symbol, let left, let right):
      return try division(of: left, by: right, wantsRemainder: symbol == .remainder)
    }
  }

  private mutating func product(of left: Term, and right: Term) throws -> LinearSum {
    let first: LinearSum = try sum(of: left)
    let second: LinearSum = try sum(of: right)
    if let factor = first.wholeValue { return try second.times(factor) }
    if let factor = second.wholeValue { return try first.times(factor) }

    // Either factor would do, so it is the one that takes the fewest values to pin down.
    let isLeftNarrower: Bool = box.size(over: left.parameters) <= box.size(over: right.parameters)
    throw obstacle(in: isLeftNarrower ? left : right)
  }

  /// As in Swift, the quotient is rounded towards 0, so the remainder has the dividend's sign.
  private mutating func division(
    of left: Term, by right: Term, wantsRemainder: Bool
  ) throws -> LinearSum {
    let dividend: LinearSum = try sum(of: left)
    guard let divisor = try sum(of: right).wholeValue else { throw obstacle(in: right) }
    guard divisor != 0 else {
      required.zero.append(LinearSum(constant: 1))
      return dividend
    }

    let division = Division(dividend: dividend, divisor: divisor)
    let quotient = LinearSum(unknown: quotients[division] ?? unknownCount)
    let remainder: LinearSum = try dividend.adding(quotient, times: divisor.times(-1))
    if quotients[division] == nil {
      quotients[division] = unknownCount
      unknownCount += 1
      try bound(
        remainder, of: dividend, toLessThan: abs(divisor), isNeverNegative: isNeverNegative(left))
    }
    return wantsRemainder ? remainder : quotient
  }

  private mutating func bound(
    _ remainder: LinearSum, of dividend: LinearSum, toLessThan size: Int, isNeverNegative: Bool
  ) throws {
    required = try required + Self.system(remainder, atMost: WideInt(size - 1))
    required =
      try required + Self.system(remainder, atLeast: WideInt(isNeverNegative ? 0 : 1 - size))
    guard !isNeverNegative else { return }

    choices.append([
      try Self.system(dividend, atLeast: 0) + Self.system(remainder, atLeast: 0),
      try Self.system(dividend, atMost: -1) + Self.system(remainder, atMost: 0),
    ])
  }

  private func isNeverNegative(_ term: Term) -> Bool {
    guard case .whole(let range) = box.interval(of: term) else { return false }
    return range.lowerBound >= 0
  }

  private func obstacle(in term: Term) -> any Error {
    box.widest(of: term.parameters).map(Obstacle.init) ?? Undecided()
  }
}

extension LinearSum {
  /// Its value, if it has no unknowns and fits an `Int`.
  fileprivate var wholeValue: Int? { isConstant ? constant.narrow : nil }
}
