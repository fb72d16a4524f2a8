import FSMModel

/// Lays rows of cells out as CSV or as Markdown. The first row has the headings.
enum SheetWriter {
  static func csv(_ rows: [[String]]) -> String {
    rows.map { $0.map(field).joined(separator: ",") + "\n" }.joined()
  }

  static func markdown(_ rows: [[String]], title: String) -> String {
    let escaped: [[String]] = rows.map { $0.map(markup) }
    let widths: [Int] = escaped[0].indices.map { column in
      escaped.map(\.[column].count).reduce(3, max)
    }
    let rule: [String] = widths.map { String(repeating: "-", count: $0) }

    let lines: [String] = ([escaped[0], rule] + escaped.dropFirst()).map { row in
      let padded: [String] = zip(row, widths).map {
        $0 + String(repeating: " ", count: $1 - $0.count)
      }
      return "| \(padded.joined(separator: " | ")) |\n"
    }
    return "# \(markup(Spelling.printable(title)))\n\n" + lines.joined()
  }

  /// A cell that a spreadsheet would take for a formula gets an apostrophe.
  private static func field(_ cell: String) -> String {
    let isHarmless: Bool = cell == "-" || cell[...].number != nil
    let isFormula: Bool = !isHarmless && cell.first.map(CSVReader.formulaMarks.contains) == true
    let text: String = isFormula ? "'" + cell : cell

    guard text.unicodeScalars.contains(where: ",;|\"".unicodeScalars.contains) else { return text }
    return "\"\(text.unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined())\""
  }

  /// Signs stay as they are where no renderer makes anything of them, as in `< 5` and `[1..5]`.
  private static func markup(_ cell: String) -> String {
    let scalars = Array(cell.unicodeScalars)

    return zip(scalars, scalars.dropFirst() + [" "]).map { scalar, next in
      switch scalar {
      case "&": "&amp;"
      case "<" where next != " " && next != "=": "&lt;"
      case "]" where next == "(" || next == "[": "\\]"
      case "\\", "|", "*", "_", "`", "~", "$", "#": "\\\(scalar)"
      default: String(scalar)
      }
    }.joined()
  }
}
