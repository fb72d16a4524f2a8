/// A whole number of 128 bits, for sums and multiples of `Int`s that an `Int` cannot hold.
///
/// The standard library's `Int128` needs macOS 15. Whatever overflows even this is `Undecided`.
struct WideInt: Hashable, Comparable, ExpressibleByIntegerLiteral {
  private let high: Int64
  private let low: UInt64

  init(_ value: Int) {
    self.init(high: value < 0 ? -1 : 0, low: UInt64(truncatingIfNeeded: value))
  }

  init(integerLiteral value: Int) {
    self.init(value)
  }

  private init(high: Int64, low: UInt64) {
    self.high = high
    self.low = low
  }

  /// The same number, if an `Int` can hold it.
  var narrow: Int? {
    let value = Int(truncatingIfNeeded: low)
    return WideInt(value) == self ? value : nil
  }

  static func < (left: WideInt, right: WideInt) -> Bool {
    left.high == right.high ? left.low < right.low : left.high < right.high
  }

  static func + (left: WideInt, right: WideInt) throws(Undecided) -> WideInt {
    let low = left.low.addingReportingOverflow(right.low)
    let high: Int64 = try left.high.plus(right.high).plus(low.overflow ? 1 : 0)
    return WideInt(high: high, low: low.partialValue)
  }

  static func - (left: WideInt, right: WideInt) throws(Undecided) -> WideInt {
    try left + -right
  }

  static prefix func - (value: WideInt) throws(Undecided) -> WideInt {
    try WideInt(high: ~value.high, low: ~value.low) + 1
  }

  static func * (left: WideInt, right: Int) throws(Undecided) -> WideInt {
    let magnitude: WideInt = try left.magnitude()
    let factor = UInt64(right.magnitude)
    let lowProduct = magnitude.low.multipliedFullWidth(by: factor)
    let highProduct = UInt64(magnitude.high).multipliedFullWidth(by: factor)

    guard highProduct.high == 0, let high = Int64(exactly: highProduct.low),
      let carry = Int64(exactly: lowProduct.high)
    else { throw Undecided() }
    let product = WideInt(high: try high.plus(carry), low: lowProduct.low)
    return (left < 0) == (right < 0) ? product : try -product
  }

  /// Divides by a positive number, rounding down.
  func dividedRoundingDown(by divisor: Int) throws(Undecided) -> (quotient: WideInt, isExact: Bool)
  {
    guard divisor != 1 else { return (self, true) }

    let magnitude: WideInt = try magnitude()
    let high = UInt64(magnitude.high).quotientAndRemainder(dividingBy: UInt64(divisor))
    let low = UInt64(divisor).dividingFullWidth((high: high.remainder, low: magnitude.low))
    let quotient = WideInt(high: Int64(high.quotient), low: low.quotient)

    let isExact: Bool = low.remainder == 0
    guard self < 0 else { return (quotient, isExact) }
    return (try -quotient - (isExact ? 0 : 1), isExact)
  }

  private func magnitude() throws(Undecided) -> WideInt {
    self < 0 ? try -self : self
  }
}

extension FixedWidthInteger where Self: SignedInteger {
  /// The sum. The least value counts as an overflow too, so that every result can be negated.
  func plus(_ other: Self) throws(Undecided) -> Self {
    let sum = addingReportingOverflow(other)
    guard !sum.overflow, sum.partialValue != .min else { throw Undecided() }
    return sum.partialValue
  }

  /// The product, on the same terms.
  func times(_ other: Self) throws(Undecided) -> Self {
    let product = multipliedReportingOverflow(by: other)
    guard !product.overflow, product.partialValue != .min else { throw Undecided() }
    return product.partialValue
  }
}
