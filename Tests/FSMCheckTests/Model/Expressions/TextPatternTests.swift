import FSMModel
import Testing

struct TextPatternTests {
  @Test func agreesWithSwiftsRegex() throws {
    var random = SeededRandom(seed: 1)
    for _ in 0..<150 {
      let source = try randomPattern(depth: 1, &random)
      let pattern = try TextPattern(source, at: ModelText.start)
      let reference = try Regex(source)

      var texts = try (0..<12).map { _ in try randomText(&random) }
      texts.append(try #require(pattern.example))
      for text in texts {
        let shouldMatch = try reference.wholeMatch(in: text) != nil
        #expect(pattern.matches(text) == shouldMatch, "\(source) on \(text)")
      }
    }
  }

  @Test(arguments: [
    ("(?i)a[b-c][^d]", "ABe", "ABD"),
    ("^a$", "a", "aa"),
    ("a^b|c", "c", "ab"),
    ("(?:a)(?<name>b)+?", "abb", "a"),
    ("a{,2}b{2,}", "bbb", "aaabb"),
    ("[]a-]+", "]-a", "b"),
    ("[a-z]", "e", "e\u{301}"),
    (#"\p{Lu}\p{Ll}\p{N}\p{P}\P{L}"#, "Aé1!2", "Aé1!x"),
    (#"\s\S\w\D"#, " x_x", " x_1"),
    (#"\n\t\r\."#, "\n\t\r.", "\n\t\rx"),
    (".", "é", "\n"),
  ])
  func eachFormIsUnderstood(source: String, matching: String, other: String) throws {
    let pattern = try TextPattern(source, at: ModelText.start)

    #expect(pattern.matches(matching))
    #expect(!pattern.matches(other))
  }

  @Test(
    arguments: [
      (#"\w+@[x-z]\.\d{2}"#, "a@x.00"),
      ("long|no", "no"),
      ("a*", ""),
      ("a$b", nil),
    ] as [(String, String?)])
  func theExampleIsAShortestMatch(source: String, example: String?) throws {
    #expect(try TextPattern(source, at: ModelText.start).example == example)
  }

  @Test func aPathologicalPatternEnds() throws {
    let pattern = try TextPattern("(a+)+(a*)*b", at: ModelText.start)

    #expect(!pattern.matches(String(repeating: "a", count: 2000)))
  }

  private func randomPattern(depth: Int, _ random: inout SeededRandom) throws -> String {
    var pattern = ""
    for _ in 0...random.below(3) {
      if depth > 0, random.below(3) == 0 {
        let first = try randomPattern(depth: depth - 1, &random)
        let second = try randomPattern(depth: 0, &random)
        pattern += "(\(first)|\(second))"
      } else {
        pattern += try pick(["a", "b", ".", "[a-b]", "[^a]", #"\d"#, #"\W"#], &random)
      }
      pattern += try pick(["", "", "*", "+", "?", "{2}", "{1,2}"], &random)
    }
    return pattern
  }

  private func randomText(_ random: inout SeededRandom) throws -> String {
    let length = random.below(5)
    return try (0..<length).map { _ in try pick(["a", "a", "b", "1", " ", "é"], &random) }.joined()
  }

  private func pick(_ options: [String], _ random: inout SeededRandom) throws -> String {
    let picked = random.pick(options)
    return try #require(picked)
  }
}
