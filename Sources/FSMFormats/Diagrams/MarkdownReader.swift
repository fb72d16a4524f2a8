import FSMModel

/// Finds the state diagrams among a Markdown file's fenced blocks, and its decision tables.
enum MarkdownReader {
  /// The line that opens a block.
  private struct Fence {
    private static let fewestMarks: Int = 3

    let line: SourceLine
    /// In lower case.
    let language: String
    private let marks: Substring
    /// How many block quotes it is inside.
    private let quoteDepth: Int

    init?(_ line: SourceLine) {
      let text: Substring = line.text.drop(while: isQuoting)
      guard let mark = text.first, "`~:".contains(mark) else { return nil }

      marks = text.prefix { $0 == mark }
      guard marks.count >= Self.fewestMarks else { return nil }

      let info: Substring = text.dropFirst(marks.count)
      language = info.drop { " {.".contains($0) }.prefix(while: \.isLetter).lowercased()
      // Colons also open containers that are not code, and more backticks close code in a sentence.
      if mark == ":", language != "mermaid" { return nil }
      if mark == "`", info.contains("`") { return nil }

      self.line = line
      quoteDepth = line.text.prefix(while: isQuoting).count { $0 == ">" }
    }

    /// Takes the lines of the block, and the fence that closes it.
    func takeBody(from rest: inout ArraySlice<SourceLine>) -> [SourceLine] {
      var body: [SourceLine] = []
      while var line = rest.popFirst() {
        for _ in 0..<quoteDepth {
          line.text.skip(">")
        }
        if line.text.starts(with: marks), line.text.allSatisfy({ $0 == marks.first }) { break }
        body.append(line)
      }
      return body
    }
  }

  /// Blocks with other kinds of diagram are passed over, unless there is nothing else.
  static func contents(
    of lines: [SourceLine], _ context: ImportContext
  ) throws(Finding) -> ImportContext.Contents {
    var found = ImportContext.Contents()
    var sheets: [(sheet: Sheet, heading: String?)] = []
    var firstRefusal: Finding?
    var heading: String?
    var isInComment = false

    var rest: ArraySlice<SourceLine> = lines[...]
    while let line = rest.popFirst() {
      heading = Self.heading(on: line, before: rest.first) ?? heading
      isInComment = (isInComment || line.text.hasPrefix("<!--")) && !line.text.contains("-->")

      // A diagram in a comment counts, as documents hide the source of a picture there.
      if let fence = Fence(line) {
        let body: [SourceLine] = fence.takeBody(from: &rest)
        do {
          found.machines += try candidates(in: body, after: fence, heading: heading, context)
        } catch {
          firstRefusal = firstRefusal ?? error
        }
      } else if !isInComment, let sheet = MarkdownTable.sheet(headedBy: line, taking: &rest) {
        sheets.append((sheet, heading))
      }
    }

    // Documents have tables of other kinds too. The more else there is, the plainer one must be.
    let hasDiagram: Bool = !found.machines.isEmpty
    let hasMarked: Bool = sheets.contains(where: \.sheet.isMarked)
    found.tables = sheets.map { sheet, heading in
      let name: String? = heading.flatMap { MarkdownTable.text(of: $0[...]).nonEmpty }
      var table = TableCandidate(sheet, name: name, context)
      table.isReadUnasked = hasDiagram ? sheet.isFullyMarked : sheet.isMarked || !hasMarked
      return table
    }

    if hasDiagram || hasMarked || (!sheets.isEmpty && firstRefusal == nil) { return found }
    let message = """
      this file has no decision table, and no fenced ```mermaid or ```plantuml block with a state \
      diagram
      """
    throw firstRefusal ?? Finding(.unsupported, message, at: context.startOfFile)
  }

  private static func candidates(
    in body: [SourceLine], after fence: Fence, heading: String?, _ context: ImportContext
  ) throws(Finding) -> [Candidate] {
    switch fence.language {
    case "mermaid":
      // An empty block has no line of its own to be refused at.
      let lines: [SourceLine] = body.isEmpty ? [fence.line] : body
      return [try MermaidReader.candidate(in: lines, heading: heading, context)]
    case "plantuml", "puml":
      // PlantUML does not say which kind of diagram it draws.
      let hasStates: Bool = body.contains { $0.text.contains("[*]") || $0.firstWord == "state" }
      guard hasStates else { return [] }
      return try PlantUMLReader.candidates(in: body, heading: heading, context)
    default:
      return []
    }
  }

  /// `# Title`, or a title with a line of `=` under it.
  private static func heading(on line: SourceLine, before next: SourceLine?) -> String? {
    let isUnderlined: Bool = next?.text.nonEmpty?.allSatisfy { $0 == "=" } == true
    if isUnderlined, !line.text.isEmpty { return String(line.text) }

    let text: Substring = line.text.drop(while: isQuoting)
    let title: Substring = text.drop { $0 == "#" }
    guard text.hasPrefix("#"), title.first == " " else { return nil }
    // Any hashes that close it have a space before them.
    let words: [Substring] = title.split(separator: " ", omittingEmptySubsequences: false)
    let isClosed: Bool = words.last?.allSatisfy { $0 == "#" } == true
    return String(words.dropLast(isClosed ? 1 : 0).joined(separator: " ").trimmed)
  }

  private static func isQuoting(_ character: Character) -> Bool {
    character == ">" || character == " "
  }
}
