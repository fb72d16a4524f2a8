import FSMModel
import Testing

struct SpellingTests {
  @Test(arguments: ["a", "_Z9", "état", "状態", "on"])
  func anIdentifierIsWrittenAsItIs(name: String) {
    #expect(Spelling.name(name) == name)
  }

  @Test(arguments: ["", "9a", "a b", "a.b", "a@", "a[", "a`", "a{", "self", "none", "nil", "true"])
  func anyOtherNameIsQuoted(name: String) {
    #expect(Spelling.name(name) == "\"\(name)\"")
  }

  @Test(arguments: [
    ("error.net", "error.net"),
    ("a.self", "a.self"),
    ("self.a", #""self.a""#),
    ("a..b", #""a..b""#),
    ("a.1", #""a.1""#),
  ])
  func anEventsNameMayHaveDots(name: String, spelled: String) {
    #expect(Spelling.dottedName(name) == spelled)
  }

  @Test func whatATerminalWouldActOnIsEscaped() {
    let text = "\"é\\\n\r\t\u{1B}\u{7F}\u{9F}\u{2028}\u{202E}\u{2066}\u{FEFF}\u{FFFF}"
    let escapes = #"\n\r\t\u{1b}\u{7f}\u{9f}\u{2028}\u{202e}\u{2066}\u{feff}\u{ffff}"#

    #expect(Spelling.printable(text) == #""é\"# + escapes)
    #expect(Spelling.quoted(text) == #""\"é\\"# + escapes + "\"")
  }

  @Test func aLongNameIsCutShortInASentence() {
    let longest = String(repeating: "a", count: 100)

    #expect(Spelling.cited(longest) == "'\(longest)'")
    #expect(Spelling.cited(longest + "b") == "'\(longest)…'")
  }

  @Test(arguments: [
    (0, "0 states"),
    (1, "1 state"),
    (999, "999 states"),
    (1000, "1,000 states"),
    (12_003_040, "12,003,040 states"),
  ])
  func countsAreGroupedAndPlural(number: Int, spelled: String) {
    #expect(Spelling.count(number, "state") == spelled)
  }

  @Test func markupEscapesWhatXMLWouldRead() {
    #expect("<a b=\"é\">&'\n\t\0".markup == #"&lt;a b=&quot;é&quot;&gt;&amp;'&#10;\t\u{0}"#)
  }
}
