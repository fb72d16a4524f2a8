import Testing

struct TransitionParserTests {
  @Test(arguments: [
    ("a, b on x", "2:6: expected '->', but found 'on' [syntax]"),
    (
      "a -> a or b",
      "2:12: expected 'on', 'after' or 'auto', as there is no one target to name the event after, but found the end of the line [syntax]"
    ),
    (
      "a -> self",
      "2:10: expected 'on', 'after' or 'auto', as there is no one target to name the event after, but found the end of the line [syntax]"
    ),
    (
      "a -> b on x(k: Int)",
      "2:12: parameters go on a line of their own: event x(name: Type) [syntax]"
    ),
    ("a -> b on x.", "2:13: expected '*', but found the end of the line [syntax]"),
    (
      "a -> b on x maybe",
      "2:18: expected a description of the guard, but found the end of the line [syntax]"
    ),
  ])
  func anErrorNamesItsPlaceAndCause(line: String, error: String) throws {
    #expect(try SpecProbe.errors(inMachine: line) == [error])
  }
}
