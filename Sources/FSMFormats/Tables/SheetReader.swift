import FSMLanguage
import FSMModel

/// Finds the policy, the columns and the rules of a sheet.
struct SheetReader {
  /// After an output, these head remarks. They are in lower case.
  private static let headingsOfRemarks: Set<String> = [
    "annotation", "annotations", "comment", "comments", "description", "note", "notes", "remark",
    "remarks",
  ]

  private let sheet: Sheet
  private let context: ImportContext
  private let policy: RuleSet.Policy
  private let hasLabels: Bool
  /// The places in a row of the inputs' cells, and of the outputs'.
  private let inputs: [Int]
  private let outputs: [Int]

  init(_ sheet: Sheet, _ context: ImportContext) throws(Finding) {
    self.sheet = sheet
    self.context = context

    switch try RowLabels(of: sheet).kind {
    case .labels(let stated):
      policy = stated ?? .unique
      hasLabels = true
    case .input:
      policy = .unique
      hasLabels = false
    }

    let headings: Sheet.Row = sheet.headings
    let named: [Int] = headings.indices.dropFirst(hasLabels ? 1 : 0).filter {
      !headings[$0].text.isEmpty
    }
    let marked: [Int] = named.filter { headings[$0].text.afterArrow != nil }
    let remarks: [Int] = named.filter {
      Self.headingsOfRemarks.contains(headings[$0].text.lowercased())
    }

    // Where nothing is marked, remarks are the output only if no other two columns are there.
    let others: [Int] = named.filter { !remarks.contains($0) }
    let results: [Int] = marked.isEmpty ? (others.count > 1 ? others : named).suffix(1) : marked

    outputs = results
    inputs = named.filter { !results.contains($0) && !(remarks.contains($0) && $0 > results[0]) }
  }

  var outputNames: [String] {
    outputs.map { (try? column(headed: sheet.headings[$0]))?.name.text ?? "" }
  }

  func table() throws(Finding) -> DecisionTable {
    guard !inputs.isEmpty else {
      let cause: String = hasLabels ? "; this one numbers the rows, so it is neither" : ""
      let message = "a decision table needs a column for an input, and one for an output\(cause)"
      throw Finding(.syntax, message, at: sheet.headings.first?.position)
    }
    if let position = sheet.strayRow {
      let message = "a blank line ends the table above, so its rows from here on are left out"
      context.diagnostics.add(.lossyImport, message, at: position)
    }

    var rows: [Sheet.Row] = sheet.rows.filter(isRule)
    for row in rows {
      try requireACellUnderEachHeading(in: row)
    }
    let numerals = SheetNumerals(
      tests: rows.flatMap { row in inputs.map { row[$0] } },
      results: rows.flatMap { row in outputs.map { row[$0] } },
      avoidsCommas: sheet.avoidsCommas)

    let allowed: Sheet.Row? = startsWithAllowedValues(rows) ? rows.removeFirst() : nil
    if let blank = rows.first(where: { row in outputs.allSatisfy { row[$0].text.isEmpty } }) {
      let message = "this row has no output; write null if that is meant"
      throw Finding(.syntax, message, at: blank[outputs[0]].position)
    }

    func column(at place: Int) throws(Finding) -> DecisionTable.Column {
      var column: DecisionTable.Column = try self.column(headed: sheet.headings[place])
      column.allowed = allowed?[place]
      return column
    }

    var table = DecisionTable(policy: policy, dialect: .sheet(numerals))
    table.inputs = try inputs.map(column)
    table.outputs = try outputs.map(column)
    table.rows = zip(rows, names(of: rows)).map { row, name in
      DecisionTable.Row(
        name: Name(name, at: row[0].position),
        isDefault: isDefault(row),
        tests: inputs.map { row[$0] },
        results: outputs.map { row[$0] })
    }
    return table
  }

  // MARK: - Headings

  /// `name` or `name: Type`, after any arrow.
  private func column(headed heading: LocatedText) throws(Finding) -> DecisionTable.Column {
    var rest: Substring = heading.text.afterArrow ?? heading.text[...]
    let name: String = rest.takeQuotedText() ?? rest.take { $0 != ":" }.withPlainSpaces
    var column = DecisionTable.Column(name: Name(name, at: heading.position))

    rest = rest.trimmed
    if name.isEmpty {
      guard outputs.count == 1, heading.text.afterArrow != nil else {
        throw Finding(.syntax, "this column has no name", at: heading.position)
      }
    }
    guard !rest.isEmpty, rest != ":" else { return column }

    guard rest.take(":"),
      let type = SpecReader.type(String(rest), of: column.name, types: context.types)
    else {
      let message = """
        \(Spelling.cited(String(rest))) is not a type, such as Int, 0...9 or ["a", "b"]; \
        if it is part of the column's name, put quotes round the whole
        """
      throw Finding(.type, message, at: heading.position)
    }
    column.type = type
    return column
  }

  // MARK: - Rows

  /// A row that has only a number is empty, and one that has only a first cell is a remark.
  private func isRule(_ row: Sheet.Row) -> Bool {
    guard row.filledCount > 0 else { return false }
    guard row.filledCount == 1, !row[0].text.isEmpty else { return true }

    if !hasLabels || RowLabels.number(in: row[0].text) == nil {
      let message =
        "\(Spelling.cited(row[0].text)) is alone in its row, and is left out as a remark"
      context.diagnostics.add(.lossyImport, message, at: row[0].position)
    }
    return false
  }

  private func requireACellUnderEachHeading(in row: Sheet.Row) throws(Finding) {
    let headings: Sheet.Row = sheet.headings
    let stray: LocatedText? = row.indices.dropFirst(hasLabels ? 1 : 0).first { place in
      !row[place].text.isEmpty && (place >= headings.count || headings[place].text.isEmpty)
    }.map { row[$0] }

    if let stray {
      let message = """
        \(Spelling.cited(stray.text)) has no heading above it on line \(headings[0].position.line); \
        a cell with a separator in it must be quoted or escaped
        """
      throw Finding(.syntax, message, at: stray.position)
    }
    if let missing = (inputs + outputs).filter({ $0 >= row.count }).min() {
      let message = "this row ends before the column \(Spelling.cited(headings[missing].text))"
      throw Finding(.syntax, message, at: row[row.count - 1].position)
    }
  }

  /// In DMN's notation, the allowed values have a row with no number, above row 1.
  private func startsWithAllowedValues(_ rows: [Sheet.Row]) -> Bool {
    guard hasLabels, rows.count > 1 else { return false }
    return rows[0][0].text.isEmpty && RowLabels.number(in: rows[1][0].text) == 1
  }

  private func isDefault(_ row: Sheet.Row) -> Bool {
    hasLabels && RowLabels.isDefault(row[0].text)
  }

  /// Rows go by the numbers that they have, unless two have the same or one has none.
  private func names(of rows: [Sheet.Row]) -> [String] {
    let written: [Int] = rows.compactMap { hasLabels ? RowLabels.number(in: $0[0].text) : nil }
    let areNumbered: Bool = Set(written).count == rows.count { !isDefault($0) }
    var numbers: ArraySlice<Int> = areNumbered ? written[...] : ArraySlice(1...rows.count)

    return rows.map { isDefault($0) ? "default" : "row \(numbers.removeFirst())" }
  }
}
