import FSMModel

/// Bounds on the values of a term, wherever it can be worked out.
///
/// Rounding never changes the order of two results, so bounds that are worked out with the same
/// operations as the term hold exactly.
enum Interval {
  case whole(ClosedRange<Int>)
  case real(ClosedRange<Double>)
  /// Text, a truth, or `nil`.
  case other

  private static let everyInt: ClosedRange<Int> = .min ... .max
  private static let everyDouble: ClosedRange<Double> =
    -.greatestFiniteMagnitude ... .greatestFiniteMagnitude

  init(only value: Value) {
    switch value {
    case .int(let number): self = .whole(number...number)
    case .double(let number) where number.isFinite: self = .real(number...number)
    default: self = .other
    }
  }

  init(of type: ValueType) {
    switch type.base {
    case .int: self = .whole(Self.everyInt)
    case .range(let range): self = .whole(range)
    case .double: self = .real(Self.everyDouble)
    case .interval(let range): self = .real(range)
    case .bool, .string, .choice, .list, .any: self = .other
    }
  }

  var reals: ClosedRange<Double>? {
    switch self {
    case .whole(let range): Double(range.lowerBound)...Double(range.upperBound)
    case .real(let range): range
    case .other: nil
    }
  }

  /// The ways in which a value of this may stand to one of another.
  func orderings(to other: Interval) -> Orderings {
    if case .whole(let left) = self, case .whole(let right) = other {
      return Self.orderings(of: left, to: right)
    }
    guard let left = reals, let right = other.reals else { return .all }
    return Self.orderings(of: left, to: right)
  }

  private static func orderings<Number>(
    of left: ClosedRange<Number>, to right: ClosedRange<Number>
  ) -> Orderings {
    var possible: Orderings = left.overlaps(right) ? .equal : []
    if left.lowerBound < right.upperBound { possible.insert(.less) }
    if left.upperBound > right.lowerBound { possible.insert(.greater) }
    return possible
  }
}

// MARK: - Arithmetic

extension Interval {
  /// The results of an operation, with whether it overflows, if that is the same throughout.
  struct Outcome {
    let interval: Interval
    let overflows: Bool?
  }

  func applying(_ symbol: Expr.Operator, to other: Interval) -> Outcome {
    if case .whole(let left) = self, case .whole(let right) = other {
      return Self.apply(symbol, left, right)
    }
    guard let left = reals, let right = other.reals else {
      return Outcome(interval: .other, overflows: false)
    }
    return Self.apply(symbol, left, right)
  }

  private static func apply(
    _ symbol: Expr.Operator, _ left: ClosedRange<Int>, _ right: ClosedRange<Int>
  ) -> Outcome {
    let isDivision: Bool = symbol == .divide || symbol == .remainder
    // A quotient is at its most extreme where the divisor is at an end, or next to 0.
    let nearZero: [Int] = isDivision ? [-1, 1].filter(right.contains) : []
    let seconds: [Int] = (right.ends + nearZero).filter { !isDivision || $0 != 0 }

    var results: [Int] = []
    var overflowCount = 0
    for first in left.ends {
      for second in seconds {
        let result: Int? = (isDivision ? .divide : symbol).combine(first, second)
        if result == nil { overflowCount += 1 }
        results.append(result ?? saturated(symbol, first, second))
      }
    }
    guard let least = results.min(), let greatest = results.max() else {
      return Outcome(interval: .whole(0...0), overflows: nil)
    }

    let range: ClosedRange<Int> =
      symbol == .remainder ? remainders(of: left, by: right) : least...greatest
    if overflowCount == 0 { return Outcome(interval: .whole(range), overflows: false) }
    let isAlways: Bool = overflowCount == results.count && least == greatest
    return Outcome(interval: .whole(range), overflows: isAlways ? true : nil)
  }

  /// The end of `Int` that an operation which overflows goes past.
  private static func saturated(_ symbol: Expr.Operator, _ first: Int, _ second: Int) -> Int {
    let isNegative: Bool =
      switch symbol {
      case .add, .subtract: first < 0
      default: (first < 0) != (second < 0)
      }
    return isNegative ? .min : .max
  }

  private static func remainders(
    of left: ClosedRange<Int>, by right: ClosedRange<Int>
  ) -> ClosedRange<Int> {
    if left.span == 0, right.span == 0,
      let only = Expr.Operator.remainder.combine(left.lowerBound, right.lowerBound)
    {
      return only...only
    }

    let largest = Int(max(right.lowerBound.magnitude, right.upperBound.magnitude) - 1)
    return max(-largest, min(0, left.lowerBound))...min(largest, max(0, left.upperBound))
  }

  private static func apply(
    _ symbol: Expr.Operator, _ left: ClosedRange<Double>, _ right: ClosedRange<Double>
  ) -> Outcome {
    var seconds: [Double] = right.ends
    if symbol == .divide {
      let nearZero: [Double] = [-.leastNonzeroMagnitude, .leastNonzeroMagnitude]
      seconds = (seconds + nearZero.filter(right.contains)).filter { $0 != 0 }
    }

    let results: [Double] = left.ends.flatMap { first in seconds.map { symbol.combine(first, $0) } }
    guard let least = results.min(), let greatest = results.max() else {
      return Outcome(interval: .real(0...0), overflows: nil)
    }

    let finite: Interval = .real((least...greatest).clamped(to: everyDouble))
    if least.isFinite, greatest.isFinite { return Outcome(interval: finite, overflows: false) }
    return Outcome(interval: finite, overflows: least == greatest ? true : nil)
  }
}

extension ClosedRange {
  var ends: [Bound] { [lowerBound, upperBound] }
}
