import Testing

struct ScenarioParserTests {
  @Test(arguments: [
    ("scenario { x }", "1:10: expected the scenario's name, but found '{' [syntax]"),
    (#"scenario "s" for { x }"#, "1:18: expected a machine or rule set, but found '{' [syntax]"),
    (
      #"scenario "s" { (n: 1) }"#,
      "1:23: expected '->' and the outcomes, or '-> none', but found '}' [syntax]"
    ),
    (#"scenario "s" { x -> }"#, "1:21: expected a state, but found '}' [syntax]"),
    (#"scenario "s" { (n: 1) -> f 1.5 }"#, "1:28: a grade lies between 0 and 1 [type]"),
  ])
  func anErrorNamesItsPlaceAndCause(line: String, error: String) throws {
    #expect(try SpecProbe.errors(in: line) == [error])
  }

  @Test func aKeywordIsAnEventWhereOnlyAnEventCouldStand() throws {
    let text = """
      scenario "s" {
        reach; reach -> a; reach.out; reach(n: 1); run(); expect emit a
        run rejected; "reach" rejected
        reach rejected; expect (n > 1); run "other"
        x emit none -> a -> b -> c
      }
      """

    let written = """
      scenario "s" {
        reach
        reach -> a
        reach.out
        reach(n: 1)
        run
        expect emit a
        run rejected
        "reach" rejected
        reach rejected
        expect n > 1
        run "other"
        x -> a emit none
        -> b -> c
      }

      """
    #expect(try SpecProbe.rewritten(text) == written)
  }
}
