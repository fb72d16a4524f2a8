import FSMModel
import Testing

struct PatternParserTests {
  @Test(arguments: [
    ("(", "a '(' has no ')'"),
    ("a)", "a ')' has no '('"),
    ("[a", "a '[' has no ']'"),
    ("*a", "'*' has nothing to repeat"),
    (#"(a)\1"#, "backreferences are not supported"),
    ("(?=a)", "lookaround is not supported"),
    ("(?<!a)", "lookaround is not supported"),
    ("a(?i)", "the only option is '(?i)', at the start"),
    ("a{3,1}", "a count is written {2}, {2,} or {2,5}"),
    ("a{,}", "a count is written {2}, {2,} or {2,5}"),
    ("[z-a]", "a range runs backwards"),
    ("[[:alpha:]]", #"write a named class as \d, \w, \s or \p{L}"#),
    (#"a\"#, "it ends in a backslash"),
    (#"\b"#, #"'\b' is not supported"#),
    (#"\p{Sc}"#, #"the properties are \p{L}, \p{Lu}, \p{Ll}, \p{N} and \p{P}"#),
  ])
  func aBadPatternIsAnError(source: String, cause: String) throws {
    #expect(try mistake(in: source) == "1:1: bad regular expression: \(cause) [syntax]")
  }

  @Test(arguments: ["(a{999}){999}", "a{99999999999999999999}", "a{4000}|a{4000}|a{4000}"])
  func aPatternsSizeIsBounded(source: String) throws {
    #expect(
      try mistake(in: source)
        == "1:1: this regular expression is too long once its counts are written out [too-large]")
  }

  @Test func nestingIsBounded() throws {
    let source = String(repeating: "(", count: 101)

    #expect(try mistake(in: source) == "1:1: this is nested more than 100 levels deep [too-large]")
  }

  private func mistake(in source: String) throws -> String {
    let finding = try #require(throws: Finding.self) {
      try TextPattern(source, at: ModelText.start)
    }
    return ModelText.line(for: finding)
  }
}
