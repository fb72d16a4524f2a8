import Testing

struct MachineParserTests {
  @Test(arguments: [
    (
      "stat c",
      "2:1: expected a declaration, or a transition such as 'a -> b on x', but found 'stat'; did you mean 'state'? [syntax]"
    ),
    ("initial b", "2:1: there is already an initial state [syntax]"),
    ("deep h", "2:6: expected 'history', but found 'h' [syntax]"),
    ("entry", "2:6: expected 'do', 'raise' or 'emit', but found the end of the line [syntax]"),
    (
      "state c { ordered }",
      "2:11: 'ordered' is about the whole machine; move it out of this state [syntax]"
    ),
    ("unhandled ignored; unhandled ignored", "2:20: there is already an 'unhandled' line [syntax]"),
    ("ignore go", "2:10: expected 'in', but found the end of the line [syntax]"),
    (
      #"var "my n": Int = 0"#,
      "2:5: a variable's name must be an identifier, as quoted text in an expression is a string [syntax]"
    ),
    (
      "var v: Int",
      "2:11: expected '=' and the variable's first value, but found the end of the line [syntax]"
    ),
  ])
  func anErrorNamesItsPlaceAndCause(line: String, error: String) throws {
    #expect(try SpecProbe.errors(inMachine: line) == [error])
  }

  @Test(arguments: [
    (
      "machine M from elsewhere",
      "1:16: expected a quoted file name or 'implementation', but found 'elsewhere' [syntax]"
    ),
    (
      "machine M from implementation { var n: Int = 0 }",
      "1:33: expected 'require' or 'exclude' or 'final', as the rest of this machine is elsewhere, but found 'var' [syntax]"
    ),
    (
      "machine M from implementation { final -> a }",
      "1:33: this machine's transitions are elsewhere [syntax]"
    ),
    ("machine M", "1:10: expected '{', but found the end of the file [syntax]"),
  ])
  func aMachineFromElsewhereTakesOnlyDeclarations(line: String, error: String) throws {
    #expect(try SpecProbe.errors(in: line) == [error])
  }

  @Test func aKeywordNamesAStateWhereATransitionCouldStart() throws {
    let text = """
      machine M
      {
        initial state
        state state, final { state entry }
        state -> final on on
        final.entry, state -> self on if
      }
      """

    let written = """
      machine M {
        initial state
        state state
        state final {
          state entry
        }

        state -> final on on
        entry, state -> self on if
      }

      """
    #expect(try SpecProbe.rewritten(text) == written)
  }
}
