import FSMModel

/// Reads PlantUML's state diagrams. The preprocessor is not run, and nothing is included.
final class PlantUMLReader {
  /// A state has at most one history of each kind.
  struct HistoryKey: Hashable {
    let parent: Int
    let kind: StateKind
  }

  /// Starts a comment that is a line of a machine block.
  static let annotationMark: String = "' fsm:"

  /// The keywords that show a diagram to be of classes, a sequence, an activity or the like.
  private static let otherDiagrams: Set<String> = [
    "activate", "actor", "class", "component", "entity", "if", "interface", "object",
    "participant", "start", "usecase",
  ]

  let chart: Statechart
  var rest: ArraySlice<SourceLine>
  var histories: [HistoryKey: Int] = [:]
  /// The ids of notes, whose lines to states are not transitions.
  var notes: Set<Substring> = []
  /// The state that a `{` on a line of its own opens.
  private var lastDeclared: Int?

  init(_ chart: Statechart, lines: ArraySlice<SourceLine>) {
    self.chart = chart
    self.rest = lines
  }

  func read() throws(Finding) -> MachineSpec {
    let diagnostics: Diagnostics = chart.draft.context.diagnostics
    while var line = nextLine(), !diagnostics.isFull {
      if line.text.take(Self.annotationMark) {
        chart.draft.annotations.append(LocatedText(line.text, at: line.position))
        continue
      }

      try removeBlockComments(from: &line)
      do {
        try readStatement(line)
      } catch {
        guard error.code == .syntax else { throw error }
        diagnostics.add(error)
      }
    }
    return try chart.finish()
  }

  // MARK: Lines

  /// The next line, joined to those that continue it.
  private func nextLine() -> SourceLine? {
    guard var line = rest.popFirst() else { return nil }

    while line.text.hasSuffix("\\"), let next = rest.popFirst() {
      line.text = line.text.dropLast() + next.text
    }
    if rest.first?.text == "{", !Self.isComment(line) {
      rest.removeFirst()
      line.text += " {"
    }
    return line
  }

  /// Removes each `/' … '/`, with any further lines that it runs over.
  private func removeBlockComments(from line: inout SourceLine) throws(Finding) {
    while !Self.isComment(line), let (before, comment) = line.text.cut(at: "/'") {
      var after: Substring? = comment.cut(at: "'/")?.after
      while after == nil, let next = rest.popFirst() {
        after = next.text.cut(at: "'/")?.after
      }
      guard let after else { throw line.error("this comment is never closed") }
      line.text = (before + " " + after).trimmed
    }
  }

  private static func isComment(_ line: SourceLine) -> Bool { line.text.hasPrefix("'") }

  // MARK: Statements

  private func readStatement(_ line: SourceLine) throws(Finding) {
    if line.text.isEmpty || Self.isComment(line) { return }
    let word: String = line.firstWord

    if line.text == "}" || line.text.lowercased().replacing(" ", with: "") == "endstate" {
      try chart.closeBlock(at: line.position)
    } else if line.text == "{", let state = lastDeclared {
      try chart.openBlock(of: state, at: line.position)
    } else if Self.dividesRegions(line.text) {
      try chart.startRegion(at: line.position)
    } else if word.hasPrefix("!") {
      try skipDirective(word, on: line)
    } else if word == "<style>" {
      try skipBlock(openedBy: line) { $0.contains("</style>") }
    } else if Self.isUsedAsID(word, on: line) {
      try readArrowOrDescription(line)
    } else {
      try readStatement(line, startingWith: word)
    }
  }

  private func readStatement(_ line: SourceLine, startingWith word: String) throws(Finding) {
    if Self.otherDiagrams.contains(word) {
      let message = """
        \(Spelling.cited(word)) belongs to another kind of diagram; this is not a state diagram
        """
      throw line.error(message, code: .unsupported)
    }

    if Self.isStyling(word, on: line) {
      try skipStyling(word, on: line)
    } else if word == "state" || word == "frame" {
      try readDeclaration(line, after: word)
    } else {
      try readArrowOrDescription(line)
    }
  }

  private static func dividesRegions(_ text: Substring) -> Bool {
    guard text.hasPrefix("--") || text.hasPrefix("||") else { return false }
    return text.allSatisfy { $0 == text.first }
  }

  /// Before an arrow or a colon, even a keyword is a state's id.
  private static func isUsedAsID(_ word: String, on line: SourceLine) -> Bool {
    if line.text.dropFirst(word.count).first == ":" { return true }

    switch line.afterFirstSpace.first {
    case "-", ":":
      return true
    case "<":
      // This starts a reversed arrow, unless it is a stereotype or a title's markup.
      return !line.text.contains("<<") && word != "title"
    default:
      return false
    }
  }

  // MARK: Declarations

  /// `state "Name" as id <<stereotype>> #colour`, and then a description or a block.
  private func readDeclaration(_ whole: SourceLine, after keyword: String) throws(Finding) {
    var line: SourceLine = whole
    line.text = Creole.withoutLinks(line.text.dropFirst(keyword.count)).trimmed

    let opensWithWord: Bool =
      line.text.lowercased().hasSuffix(" begin") && !line.text.contains(" : ")
    if opensWithWord { line.text = line.text.dropLast("begin".count) + "{" }

    let state: Int = try takeDeclaredState(from: &line)
    lastDeclared = state
    try takeStereotypesAndColours(of: state, from: &line)

    if line.text.take(":") {
      describe(state, with: line)
    } else if line.text.take("{") {
      try chart.openBlock(of: state, at: line.position)
      putBack(line)
    }
  }

  /// Takes `id`, `id as "Name"` or `"Name" as id`.
  private func takeDeclaredState(from line: inout SourceLine) throws(Finding) -> Int {
    let startsWithName: Bool = line.text.first == "\""
    let first: Substring = try takeID(from: &line)
    guard line.text.take(anyOf: ["as ", "AS ", "As "]) else {
      return try state(first, declares: true, at: line.position)
    }

    let second: Substring = try takeID(from: &line)
    let state: Int = try state(startsWithName ? second : first, declares: true, at: line.position)
    chart.offerName(startsWithName ? first : second, to: state)
    return state
  }

  private func takeStereotypesAndColours(
    of state: Int, from line: inout SourceLine
  ) throws(Finding) {
    try takeStereotypes(of: state, from: &line)
    while !line.isAtEnd(orAnyOf: ":{") {
      // Colours may be written in many ways, and some have a colon in them.
      let word: Substring = line.text.prefix { $0 != " " }
      let mayHoldColon: Bool = word.first == "#" && word.last != ":"
      let skipped: Substring = line.text.take {
        $0 != " " && $0 != "{" && ($0 != ":" || mayHoldColon)
      }
      if !"#$".contains(skipped.prefix(1)) {
        chart.draft.warn(.leftOut(Spelling.cited(String(skipped)), at: line.position))
      }
      try takeStereotypes(of: state, from: &line)
    }
  }

  /// Has what follows a `{` read as the next line, and a `}` at its end as the one after.
  private func putBack(_ line: SourceLine) {
    if line.text.last == "}" {
      let inside = SourceLine(text: line.text.dropLast().trimmed, position: line.position)
      let close = SourceLine(text: "}", position: line.position)
      rest = [inside, close] + rest
    } else if !line.text.isEmpty {
      rest = [line] + rest
    }
  }
}
