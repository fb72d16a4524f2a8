import FSMModel

/// Reads Mermaid's state diagrams.
final class MermaidReader {
  /// Starts a comment that is a line of a machine block.
  static let annotationMark: String = "%% fsm:"
  /// Starts a comment that is a statement which Mermaid itself could not draw.
  static let hiddenMark: String = "%% fsmcheck:"

  /// The keywords of statements that only say how the diagram looks.
  private static let styling: Set<String> = [
    "acctitle", "class", "classdef", "click", "direction", "hide", "linkstyle", "scale", "style",
    "title",
  ]
  /// The arrow, and what word processors make of it.
  private static let arrows: [String] = ["-->", "→", "⟶", "—>", "–>"]
  private static let endsOfID: String = " :-{};<[→⟶—–"
  private static let lineBreaks: [String] = ["<br/>", "<br />", "<br>", "\\n"]
  /// Stands for a space while a name in quotes is read as an id. No line has one of its own.
  private static let noBreakSpace: String = "\u{A0}"

  private let chart: Statechart
  private var rest: ArraySlice<SourceLine>
  /// The state that a `{` opens, even on a line of its own.
  private var lastDeclared: Int?

  init(_ chart: Statechart, lines: ArraySlice<SourceLine>) {
    self.chart = chart
    self.rest = lines
  }

  func read() throws(Finding) -> MachineSpec {
    let diagnostics: Diagnostics = chart.draft.context.diagnostics
    while let line = rest.popFirst(), !diagnostics.isFull {
      do {
        try readLine(line)
      } catch {
        guard error.code != .tooLarge else { throw error }
        diagnostics.add(error)
      }
    }
    return try chart.finish()
  }

  private func readLine(_ whole: SourceLine) throws(Finding) {
    var line: SourceLine = whole
    if line.text.take(Self.annotationMark) {
      chart.draft.annotations.append(LocatedText(line.text, at: line.position))
      return
    }

    line.text.skip(Self.hiddenMark)
    line.text = line.text.cut(at: "%%")?.before ?? line.text
    while !line.text.isEmpty {
      try takeStatement(from: &line)
    }
  }

  // MARK: Statements

  private func takeStatement(from line: inout SourceLine) throws(Finding) {
    if line.text.take(";") { return }

    if line.text.take("}") {
      try chart.closeBlock(at: line.position)
    } else if line.text.take("{") {
      guard let state = lastDeclared else { throw line.error("this '{' follows no state") }
      try chart.openBlock(of: state, at: line.position)
    } else if line.text.hasPrefix("--"), line.text.allSatisfy({ $0 == "-" }) {
      line.text = ""
      try chart.startRegion(at: line.position)
    } else if line.text.hasPrefix("#") {
      line.text = ""
    } else if Self.startsWithID(line) {
      try takeArrowOrDescription(from: &line)
    } else {
      try takeStatement(startingWith: line.firstWord, from: &line)
    }
  }

  /// Alone, or before an arrow or a colon, even a keyword is a state's id.
  private static func startsWithID(_ line: SourceLine) -> Bool {
    let word: String = line.firstWord
    guard word != "acctitle", word != "accdescr" else { return false }

    let rest: Substring = line.text.dropFirst(word.count).trimmed
    return rest.isEmpty || rest.first == ":" || arrows.contains { rest.hasPrefix($0) }
  }

  private func takeStatement(
    startingWith word: String, from line: inout SourceLine
  ) throws(Finding) {
    switch word {
    case "state" where line.text.dropFirst("state".count).first == " ":
      try takeDeclaration(from: &line)
    case "note":
      if !line.text.contains(":"), !line.text.contains("\"") {
        try skipBlock(openedBy: line) { $0.lowercased() == "end note" }
      }
      line.text = ""
    case "accdescr":
      if line.text.contains("{"), !line.text.contains("}") {
        try skipBlock(openedBy: line) { $0.contains("}") }
      }
      line.text = ""
    case _ where Self.styling.contains(word):
      _ = takeText(from: &line)
    default:
      try takeArrowOrDescription(from: &line)
    }
  }

  private func skipBlock(
    openedBy line: SourceLine, through isEnd: (Substring) -> Bool
  ) throws(Finding) {
    guard rest.skip(through: isEnd) else {
      throw line.error("this \(line.firstWord) is never ended")
    }
  }

