extension ScenarioText {
  /// One line of a failure's table.
  package struct Row: Sendable {
    package var event: String
    package var result: String
    package var remark: String

    package init(_ event: String, _ result: String = "", remark: String = "") {
      self.event = event
      self.result = result
      self.remark = remark
    }
  }

  /// A table with more rows than this shows only its ends.
  private static let longestTable: Int = 40
  private static let rowsAtEachEnd: Int = 15
  /// A longer cell sticks out, rather than pushing its whole column aside.
  private static let widestColumn: Int = 40
  private static let gapBeforeResult: String = "  "
  private static let gapBeforeRemark: String = "    "
  /// What starts the line of the step that went wrong, in any finding's detail.
  package static let failureMark: String = "✗ "

  /// The start, then a row for each event, with a mark on the last line. Repeats are folded,
  /// and the middle of a path that is still long is left out.
  package static func table(start: Row, _ all: [Row]) -> [String] {
    let rows: [Row] = abridged(folded(all))
    let eventWidth: Int = width(of: rows.map(\.event))
    let resultWidth: Int = width(of: rows.map(\.result))

    var lines: [String] = [joined(start.result, gap: gapBeforeRemark, start.remark)]
    for row in rows {
      let rest: String = joined(row.result, paddedTo: resultWidth, gap: gapBeforeRemark, row.remark)
      lines.append(joined(row.event, paddedTo: eventWidth, gap: gapBeforeResult, rest))
    }

    let last: String = lines.removeLast()
    return lines.map { indentation + $0 } + [failureMark + last]
  }

  private static func abridged(_ rows: [Row]) -> [Row] {
    guard rows.count > longestTable else { return rows }

    let omission = Row("… \(rows.count - 2 * rowsAtEachEnd) more")
    return rows.prefix(rowsAtEachEnd) + [omission] + rows.suffix(rowsAtEachEnd)
  }

  private static func width(of column: [String]) -> Int {
    min(widestColumn, column.map(\.count).max() ?? 0)
  }

  /// A cell and what follows it. With nothing to follow, there is no padding either.
  private static func joined(
    _ cell: String, paddedTo width: Int = 0, gap: String, _ rest: String
  ) -> String {
    guard !rest.isEmpty else { return cell }

    let padding = String(repeating: " ", count: max(0, width - cell.count))
    return cell + padding + gap + rest
  }
}
