import FSMModel
import FSMRunner

/// A subject as a table: states against events, or rules against inputs and outcomes.
package struct Grid {
  /// One thing that a cell says.
  struct Entry {
    var text: String
    /// Only what coverage counts, and a gap, has one.
    var look: Diagram.Look?
    var key: Diagram.Key?
    var tooltip: [String] = []
    var isFaint: Bool = false

    /// Its text after the glyph of its look.
    var label: String { look.map { "\($0.glyph)\(noBreakSpace)\(text)" } ?? text }
  }

  struct Column {
    let heading: String
    /// What a cell with no entries says.
    var fallback: String = ""

    var fallbackEntries: [Entry] { fallback.isEmpty ? [] : [Entry(text: fallback, isFaint: true)] }
  }

  struct Row {
    let heading: Entry
    /// By their columns. Most of a large machine's are missing.
    var cells: [Int: [Entry]] = [:]
    var takesFallbacks: Bool = true
  }

  struct Contents {
    /// What stands above the rows' headings.
    var corner: String = ""
    var columns: [Column] = []
    var rows: [Row] = []
    /// How to read it.
    var notes: [String] = []
  }

  /// A part that is small enough to read, and has headings of its own.
  struct Block {
    let rows: [Int]
    let columns: [Int]
  }

  static let textWidth: Int = 34
  /// With more columns, a block has only those that its rows have entries in.
  static let mostColumnsShownWhole: Int = 24
  /// With more entries, there is no table.
  static let mostEntries: Int = 100_000

  private static let rowsInBlock: Int = 40
  private static let cellsAcrossBlock: Int = 170
  private static let cellsBetweenColumns: Int = 3

  let title: String
  let subtitles: [String]
  let contents: Contents

  var columns: [Column] { contents.columns }
  var rows: [Row] { contents.rows }

  /// There is none for a subject with no model.
  package init?(_ subject: SubjectResult, verdict: Verdict) {
    title = subject.title(with: verdict)
    subtitles = subject.changePhrases + [subject.coveragePhrase]

    switch subject.model {
    case .machine(let machine): contents = StateTable(machine, of: subject).contents
    case .rules(let rules): contents = RuleTable(rules, of: subject).contents
    case nil: return nil
    }
  }

  /// The looks that it uses.
  var legend: [Diagram.Look] {
    let entries: [Entry] = rows.flatMap { [$0.heading] + $0.cells.values.joined() }
    let used: Set<Diagram.Look> = Set(entries.compactMap(\.look))
    return ([Diagram.Look].ofCoverage + [.gap]).filter(used.contains)
  }

  func entries(row: Int, column: Int) -> [Entry] {
    rows[row].cells[column] ?? (rows[row].takesFallbacks ? columns[column].fallbackEntries : [])
  }

  // MARK: - Blocks

  var blocks: [Block] {
    stride(from: 0, to: rows.count, by: Self.rowsInBlock).flatMap { first in
      blocks(of: Array(rows.indices.dropFirst(first).prefix(Self.rowsInBlock)))
    }
  }

  private func blocks(of band: [Int]) -> [Block] {
    guard columns.count > Self.mostColumnsShownWhole else {
      return split(Array(columns.indices), in: band).map { Block(rows: band, columns: $0) }
    }

    let used: [Int] = Set(band.flatMap { rows[$0].cells.keys }).sorted()
    return split(used, in: band).enumerated().map { place, columns in
      let shown: [Int] = band.filter { row in
        let cells: [Int: [Entry]] = rows[row].cells
        return cells.isEmpty ? place == 0 : columns.contains { cells[$0] != nil }
      }
      return Block(rows: shown, columns: columns)
    }
  }

  /// As many columns at a time as fit across a block.
  private func split(_ all: [Int], in band: [Int]) -> [[Int]] {
    var groups: [[Int]] = [[]]
    var room: Int = Self.cellsAcrossBlock

    for column in all {
      let texts: [String] = band.flatMap { entries(row: $0, column: column) }.map(\.label)
      let widest: Int = (texts + [columns[column].heading]).map(\.count).max() ?? 0
      let width: Int = min(widest, Self.textWidth) + Self.cellsBetweenColumns

      if width > room {
        groups.append([])
        room = Self.cellsAcrossBlock
      }
      groups[groups.count - 1].append(column)
      room -= width
    }
    return groups
  }
}

extension Diagram.Look {
  static let gap: Self = .init(name: "gap", meaning: "no rule matches", tint: .purple, line: .heavy)
}
