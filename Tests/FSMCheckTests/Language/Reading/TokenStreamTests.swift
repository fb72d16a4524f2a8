import FSMModel
import Testing

struct TokenStreamTests {
  @Test(arguments: [
    (
      "a -> b on x emt o",
      "2:13: expected the end of the line, but found 'emt'; did you mean 'emit'? [syntax]"
    ),
    (
      "state 7",
      "2:7: expected a state's name (a name that is a number goes in double quotes), but found '7' [syntax]"
    ),
    (#"state """#, "2:7: a name cannot be empty [syntax]"),
    (#"state c "d""#, #"2:9: expected the end of the line, but found "d" [syntax]"#),
    (
      "unhandled ignord",
      "2:11: expected 'rejected', 'ignored' or 'unspecified', but found 'ignord'; did you mean 'ignored'? [syntax]"
    ),
  ])
  func anErrorNamesItsPlaceAndCause(line: String, error: String) throws {
    #expect(try SpecProbe.errors(inMachine: line) == [error])
  }

  @Test func allErrorsAreReportedAtOnce() throws {
    let text = """
      machine M {
      initial a
      state a, b
      a -> on
      what is this
      a -> c on x
      b -> a on y if 1 +
       true
      }
      """

    let errors = """
      4:6: there is no state 'on'; the choices are 'a', 'b' [unknown-name]
      5:1: expected a declaration, or a transition such as 'a -> b on x', but found 'what' [syntax]
      6:6: there is no state 'c'; the choices are 'a', 'b' [unknown-name]
      7:16: '+' cannot be applied to Int and Bool [type]
      """
    #expect(try SpecProbe.errors(in: text).joined(separator: "\n") == errors)
  }

  @Test func aBadStatementIsSkippedWithItsBlockAndItsContinuation() throws {
    let text = """
      }
      machine M {
        stat p {
          nonsense
        }
        event 1,
          2
        state q {
      """

    let errors = """
      1:1: expected 'machine', 'rules', 'scenario' or 'type', but found '}' [syntax]
      2:11: this '{' is never closed [syntax]
      3:3: expected a declaration, or a transition such as 'a -> b on x', but found 'stat'; did you mean 'state'? [syntax]
      6:9: expected an event's name (a name that is a number goes in double quotes), but found '1' [syntax]
      8:11: this '{' is never closed [syntax]
      """
    #expect(try SpecProbe.errors(in: text).joined(separator: "\n") == errors)
  }

  @Test(arguments: [
    ("a -> b on x if ", "(", "2:116"),
    ("a -> b on x if ", "!", "2:116"),
    ("a -> b on x if n", " + n", "2:16"),
    ("", "state s { ", "2:1001"),
  ])
  func readingStopsWhereNestingIsTooDeep(start: String, level: String, place: String) throws {
    let line = start + String(repeating: level, count: 150)

    let error = "\(place): this is nested more than 100 levels deep [too-large]"
    #expect(try SpecProbe.errors(inMachine: line + "\nnonsense") == [error])
  }

  @Test func nestingIsBoundedInAStatementThatIsSkipped() throws {
    let errors = try SpecProbe.errors(in: "state " + String(repeating: "{", count: 150))

    #expect(
      errors == [
        "1:1: expected 'machine', 'rules', 'scenario' or 'type', but found 'state' [syntax]",
        "1:107: this is nested more than 100 levels deep [too-large]",
      ])
  }

  @Test func readingStopsAfterTooManyErrors() throws {
    let errors = try SpecProbe.errors(inMachine: String(repeating: "nonsense\n", count: 300))

    #expect(errors.count == 201)
    #expect(errors.last == "stopped after 200 errors; mend these and run again [too-large]")
  }
}
