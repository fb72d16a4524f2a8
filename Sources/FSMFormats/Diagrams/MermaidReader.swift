import FSMModel

/// Reads Mermaid's state diagrams.
final class MermaidReader {
  private static let styling: Set<String> = [
    "direction", "classdef", "class", "style", "hide", "scale", "acctitle", "click", "title",
    "linkstyle",
  ]

  private let chart: Statechart
  private var rest: ArraySlice<SourceLine>
  /// The state that a `{` on a line of its own opens.
  private var lastDeclared: Int?

  private init(_ chart: Statechart, lines: ArraySlice<SourceLine>) {
    (self.chart, rest) = (chart, lines)
  }

  static func candidate(_ lines: [SourceLine], heading: String?, _ context: ImportContext) throws
    -> Candidate
  {
    var rest: ArraySlice<SourceLine> = lines.drop(while: \.text.isEmpty)
    var title: String?
    if rest.first?.text == "---" {
      let matter: ArraySlice<SourceLine> = rest.dropFirst().prefix { $0.text != "---" }
      title = matter.first { $0.text.hasPrefix("title:") }.map {
        Entities.mermaid.decode($0.text.dropFirst(6).trimmed.unquoted)
      }
      rest = rest.dropFirst(matter.count + 2)
    }
    var isInDirective = false
    let start: ArraySlice<SourceLine> = rest.drop { line in
      defer {
        isInDirective = (isInDirective || line.text.hasPrefix("%%{")) && !line.text.contains("}%%")
      }
      return isInDirective || line.text.isEmpty || line.text.hasPrefix("%%")
    }
    guard let header = start.first else {
      throw Finding(.syntax, "this Mermaid diagram is empty", at: lines.first?.position)
    }
    guard header.text.lowercased().hasPrefix("statediagram") else {
      let kind: String =
        ["graph", "flowchart"].contains(header.firstWord)
        ? "a flowchart" : Spelling.cited(String(header.text.prefix { $0 != " " }))
      throw header.error(
        "this is \(kind), not a state diagram; a Mermaid state diagram starts with 'stateDiagram-v2'",
        .unsupported)
    }
    let name: String = title.flatMap { $0.isEmpty ? nil : $0 } ?? context.stem
    return Candidate(name: name, aliases: heading.map { [$0] } ?? []) {
      let chart = Statechart(name: name, at: header.position, entities: .mermaid, context)
      let after = SourceLine(
        text: header.text.drop { $0 != " " && $0 != ";" }.drop { $0 == " " || $0 == ";" },
        position: header.position)
      return try MermaidReader(chart, lines: [after] + start.dropFirst()).read()
    }
  }

  private func read() throws -> MachineSpec {
    while var line = rest.popFirst(), !chart.draft.context.diagnostics.isFull {
      if line.text.take("%% fsm:") {
        chart.draft.annotations.append((String(line.text), line.position))
        continue
      }
      // What Mermaid itself could not draw is written in a comment of this kind.
      _ = line.text.take("%% fsmcheck:")
      line.text = line.text.cut(at: "%%")?.before ?? line.text
      do { while !line.text.isEmpty { try statement(&line) } } catch let finding as Finding
        where finding.code != .tooLarge
      { chart.draft.context.diagnostics.add(finding) }
    }
    return try chart.finish()
  }

  /// Reads one statement off the front of the line.
  private func statement(_ line: inout SourceLine) throws {
    let isKeyword: Bool = !line.text.drop { $0 != " " }.drop { $0 == " " }.hasPrefix("-->")
    if line.text.take(";") { return }
    if line.text.take("}") { return try chart.close(at: line.position) }
    if line.text.take("{") {
      guard let state = lastDeclared else { throw line.error("this '{' follows no state") }
      return try chart.open(state, at: line.position)
    }
    if line.text.allSatisfy({ $0 == "-" }), line.text.count >= 2 {
      line.text = ""
      return try chart.divide(at: line.position)
    }
    switch isKeyword ? line.firstWord : "" {
    case _ where line.text.hasPrefix("#"),
      _ where isKeyword && Self.styling.contains(line.firstWord):
      break
    case "accdescr":
      if line.text.contains("{"), !line.text.contains("}") {
        try skip(until: { $0.contains("}") }, from: line)
      }
    case "note":
      if !line.text.contains(":"), !line.text.contains("\"") {
        try skip(until: { $0.lowercased() == "end note" }, from: line)
      }
    case "state" where line.text.dropFirst(5).first == " ": return try declaration(&line)
    default: return try arrowOrDescription(&line)
    }
    line.text = ""
  }

