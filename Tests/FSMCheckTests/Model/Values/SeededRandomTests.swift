import FSMModel
import Testing

struct SeededRandomTests {
  @Test func theNumbersAreSplitMix64s() {
    var random = SeededRandom(seed: 0)

    #expect(random.next() == 0xE220_A839_7B1D_CDAF)
    #expect(random.next() == 0x6E78_9E6A_A1B9_65F4)
    #expect(random.next() == 0x06C4_5D18_8009_454F)
  }

  @Test func aBoundScalesTheNumbers() {
    var random = SeededRandom(seed: 0)

    #expect(random.below(100) == 88)
    #expect(random.pick([Int]()) == nil)
    #expect(random.pick(Array(0..<200)[100...]) == 143)
  }
}
