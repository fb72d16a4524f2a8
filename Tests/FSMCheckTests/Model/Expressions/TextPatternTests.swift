import FSMModel
import Testing

struct TextPatternTests {
  let nowhere = SourcePosition(file: "")

  @Test func agreesWithSwiftsRegex() throws {
    var random = SeededRandom(seed: 1)
    func pattern(_ depth: Int) -> String {
      (0...random.below(3)).map { _ in
        let atom =
          depth > 0 && random.below(3) == 0
          ? "(\(pattern(depth - 1))|\(pattern(0)))"
          : random.pick(["a", "b", ".", "[a-b]", "[^a]", #"\d"#, #"\W"#])!
        return atom + random.pick(["", "", "*", "+", "?", "{2}", "{1,2}"])!
      }.joined()
    }
    for _ in 0..<150 {
      let source = pattern(1)
      let (ours, theirs) = (try TextPattern(source, at: nowhere), try Regex(source))
      for text in (0..<12).map({ _ in
        String((0..<random.below(5)).map { _ in random.pick(Array("aab1 é"))! })
      }) + [
        try #require(ours.example)
      ] {
        #expect(
          ours.matches(text) == (try theirs.wholeMatch(in: text) != nil), "\(source) on \(text)")
      }
    }
  }

  @Test func aPathologicalPatternEnds() throws {
    #expect(
      try !TextPattern("(a+)+(a*)*b", at: nowhere).matches(String(repeating: "a", count: 2000)))
  }

  @Test(arguments: [
    "(", "a)", "[a", "*a", #"(a)\1"#, "(?=a)", "a{3,1}", "[z-a]", "(a{999}){999}",
    "a{99999999999999999999}",
  ])
  func aBadPatternIsAnError(source: String) {
    #expect(throws: Finding.self) { try TextPattern(source, at: nowhere) }
  }
}
