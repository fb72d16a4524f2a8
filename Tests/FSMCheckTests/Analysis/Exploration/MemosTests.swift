import FSMModel
import Testing

@testable import FSMAnalysis

struct MemosTests {
  private let low = Field(largest: 9999)
  private let wide: Field = {
    var field = Field(largest: .max, base: .min)
    field.word = 1
    return field
  }()

  /// Offsets lie on both sides of a table's end, and the hash table fills many times.
  @Test func eachMemoGivesWhatItsWorkWould() {
    let readings = [[low], [low], [wide], [low, wide]]
    let works: [Memos.Work] = readings.enumerated().map { number, fields in
      { key in
        let sum = fields.reduce(number) { $0 &* 31 &+ $1.read(key) }
        return sum.isMultiple(of: 7) ? nil : sum
      }
    }
    var memos = Memos(words: 2, mostHashed: 100)
    let numbers = zip(readings, works).map { memos.add(reading: $0, work: $1) }

    var random = SeededRandom(seed: 1)
    var disagreements = 0
    for _ in 0..<5000 {
      var key: [UInt64] = [random.next(), 0]
      low.write(4090 + random.below(12), to: &key)
      wide.write(random.below(12) - 6, to: &key)

      let memo = random.below(numbers.count)
      if memos.result(of: numbers[memo], for: key) != works[memo](key) { disagreements += 1 }
    }
    #expect(disagreements == 0)
  }

  @Test(arguments: [1, 9000] as [UInt64])
  func workIsDoneAgainOnlyUntilItGivesSomething(offset: UInt64) {
    var tries = 0
    var memos = Memos(words: 2)
    let memo = memos.add(reading: [low]) { _ in
      tries += 1
      return tries == 1 ? nil : tries
    }

    let results = (0..<4).map { unread in memos.result(of: memo, for: [offset, unread]) }
    #expect(results == [nil, 2, 2, 2])
  }
}
