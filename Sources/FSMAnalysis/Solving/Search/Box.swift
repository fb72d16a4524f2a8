import FSMModel

/// An interval for each parameter: a part of the space of points.
struct Box {
  /// Ends that differ in size by more than this factor are split by size, and not in the middle.
  private static let widestEvenSplit: Double = 1e6
  private static let everyLength: Interval = .whole(0 ... .max)

  private(set) var intervals: [Interval]

  init(of types: [ValueType]) {
    intervals = types.map(Interval.init(of:))
  }

  func interval(of term: Term) -> Interval {
    switch term {
    case .constant(let value): Interval(only: value)
    case .parameter(let parameter): intervals[parameter]
    case .binary(let symbol, let left, let right):
      interval(of: left).applying(symbol, to: interval(of: right)).interval
    case .count: Self.everyLength
    case .cased, .list: .other
    }
  }

  /// Whether a fact holds, if that is the same at every point where it can be worked out.
  func truth(of fact: Fact) -> Bool? {
    switch fact {
    case .order(let left, let right, let allowed):
      let possible: Orderings = interval(of: left).orderings(to: interval(of: right))
      if possible.isSubset(of: allowed) { return true }
      return possible.isDisjoint(with: allowed) ? false : nil

    case .overflows(.binary(let symbol, let left, let right), let answer):
      return interval(of: left).applying(symbol, to: interval(of: right)).overflows
        .map { $0 == answer }

    case .overflows, .text, .choice:
      return nil
    }
  }

  /// About how many points it has, counting only some parameters.
  func size(over parameters: [Int]) -> Double {
    parameters.distinct.map { valueCount(of: $0) }.reduce(1, *)
  }

  /// The one of these that has been narrowed least, unless each has a single value.
  func widest(of parameters: [Int]) -> Int? {
    parameters.filter { valueCount(of: $0) > 1 }.max { valueCount(of: $0) < valueCount(of: $1) }
  }

  /// The two parts into which one parameter's interval falls, the one nearer to 0 first.
  func halves(along parameter: Int) -> [Box] {
    let parts: [Interval] =
      switch intervals[parameter] {
      case .whole(let range): Self.halves(of: range).map(Interval.whole)
      case .real(let range): Self.halves(of: range).map(Interval.real)
      case .other: []
      }
    let isNegative: Bool = (intervals[parameter].reals?.upperBound ?? 0) <= 0

    return (isNegative ? parts.reversed() : parts).map { part in
      var half: Box = self
      half.intervals[parameter] = part
      return half
    }
  }

  /// The value of a parameter that a person would find simplest.
  func simplestValue(of parameter: Int) -> Value? {
    switch intervals[parameter] {
    case .whole(let range): .int(min(max(0, range.lowerBound), range.upperBound))
    case .real(let range): .double(Self.roundest(in: range))
    case .other: nil
    }
  }

  /// How many values a term can have at most. A text may have any number.
  func valueCount(of term: Term) -> Double {
    guard case .whole(let range) = interval(of: term) else { return .infinity }
    return Double(range.span) + 1
  }

  private func valueCount(of parameter: Int) -> Double {
    switch intervals[parameter] {
    case .whole(let range): Double(range.span) + 1
    case .real(let range): Double(range.upperBound.rank &- range.lowerBound.rank) + 1
    case .other: 1
    }
  }

  private static func halves(of range: ClosedRange<Int>) -> [ClosedRange<Int>] {
    let middle: Int = range.lowerBound + Int(range.span / 2)
    return [range.lowerBound...middle, (middle + 1)...range.upperBound]
  }

  private static func halves(of range: ClosedRange<Double>) -> [ClosedRange<Double>] {
    let low: Double = range.lowerBound
    let high: Double = range.upperBound
    let smallest: Double = range.contains(0) ? 1 : max(1, min(abs(low), abs(high)))

    var middle: Double = low / 2 + high / 2
    if max(abs(low), abs(high)) > widestEvenSplit * smallest {
      let size: Double = smallest.squareRoot() * max(abs(low), abs(high)).squareRoot()
      middle = abs(high) >= abs(low) ? size : -size
    }
    middle = min(max(low, middle), high.nextDown)
    return [low...middle, middle.nextUp...high]
  }

  /// The number in a range that has the fewest digits.
  private static func roundest(in range: ClosedRange<Double>) -> Double {
    guard !range.contains(0) else { return 0 }

    let nearest: Double = range.lowerBound > 0 ? range.lowerBound : range.upperBound
    let mostDecimals = 15
    var scale: Double = 1
    for _ in 0...mostDecimals {
      let rounded: Double = (nearest * scale).rounded(.awayFromZero) / scale
      if range.contains(rounded) { return rounded }
      scale *= 10
    }
    return nearest
  }
}

extension Double {
  /// Its place among all doubles in order.
  fileprivate var rank: UInt64 {
    let signBit: UInt64 = 1 << 63
    return self < 0 ? signBit - magnitude.bitPattern : signBit + magnitude.bitPattern
  }
}
