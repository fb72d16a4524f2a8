import FSMModel

/// A line of a spec, or as much of a long one as is near a column, and where that column falls.
struct SourceExcerpt {
  private static let mostScalars: Int = 120
  /// Past this column, the start of the line is left out.
  private static let farthestColumn: Int = 100
  /// Where the column then falls in what is left.
  private static let columnAfterCut: Int = 60

  let text: String
  /// How many cells of a terminal come before the column.
  let indent: Int

  /// Fails if there is nothing to show.
  init?(of line: Substring, column: Int) {
    let skipped: Int = column > Self.farthestColumn ? column - Self.columnAfterCut : 0
    let shown = line.unicodeScalars.dropFirst(skipped).prefix(Self.mostScalars)
    guard !shown.isEmpty else { return nil }

    let before = shown.prefix(max(0, column - 1 - skipped))
    let ellipsis: String = skipped > 0 ? "…" : ""
    text = ellipsis + Self.printable(shown)
    indent = (ellipsis + Self.printable(before)).cellCount
  }

  /// A tab becomes one space, as it counts as one column.
  private static func printable(_ scalars: some Sequence<Unicode.Scalar>) -> String {
    let spaced = String.UnicodeScalarView(scalars.map { $0 == "\t" ? " " : $0 })
    return Spelling.printable(String(spaced))
  }
}

/// The lines of a run's files. A file is split once, however many findings quote it.
struct SourceLines {
  private let sources: [String: String]
  private var linesByFile: [String: [Substring]] = [:]

  init(_ sources: [String: String]) {
    self.sources = sources
  }

  mutating func excerpt(at position: SourcePosition) -> SourceExcerpt? {
    guard let line = lines(of: position.file).dropFirst(position.line - 1).first else { return nil }
    return SourceExcerpt(of: line, column: position.column)
  }

  private mutating func lines(of file: String) -> [Substring] {
    if let known = linesByFile[file] { return known }
    guard let source = sources[file] else { return [] }

    let lines: [Substring] = source.utf8
      .split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
      .map(Substring.init)
    linesByFile[file] = lines
    return lines
  }
}