  /// `state "Name" as id <<stereotype>> : description`, of which only a name or an id is needed.
  private func takeDeclaration(from line: inout SourceLine) throws(Finding) {
    line.text = line.text.dropFirst("state".count).trimmed
    let displayed: Substring? = try takeDisplayName(from: &line)
    let id: String = try takeID(from: &line).replacing(Self.noBreakSpace, with: " ")

    let state: Int = try chart.declare(id, at: line.position)
    lastDeclared = state
    if let displayed { chart.offerName(displayed, to: state) }

    if line.text.take(anyOf: ["<<", "[["]) {
      let stereotype: Substring = line.text.take { $0 != ">" && $0 != "]" }
      line.text.skip(">>", "]]")
      chart.mark(state, as: stereotype.lowercased())
    }
    takeDescription(of: state, from: &line)

    guard line.isAtEnd(orAnyOf: "{;}") else {
      throw line.expected("'{' or the end of the line after a state's id")
    }
  }

  /// Takes `"Name" as`. A name with no `as` is also the id, so it is put back as one word.
  private func takeDisplayName(from line: inout SourceLine) throws(Finding) -> Substring? {
    guard line.text.take("\"") else { return nil }
    let name: Substring = line.text.take { $0 != "\"" }
    guard line.text.take("\"") else { throw line.error("this name has no closing quote") }

    if !line.text.take(anyOf: ["as ", "AS "]) {
      line.text = name.replacing(" ", with: Self.noBreakSpace) + " " + line.text
    }
    return name
  }

  private func takeArrowOrDescription(from line: inout SourceLine) throws(Finding) {
    let from: Statechart.End = try takeEnd(from: &line, isTarget: false)
    guard line.text.take(anyOf: Self.arrows) else {
      guard let state = from.state, line.isAtEnd(orAnyOf: ":;}") else {
        throw line.expected("'-->' or ':'")
      }
      takeDescription(of: state, from: &line)
      return
    }

    let to: Statechart.End = try takeEnd(from: &line, isTarget: true)
    var arrow = Statechart.Line(from: from, to: to, position: line.position)
    if line.text.take(":") {
      arrow.label = ArrowLabel(takeText(from: &line).unquoted, entities: .mermaid)
    }
    guard line.isAtEnd(orAnyOf: ";}") else { throw line.expected("':' and a label") }
    chart.lines.append(arrow)
  }

  // MARK: Parts of statements

  private func takeDescription(of state: Int, from line: inout SourceLine) {
    guard line.text.take(":") else { return }
    chart.describe(state, as: takeText(from: &line), at: line.position)
  }

  /// Takes the rest of the statement, and returns it with its line breaks as newlines.
  private func takeText(from line: inout SourceLine) -> Substring {
    var text: Substring = line.text
    line.text = ""

    // Semicolons also separate actions and end entities, but one before an arrow ends the
    // statement.
    if let arrow = text.firstRange(of: "-->"),
      let end = text[..<arrow.lowerBound].lastIndex(of: ";"),
      !Self.endsWithEntity(text[...end])
    {
      line.text = text[end...]
      text = text[..<end].trimmed
    }

    // A last semicolon ends the statement, unless it ends an entity.
    if text.hasSuffix(";"), !Self.endsWithEntity(text) { text.removeLast() }
    for lineBreak in Self.lineBreaks where text.contains(lineBreak) {
      text = text.replacing(lineBreak, with: "\n")
    }
    return text
  }

  private static func endsWithEntity(_ text: Substring) -> Bool {
    guard let start = text.suffix(Entities.longestBody).lastIndex(of: "#") else { return false }
    let isEscapedHash: Bool = text.hasSuffix("#35;")
    return isEscapedHash || !Entities.mermaid.decode(text[start...]).hasPrefix("#")
  }

  private func takeEnd(
    from line: inout SourceLine, isTarget: Bool
  ) throws(Finding) -> Statechart.End {
    if line.text.take("[*]") {
      skipClass(in: &line)
      return .terminal(in: chart.scope)
    }

    let id: String = try takeID(from: &line)
    let standsAlone: Bool = line.text.isEmpty && !isTarget
    if !standsAlone, chart.isAnchored(id) {
      return .state(try chart.mention(id, at: line.position))
    }
    return .state(try chart.claim(id, at: line.position))
  }

  private func takeID(from line: inout SourceLine) throws(Finding) -> String {
    let id: Substring = line.text.take { !Self.endsOfID.contains($0) }
    guard !id.isEmpty else { throw line.expected("a state's id") }
    skipClass(in: &line)
    return String(id.unquoted)
  }

  /// Skips a style such as `:::warm`.
  private func skipClass(in line: inout SourceLine) {
    guard line.text.take(":::") else { return }
    line.text.skip { $0.isLetter || $0.isNumber || $0 == "_" }
  }
}
