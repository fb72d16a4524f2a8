import Testing

struct RequirementParserTests {
  @Test(arguments: [
    (
      "require evntually a",
      "2:9: expected 'can reach', 'can always reach', 'eventually', 'never', 'always', 'a leads to b' or 'a only after b', but found 'evntually'; did you mean 'eventually'? [syntax]"
    ),
    ("require can a", "2:13: expected 'reach', but found 'a' [syntax]"),
    (
      "require a.b after a", "2:13: expected 'leads to' or 'only after', but found 'after' [syntax]"
    ),
  ])
  func anErrorNamesItsPlaceAndCause(line: String, error: String) throws {
    #expect(try SpecProbe.errors(inMachine: line) == [error])
  }

  @Test func neverTakesALimitedNumberOfStates() throws {
    let line = "require never a" + String(repeating: " -> b", count: 64)

    let error = "2:1: 'never' takes at most 64 states [too-large]"
    #expect(try SpecProbe.errors(inMachine: line) == [error])
  }

  @Test func aQuotedWordIsTheNameUnlessItIsTheFirstState() throws {
    let text = """
      machine M {
        initial can
        state can, "b c"
        require "named" can reach can
        require "b c" only after can
        require "named too" can only after "b c"
      }
      """

    let written = """
      machine M {
        initial can
        state can, "b c"

        require "named" can reach can
        require "b c" only after can
        require "named too" can only after "b c"
      }

      """
    #expect(try SpecProbe.rewritten(text) == written)
  }
}
