import FSMModel
import Testing

@testable import FSMAnalysis

struct OmegaTestTests {
  static let values = -6...6

  /// A sum of three unknowns, as its coefficients and then its constant.
  func sum(_ numbers: [Int]) -> LinearSum {
    var sum = LinearSum(constant: WideInt(numbers[3]))
    for unknown in 0..<3 { sum[unknown] = numbers[unknown] }
    return sum
  }

  @Test func itAgreesWithTryingEveryPoint() throws {
    var random = SeededRandom(seed: 1)
    var answers: Set<Bool> = []
    let bounds = (0..<3).flatMap { unknown in
      [1, -1].map { sign in (0..<3).map { $0 == unknown ? sign : 0 } + [Self.values.upperBound] }
    }

    for _ in 0..<200 {
      func row() -> [Int] { (0..<4).map { _ in random.below(19) - 9 } }
      let zero = (0..<random.below(2)).map { _ in row() }
      let notNegative = (0..<4).map { _ in row() }

      let exists = Self.values.contains { x in
        Self.values.contains { y in
          Self.values.contains { z in
            func value(_ row: [Int]) -> Int { row[0] * x + row[1] * y + row[2] * z + row[3] }
            return zero.allSatisfy { value($0) == 0 } && notNegative.allSatisfy { value($0) >= 0 }
          }
        }
      }

      let system = OmegaTest.System(
        zero: zero.map(sum), notNegative: (notNegative + bounds).map(sum))
      let solution = try OmegaTest(unknownCount: 3, effort: Effort(1_000_000)).solve(system)
      #expect((solution != nil) == exists, "\(zero) \(notNegative)")
      #expect(try solution.map(system.holds) ?? true)
      answers.insert(exists)
    }
    #expect(answers == [true, false])
  }

  /// Pugh's example, which has real solutions and no whole one.
  @Test func aThinStripMayHoldNoWholeNumbers() throws {
    let rows = [[11, 13, 0, -27], [-11, -13, 0, 45], [7, -9, 0, 10], [-7, 9, 0, 4]]
    let test = OmegaTest(unknownCount: 3, effort: Effort(10_000))
    #expect(try test.solve(OmegaTest.System(notNegative: rows.map(sum))) == nil)
  }

  @Test func wideNumbersComeBackFromBeyondInt() throws {
    var random = SeededRandom(seed: 2)
    for _ in 0..<200 {
      let number = Int(truncatingIfNeeded: random.next())
      let factor = 2 + random.below(1 << 40)
      let remainder = random.below(2) * random.below(factor)

      let wide = try WideInt(number) * factor + WideInt(remainder)
      let division = try wide.dividedRoundingDown(by: factor)
      #expect(division.quotient.narrow == number)
      #expect(division.isExact == (remainder == 0))
      #expect((wide < 0) == (number < 0))
    }
    #expect(try (WideInt(.max) + 1).narrow == nil)
    #expect(throws: Undecided.self) { try WideInt(.max) * .max * 4 }
  }
}
