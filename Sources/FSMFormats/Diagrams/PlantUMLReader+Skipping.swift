import FSMModel

/// The statements that say nothing about the machine: styling, and the preprocessor's directives.
extension PlantUMLReader {
  /// The keywords of statements that only say how the diagram looks.
  private static let styling: Set<String> = [
    "allow_mixing", "allowmixing", "caption", "center", "floating", "footer", "header", "hide",
    "json", "left", "legend", "mainframe", "newpage", "note", "remove", "right", "scale", "set",
    "show", "skin", "skinparam", "sprite", "title", "top", "url",
  ]

  private static let endsOfText: Set<String> = [
    "endnote", "endlegend", "endtitle", "endheader", "endfooter",
  ]
  private static let conditionals: [String] = ["!if", "!ifdef", "!ifndef", "!while", "!foreach"]
  private static let definitions: [String] = [
    "!procedure", "!function", "!definelong", "!unquoted",
  ]

  /// These say where something goes, and are styling only before one of the words for that.
  private static let places: Set<String> = ["center", "left", "right", "top"]
  private static let placed: Set<String> = ["to", "header", "footer"]
  /// The directives that cannot add a state or an arrow.
  private static let harmless: [String] = [
    "!theme", "!pragma", "!end", "!log", "!assert", "!option",
  ]

  static func isStyling(_ word: String, on line: SourceLine) -> Bool {
    guard places.contains(word) else { return styling.contains(word) }
    return placed.contains(line.afterFirstSpace.prefix { $0 != " " }.lowercased())
  }

  func skipDirective(_ word: String, on line: SourceLine) throws(Finding) {
    if Self.conditionals.contains(where: { word == $0 || word.hasPrefix($0 + "(") }) {
      let message = """
        \(Spelling.cited(word)) decides which lines count, and the preprocessor is never run
        """
      throw line.error(message, code: .unsupported)
    }

    // A function that returns on its first line has no end.
    if Self.definitions.contains(word), !line.text.contains("!return") {
      try skipBlock(openedBy: line) { $0.hasPrefix("!end") && !$0.hasPrefix("!endif") }
    }

    let isProcedure: Bool = Self.definitions.contains(word) && !word.hasPrefix("!define")
    let namesAColour: Bool = word.hasPrefix("!$") && line.text.contains("#")
    if !isProcedure, !namesAColour, !Self.harmless.contains(where: word.hasPrefix) {
      let message = """
        \(Spelling.cited(String(line.text))) is not followed; \
        any states or arrows that it would add are missing
        """
      chart.draft.warn(message, at: line.position)
    }
  }

  func skipStyling(_ keyword: String, on line: SourceLine) throws(Finding) {
    let words: [Substring] = line.text.split(separator: " ")
    if keyword == "remove" {
      let message =
        "\(Spelling.cited(String(line.text))) only hides a part of the picture, which is still checked"
      chart.draft.warn(message, at: line.position)
    }
    if keyword == "note", let index = words.lastIndex(where: { $0.lowercased() == "as" }),
      index + 1 < words.count
    {
      notes.insert(words[index + 1])
    }

    if line.text.hasSuffix("{") {
      var depth = 1
      try skipBlock(openedBy: line) { text in
        depth += text.count { $0 == "{" }
        depth -= text.count { $0 == "}" }
        return depth <= 0
      }
    } else if Self.opensText(keyword, on: line, words: words) {
      try skipBlock(openedBy: line) { text in
        Self.endsOfText.contains(text.lowercased().replacing(" ", with: ""))
      }
    }
  }

  func skipBlock(openedBy line: SourceLine, through isEnd: (Substring) -> Bool) throws(Finding) {
    guard rest.skip(through: isEnd) else { throw line.error("this block is never ended") }
  }

  /// Whether the statement's text is on the lines below it.
  private static func opensText(
    _ keyword: String, on line: SourceLine, words: [Substring]
  ) -> Bool {
    if keyword == "legend" { return true }
    if keyword == "note", !line.text.contains(":"), !line.text.contains("\"") { return true }

    // These may have a word before them, as in `center footer`.
    guard words.count <= 2, let last = words.last else { return false }
    return ["title", "header", "footer"].contains(last.lowercased())
  }
}
