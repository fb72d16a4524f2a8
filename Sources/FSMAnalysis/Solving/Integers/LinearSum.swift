/// A constant plus whole multiples of some unknowns, which go by their numbers.
struct LinearSum: Hashable {
  /// It never ends in a zero, so that equal sums have equal coefficients.
  private(set) var coefficients: [Int] = []
  var constant: WideInt

  init(constant: WideInt) {
    self.constant = constant
  }

  init(unknown: Int) {
    constant = 0
    self[unknown] = 1
  }

  subscript(unknown: Int) -> Int {
    get { unknown < coefficients.count ? coefficients[unknown] : 0 }
    set {
      coefficients.grow(toInclude: unknown, with: 0)
      coefficients[unknown] = newValue
      while coefficients.last == 0 { coefficients.removeLast() }
    }
  }

  var isConstant: Bool { coefficients.isEmpty }

  /// The greatest common divisor of the coefficients.
  var commonFactor: Int {
    coefficients.reduce(0) { factor, coefficient in
      var larger: Int = abs(coefficient)
      var smaller: Int = factor
      while smaller != 0 {
        larger %= smaller
        swap(&larger, &smaller)
      }
      return larger
    }
  }

  /// This sum plus a multiple of another.
  func adding(_ other: LinearSum, times factor: Int = 1) throws(Undecided) -> LinearSum {
    var sum: LinearSum = self
    for unknown in other.coefficients.indices.reversed() where other[unknown] != 0 {
      sum[unknown] = try self[unknown].plus(other[unknown].times(factor))
    }
    sum.constant = try constant + other.constant * factor
    return sum
  }

  func adding(_ number: WideInt) throws(Undecided) -> LinearSum {
    var sum: LinearSum = self
    sum.constant = try constant + number
    return sum
  }

  func times(_ factor: Int) throws(Undecided) -> LinearSum {
    try LinearSum(constant: 0).adding(self, times: factor)
  }

  /// The sum over a factor of all its coefficients, with the constant rounded down.
  func divided(by factor: Int) throws(Undecided) -> (sum: LinearSum, isExact: Bool) {
    guard factor != 1 else { return (self, true) }

    let division = try constant.dividedRoundingDown(by: factor)
    var sum = LinearSum(constant: division.quotient)
    sum.coefficients = coefficients.map { $0 / factor }
    return (sum, division.isExact)
  }

  /// The sum without one unknown's part.
  func without(_ unknown: Int) -> LinearSum {
    var rest: LinearSum = self
    rest[unknown] = 0
    return rest
  }

  func replacing(_ unknown: Int, with other: LinearSum) throws(Undecided) -> LinearSum {
    self[unknown] == 0 ? self : try without(unknown).adding(other, times: self[unknown])
  }

  func value(at values: [WideInt]) throws(Undecided) -> WideInt {
    var total: WideInt = constant
    for (coefficient, value) in zip(coefficients, values) where coefficient != 0 {
      total = try total + value * coefficient
    }
    return total
  }
}
