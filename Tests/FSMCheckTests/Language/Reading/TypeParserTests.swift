import Testing

struct TypeParserTests {
  @Test(arguments: [
    ("var v: 0...2 = 3", "2:16: 'v' is 0...2, which does not hold 3 [type]"),
    ("var v: Int = 1.0", "2:14: 'v' is Int, which does not hold 1.0 [type]"),
    ("var v: Int = n", "2:14: expected a value, but found 'n' [syntax]"),
    (#"var v: Strin = """#, "2:8: there is no type 'Strin'; did you mean 'String'? [unknown-name]"),
    ("var v Int = 0", "2:7: expected ':', but found 'Int' [syntax]"),
    (
      "var v: [] = 0",
      "2:8: a choice needs values that are all of one type; a '?' after it adds nil [type]"
    ),
    (
      #"var v: [1, "a"] = 1"#,
      "2:8: a choice needs values that are all of one type; a '?' after it adds nil [type]"
    ),
    (
      "var v: [nil] = nil",
      "2:8: a choice needs values that are all of one type; a '?' after it adds nil [type]"
    ),
    (
      "var v: 2...1 = 1",
      "2:8: a range runs from a lower number to a higher one, as in 0...9 [type]"
    ),
    (
      "var v: 1..<1 = 1",
      "2:8: a range runs from a lower number to a higher one, as in 0...9 [type]"
    ),
    (
      "var v: 0.0..<1.0 = 0",
      "2:8: a range runs from a lower number to a higher one, as in 0...9 [type]"
    ),
    ("var v: 1 = 1", "2:10: expected '...', but found '=' [syntax]"),
    ("event e(p: 0...9 samples [10])", "2:27: 'p' is 0...9, which does not hold 10 [type]"),
  ])
  func anErrorNamesItsPlaceAndCause(line: String, error: String) throws {
    #expect(try SpecProbe.errors(inMachine: line) == [error])
  }

  @Test func typesAreReadInTheirPlainestForm() throws {
    let text = """
      machine M {
        state a
        var halfOpen: 0..<3 = 0
        var one: 1...1 = 1
        var mixed: 0...1.5 = 1
        var numbers: [1, 2.5, 1] = 1
        var wrapped: (0...9)?
        event e(text: String? samples ["a", nil], real: Double samples [1])
      }
      """

    let written = """
      machine M {
        state a

        event e(text: String? samples ["a", nil], real: Double samples [1.0])
        var halfOpen: 0...2 = 0
        var one: 1...1 = 1
        var mixed: 0.0...1.5 = 1.0
        var numbers: [1.0, 2.5] = 1.0
        var wrapped: 0...9? = nil
      }

      """
    #expect(try SpecProbe.rewritten(text) == written)
  }
}
