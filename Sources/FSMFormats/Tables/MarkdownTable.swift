import FSMModel

/// Reads a sheet from a table in GitHub's Markdown.
enum MarkdownTable {
  /// A mark comes before any shorter one that it starts with.
  private static let emphases: [String] = ["***", "**", "__", "*", "_"]
  private static let lineBreaks: [String] = ["<br>", "<br/>", "<br />"]
  /// A quote is not among these, so that `\"` means inside text what it does in DMN.
  static let escapable: String = "\\`*_{}[]()<>#+-.!|~&$"

  /// Takes the rest of a table, if this line has its headings.
  static func sheet(headedBy line: SourceLine, taking rest: inout ArraySlice<SourceLine>) -> Sheet?
  {
    guard line.text.contains("|"), let next = rest.first, isRule(next) else { return nil }
    rest.removeFirst()

    // In a block quote, each line starts as the rule does.
    let quoting: Int = next.text.prefix { $0 == ">" || $0 == " " }.count
    var sheet = Sheet(headings: cells(of: line, after: quoting), rows: [])
    while var row = rest.first, row.text.contains("|") {
      row.text = withoutComment(row.text)
      sheet.rows.append(cells(of: row, after: quoting))
      rest.removeFirst()
    }

    let after: ArraySlice<SourceLine> = rest.drop(while: \.text.isEmpty)
    if let row = after.first, row.text.hasPrefix("|"), after.dropFirst().first.map(isRule) != true {
      sheet.strayRow = row.position
    }
    return sheet
  }

  /// Whether it is the line of dashes under the headings.
  private static func isRule(_ line: SourceLine) -> Bool {
    line.text.contains("|") && line.text.contains { "-–—".contains($0) }
      && line.text.allSatisfy { "|-–—:+> ".contains($0) }
  }

  /// Spaces take its place, so that later cells keep their columns.
  private static func withoutComment(_ text: Substring) -> Substring {
    guard let open = text.firstRange(of: "<!--"),
      let close = text[open.upperBound...].firstRange(of: "-->")
    else { return text }

    let spaces = String(repeating: " ", count: text[open.lowerBound..<close.upperBound].count)
    return text[..<open.lowerBound] + spaces + text[close.upperBound...]
  }

  private static func cells(of line: SourceLine, after margin: Int) -> Sheet.Row {
    var cells: Sheet.Row = []
    var start: SourcePosition = line.position
    start.column += margin
    var raw = ""

    func finishCell() {
      var position: SourcePosition = start
      position.column += raw.prefix { $0 == " " }.count
      cells.append(LocatedText(Self.text(of: raw.trimmed), at: position))
      start.column += raw.count + 1
      raw = ""
    }

    let text: Substring = line.text.dropFirst(margin)
    var isEscaped = false
    for character in text {
      if character == "|", !isEscaped { finishCell() } else { raw.append(character) }
      isEscaped = character == "\\" && !isEscaped
    }

    // The bars at both ends of a row are optional.
    if !raw.isEmpty || cells.isEmpty { finishCell() }
    return text.first == "|" && cells.count > 1 ? Array(cells.dropFirst()) : cells
  }

  /// What a cell or a heading shows.
  static func text(of markup: Substring) -> String {
    var rest: Substring = withoutEmphasis(markup)
    if let arrow = String(rest).afterArrow { rest = "→ " + withoutEmphasis(arrow) }

    var text = ""
    while let character = rest.popFirst() {
      if character == "\\", let next = rest.first, escapable.contains(next) {
        text.append(rest.removeFirst())
      } else if character != "`" {
        text.append(character)
      }
    }

    for lineBreak in lineBreaks where text.contains("<") {
      text.replace(lineBreak, with: " ")
    }
    return String(Entities.html.decode(text).trimmed)
  }

  private static func withoutEmphasis(_ markup: Substring) -> Substring {
    emphases.lazy.compactMap { markup.after(prefix: $0)?.before(suffix: $0)?.nonEmpty }.first
      ?? markup
  }
}
