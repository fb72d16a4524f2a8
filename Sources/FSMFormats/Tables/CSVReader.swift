import FSMModel

/// Reads a sheet from CSV (RFC 4180), as spreadsheets save it.
enum CSVReader {
  /// Where two would do equally well, the earlier is taken.
  private static let separators: [Unicode.Scalar] = [",", ";", "\t", "|"]
  /// How many rows decide which separator a file has.
  private static let sampledRows: Int = 50
  /// What a spreadsheet would take a cell for a formula by.
  static let formulaMarks: String = "=+-@\t\r"

  static func sheet(in text: String, _ context: ImportContext) throws(Finding) -> Sheet {
    let separator: Unicode.Scalar = separator(of: text, context)
    var scanner = CSVScanner(text, separator: separator, from: context.startOfFile)
    let rows: [Sheet.Row] = try scanner.rows(upTo: .max)

    guard let top = headingsIndex(in: rows) else {
      let message = "this file has no row of headings, with one for an input and one for an output"
      throw Finding(.syntax, message, at: context.startOfFile)
    }

    // A table need not start in the sheet's first column.
    let table: [Sheet.Row] = rows[top...].filter { $0.filledCount > 0 }
    let margin: Int = table.compactMap { $0.firstIndex { !$0.text.isEmpty } }.min() ?? 0
    let trimmed: [Sheet.Row] = table.map { Array($0.dropFirst(margin)) }
    return Sheet(
      headings: trimmed[0], rows: Array(trimmed.dropFirst()), avoidsCommas: separator != ",")
  }

  /// The one that gives marked headings, and then the most rows as wide as they are.
  private static func separator(of text: String, _ context: ImportContext) -> Unicode.Scalar {
    func merit(of separator: Unicode.Scalar) -> [Int] {
      var scanner = CSVScanner(text, separator: separator, from: context.startOfFile)
      guard let rows = try? scanner.rows(upTo: sampledRows), let top = headingsIndex(in: rows)
      else {
        return []
      }

      let headings: Sheet.Row = rows[top]
      let asWide: Int = rows.count { $0.count == headings.count }
      return [headings.marksOutputs ? 1 : 0, asWide, headings.count]
    }

    let merits: [(separator: Unicode.Scalar, merit: [Int])] = separators.map { ($0, merit(of: $0)) }
    return merits.max { $0.merit.lexicographicallyPrecedes($1.merit) }?.separator ?? ","
  }

  /// The rows above the headings are a title. It has fewer cells than marked headings do, or else
  /// just one.
  private static func headingsIndex(in rows: [Sheet.Row]) -> Int? {
    let starts: [String] = rows.map { $0.first { !$0.text.isEmpty }?.text ?? "" }

    let marked: Int? = rows.indices.first { index in
      let hasPolicy: Bool =
        RuleSet.Policy(heading: starts[index]) != nil
        && starts.dropFirst(index + 1).prefix(2).contains { RowLabels.number(in: $0) == 1 }
      return rows[index].filledCount > 1 && (rows[index].marksOutputs || hasPolicy)
    }
    let width: Int = marked.map { rows[$0].filledCount } ?? 2
    return rows.firstIndex { $0.filledCount >= width }
  }
}

/// Splits text into rows of trimmed cells that know their place.
private struct CSVScanner {
  private let separator: Unicode.Scalar
  private var rest: Substring.UnicodeScalarView
  private var position: SourcePosition

  init(_ text: String, separator: Unicode.Scalar, from start: SourcePosition) {
    self.separator = separator
    rest = text.unicodeScalars.drop { $0 == "\u{FEFF}" }
    position = start
  }

  /// The next rows that are not blank lines.
  mutating func rows(upTo limit: Int) throws(Finding) -> [Sheet.Row] {
    var rows: [Sheet.Row] = []
    var cellCount = 0

    while !rest.isEmpty, rows.count < limit {
      var row: Sheet.Row = []
      repeat {
        row.append(try cell())
        cellCount += 1
        guard cellCount <= Limits.elements else { throw .tooManyCells(at: position) }
      } while take() == separator

      if row.filledCount > 0 { rows.append(row) }
    }
    return rows
  }

  private var isAtEndOfCell: Bool { rest.first.map { $0 == separator || $0 == "\n" } ?? true }

  @discardableResult
  private mutating func take() -> Unicode.Scalar? {
    let scalar: Unicode.Scalar? = rest.popFirst()
    position.column += 1
    if scalar == "\n" {
      position.line += 1
      position.column = 1
    }
    return scalar
  }

  private mutating func skipSpaces() {
    while !isAtEndOfCell, rest.first?.properties.isWhitespace == true {
      take()
    }
  }

  private mutating func cell() throws(Finding) -> LocatedText {
    skipSpaces()
    let start: SourcePosition = position
    let text: Substring = try (takeQuotedCell() ?? takePlainCell()).trimmed

    // An apostrophe is how one tells a spreadsheet that what follows is no formula.
    let isGuarded: Bool =
      text.first == "'" && text.last != "'"
      && text.dropFirst().first.map(CSVReader.formulaMarks.contains) == true
    return LocatedText(isGuarded ? text.dropFirst() : text, at: start)
  }

  private mutating func takePlainCell() -> String {
    var text = ""
    while !isAtEndOfCell, let scalar = take() {
      text.unicodeScalars.append(scalar)
    }
    return text
  }

  /// If more follows the closing quote, as in `"a", "b"`, the quotes are the cell's own.
  private mutating func takeQuotedCell() throws(Finding) -> String? {
    guard rest.first == "\"" else { return nil }
    var ahead: CSVScanner = self
    ahead.take()

    var text = ""
    while let scalar = ahead.take() {
      if scalar == "\"", ahead.rest.first != "\"" {
        ahead.skipSpaces()
        guard ahead.isAtEndOfCell else { return nil }
        self = ahead
        return text
      }
      if scalar == "\"" { ahead.take() }
      text.unicodeScalars.append(scalar)
    }
    throw Finding(.syntax, "this cell has no closing quote", at: position)
  }
}

extension Finding {
  static func tooManyCells(at position: SourcePosition) -> Finding {
    Finding(
      .tooLarge, "this table has more than \(Spelling.count(Limits.elements, "cell"))", at: position
    )
  }
}
