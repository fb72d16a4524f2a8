import FSMLanguage
import FSMModel
import Testing

struct LexerTests {
  @Test(arguments: [
    (#"state "c"#, "2:7: this text has no closing quote [syntax]"),
    ("state 'c'", "2:7: unexpected '''; text goes in double quotes [syntax]"),
    ("state c @", "2:9: unexpected '@'; put a name that has it in double quotes [syntax]"),
    ("state #c", "2:7: unexpected '#'; a comment starts with // [syntax]"),
    (
      #"state "\q""#,
      ##"2:9: unknown escape; write \\ for a backslash, or use #"raw text"# [syntax]"##
    ),
    (#"state "\u{D800}""#, #"2:15: a Unicode escape is written \u{1F600} [syntax]"#),
    (#"state "\u{41""#, #"2:13: a Unicode escape is written \u{1F600} [syntax]"#),
    (
      "state 2fast",
      "2:7: '2fast' is not a number; put a name that starts with a digit in double quotes [syntax]"
    ),
    (
      "a -> b on x if n > 9223372036854775809",
      "2:20: '9223372036854775809' is too large for an Int [type]"
    ),
    (
      "a -> b on x if n > 1e999",
      "2:20: '1e999' is not a number; put a name that starts with a digit in double quotes [syntax]"
    ),
  ])
  func anErrorNamesItsPlaceAndCause(line: String, error: String) throws {
    #expect(try SpecProbe.errors(inMachine: line) == [error])
  }

  @Test(arguments: [
    ("1_000", Value.int(1000)),
    ("0xFF", .int(255)),
    ("-9223372036854775808", .int(.min)),
    ("−2", .int(-2)),
    ("2.5e-1", .double(0.25)),
    ("1E+2", .double(100)),
    (#""\n\r\t\0\\\"\'\u{1F600}""#, .string("\n\r\t\0\\\"'😀")),
    (##"#"a "b" \d \#n"#"##, .string("a \"b\" \\d \n")),
    ("„low“", .string("low")),
    ("“mixed\"", .string("mixed")),
    (#""keeps ” inside""#, .string("keeps ” inside")),
    ("\u{FEFF}\u{200B}true // remark", .bool(true)),
  ])
  func aLiteralHasItsValue(text: String, value: Value) {
    #expect(SpecReader.expression(text, at: SourcePosition(file: ""))?.constant == value)
  }

  @Test func whatWordProcessorsMakeOfSymbolsIsAccepted() {
    #expect(SpecFormatter.format("→ ⟶ ➔ –> —> ≤ ≥ ≠ 0…1") == "-> -> -> -> -> <= >= != 0...1\n")
  }
}