  private func skip(until isEnd: (Substring) -> Bool, from start: SourceLine) throws {
    guard rest.skip(through: isEnd) else {
      throw start.error("this \(start.firstWord) is never ended")
    }
  }

  private func declaration(_ line: inout SourceLine) throws {
    line.text = line.text.dropFirst(5).trimmed
    var display: Substring?
    if line.text.take("\"") {
      display = line.text.take { $0 != "\"" }
      guard line.text.take("\"") else { throw line.error("this name has no closing quote") }
      if !line.text.take("as "), !line.text.take("AS ") {
        line.text = (display ?? "").replacing(" ", with: "\u{A0}") + " " + line.text
      }
    }
    let state: Int = try chart.mention(
      identifier(&line).replacing("\u{A0}", with: " "), claims: true, at: line.position)
    chart.name(state, display ?? "")
    if line.text.take("<<") || line.text.take("[[") {
      chart.mark(state, as: line.text.take { $0 != ">" && $0 != "]" }.lowercased())
      _ = line.text.take(">>") || line.text.take("]]")
    }
    if line.text.take(":") { describe(state, &line) }
    lastDeclared = state
    guard line.text.isEmpty || "{;}".contains(line.text.first ?? ";") else {
      throw line.error("expected '{' or the end of the line after a state's id")
    }
  }

  private func arrowOrDescription(_ line: inout SourceLine) throws {
    let from: Statechart.End = try end(&line)
    guard ["-->", "→", "⟶", "—>", "–>"].contains(where: { line.text.take($0) }) else {
      guard case .state(let state) = from,
        line.text.isEmpty || ":;}".contains(line.text.first ?? ":")
      else {
        throw line.error(
          "expected '-->' or ':', but found \(line.text.isEmpty ? "the end of the line" : Spelling.cited(String(line.text)))"
        )
      }
      if line.text.take(":") { describe(state, &line) }
      return
    }
    let to: Statechart.End = try end(&line, isTarget: true)
    let label: ArrowLabel =
      line.text.take(":") ? ArrowLabel(text(&line).unquoted, entities: .mermaid) : ArrowLabel()
    guard line.text.isEmpty || ";}".contains(line.text.first ?? ";") else {
      throw line.error("expected ':' and a label, but found \(Spelling.cited(String(line.text)))")
    }
    chart.lines.append(Statechart.Line(from: from, to: to, label: label, position: line.position))
  }

  private func describe(_ state: Int, _ line: inout SourceLine) {
    chart.describe(state, text(&line), at: line.position)
  }

  /// The rest of the line, with its line breaks as newlines.
  private func text(_ line: inout SourceLine) -> Substring {
    defer { line.text = "" }
    // A last semicolon ends the statement, unless it ends an entity.
    let isEntity: Bool =
      line.text.suffix(9).lastIndex(of: "#").map {
        !Entities.mermaid.decode(line.text[$0...]).hasPrefix("#") || line.text.hasSuffix("#35;")
      } ?? false
    let body: Substring = line.text.hasSuffix(";") && !isEntity ? line.text.dropLast() : line.text
    return ["<br/>", "<br />", "<br>", "\\n"].reduce(body) {
      $0.contains($1) ? $0.replacing($1, with: "\n") : $0
    }
  }

  private func end(_ line: inout SourceLine, isTarget: Bool = false) throws -> Statechart.End {
    guard line.text.take("[*]") else {
      let id: String = try identifier(&line)
      let isListed: Bool = line.text.isEmpty && !isTarget
      return .state(
        try chart.mention(id, claims: isListed || !chart.isAnchored(id), at: line.position))
    }
    skipClass(&line)
    return .terminal(chart.scope)
  }

  private func identifier(_ line: inout SourceLine) throws -> String {
    let id: Substring = line.text.take { !" :-{};<[→⟶—–".contains($0) }
    guard !id.isEmpty else {
      throw line.error(
        "expected a state's id, but found \(line.text.isEmpty ? "the end of the line" : Spelling.cited(String(line.text)))"
      )
    }
    skipClass(&line)
    return String(id.unquoted)
  }

  private func skipClass(_ line: inout SourceLine) {
    if line.text.take(":::") { _ = line.text.take { $0.isLetter || $0.isNumber || $0 == "_" } }
  }
}
