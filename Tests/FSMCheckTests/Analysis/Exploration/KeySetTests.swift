import FSMModel
import Testing

@testable import FSMAnalysis

struct KeySetTests {
  /// Short keys stay in pages, scattered ones turn to hashing, and long ones begin with it.
  @Test(arguments: [(1, 16), (1, 28), (1, 64), (3, 64)])
  func keysAreNumberedAsADictionaryWouldNumberThem(words: Int, bits: Int) {
    var random = SeededRandom(seed: words + bits)
    var set = KeySet(words: words, bits: bits)
    var numbers: [[UInt64]: Int] = [:]
    var met: [[UInt64]] = []

    var disagreements = 0
    for _ in 0..<120_000 {
      let fresh = (0..<words).map { _ in random.next() >> (64 - bits) }
      let key = random.below(3) == 0 ? random.pick(met) ?? fresh : fresh
      if numbers[key] == nil {
        numbers[key] = met.count
        met.append(key)
      }
      if set.insert(key) != numbers[key] { disagreements += 1 }
    }

    #expect(disagreements == 0)
    #expect(set.count == met.count)
    #expect(met.indices.allSatisfy { number in set.withKey(number) { $0[0] } == met[number][0] })
  }
}
