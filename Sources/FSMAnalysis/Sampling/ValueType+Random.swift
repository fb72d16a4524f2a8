import FSMModel

/// Code may have edges of its own, of which the spec knows nothing. Random values look for them.
extension ValueType {
  /// Open numbers are kept this small, as code need not expect what the spec never speaks of.
  private static let usualOpenRange: ClosedRange<Int> = 0...1_000_000
  private static let stepsInAnInterval: Int = 1 << 20
  private static let longestRandomList: Int = 8
  private static let largestMultiple: Int = 9

  /// Another value in place of one that a test would send. A small type keeps the one it has, as
  /// all its values are sent anyway.
  package func randomValue(for usual: Value, using random: inout SeededRandom) -> Value {
    guard allValues == nil else { return usual }

    let drawn: Value? =
      switch base {
      case .range(let range): .int(Self.wholeNumber(in: range, for: usual, using: &random))
      case .interval(let range) where range.lowEnd != nil && range.highEnd != nil:
        .double(Self.number(in: range, using: &random))
      case .int, .double, .interval:
        .int(Self.wholeNumber(in: Self.usualOpenRange, for: usual, using: &random))
      case .string: random.pick(usual.text?.nearMisses ?? []).map(Value.string)
      case .list(let element, let longest): element.randomList(atMost: longest, using: &random)
      case .bool, .choice, .any: nil
      }
    return drawn.flatMap(admit) ?? usual
  }

  private func randomList(atMost longest: Int?, using random: inout SeededRandom) -> Value {
    let length: Int = random.below(1 + min(longest ?? .max, Self.longestRandomList))
    let elements: [Value] = (0..<length).map { _ in
      random.pick(allValues ?? []) ?? randomValue(for: simplestValue, using: &random)
    }
    return .list(elements)
  }

  /// Any number as likely as another, or one beside a round number, or the usual one moved by a
  /// round number.
  private static func wholeNumber(
    in range: ClosedRange<Int>, for usual: Value, using random: inout SeededRandom
  ) -> Int {
    let offset: UInt64 = range.span == .max ? random.next() : random.next() % UInt64(range.span + 1)
    let anywhere: Int = range.lowerBound &+ Int(truncatingIfNeeded: offset)

    let round: Int = roundNumber(upTo: anywhere, using: &random)
    var candidates: [Int] = [anywhere, anywhere, round &+ random.below(3) &- 1]
    if case .int(let number) = usual { candidates.append(number &+ round) }
    return random.pick(candidates.filter(range.contains)) ?? anywhere
  }

  /// A small multiple of a power of two or ten, with the sign of a number and at most its size.
  private static func roundNumber(upTo number: Int, using random: inout SeededRandom) -> Int {
    let size = Int(clamping: number.magnitude)
    guard size > 0 else { return 0 }

    let radix: Int = random.below(2) == 0 ? 2 : 10
    let powers: [Int] = Array(sequence(first: 1) { size / $0 >= radix ? $0 * radix : nil })
    let power: Int = random.pick(powers) ?? 1
    let multiple: Int = 1 + random.below(min(largestMultiple, size / power))
    return number.signum() * multiple * power
  }

  private static func number(
    in range: ClosedRange<Double>, using random: inout SeededRandom
  ) -> Double {
    let share = Double(random.below(stepsInAnInterval)) / Double(stepsInAnInterval)
    return range.lowerBound * (1 - share) + range.upperBound * share
  }
}
