/// SplitMix64 (Steele, Lea and Flood, 2014). A seed gives the same numbers on every platform and
/// Swift version.
package struct SeededRandom: Sendable {
  /// 2⁶⁴ divided by the golden ratio. It is odd, so the state takes every value before it repeats.
  private static let increment: UInt64 = 0x9E37_79B9_7F4A_7C15

  private var state: UInt64

  package init(seed: Int) {
    state = UInt64(truncatingIfNeeded: seed)
  }

  package mutating func next() -> UInt64 {
    state &+= Self.increment

    // The shifts and multipliers are those of the published generator.
    var mixed: UInt64 = state
    mixed = (mixed ^ (mixed >> 30)) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
    return mixed ^ (mixed >> 31)
  }

  /// A number from 0 up to, but not including, `bound`.
  package mutating func below(_ bound: Int) -> Int {
    let scaled: UInt64 = next().multipliedFullWidth(by: UInt64(bound)).high
    return Int(scaled)
  }

  /// One of the items, unless there are none.
  package mutating func pick<Items: RandomAccessCollection>(_ items: Items) -> Items.Element? {
    guard !items.isEmpty else { return nil }

    let offset: Int = below(items.count)
    return items[items.index(items.startIndex, offsetBy: offset)]
  }
}
