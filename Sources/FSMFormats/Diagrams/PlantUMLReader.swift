import FSMModel

/// Reads PlantUML's state diagrams. The preprocessor is not run, and nothing is included.
final class PlantUMLReader {
  private static let styling: Set<String> = [
    "hide", "show", "scale", "left", "top", "center", "right", "allow_mixing", "allowmixing",
    "mainframe", "url", "set",
    "skin", "skinparam",
    "title", "header", "footer", "caption", "legend", "note", "floating", "sprite", "remove",
    "newpage", "json",
  ]
  private static let otherDiagrams: Set<String> = [
    "participant", "actor", "class", "interface", "usecase", "component", "entity", "start",
    "activate", "if", "object",
  ]

  let chart: Statechart
  private var rest: ArraySlice<SourceLine>
  private var lastDeclared: Int?
  var histories: [[Int]: Int] = [:]
  /// The ids of notes, whose lines to states are not transitions.
  var notes: Set<Substring> = []

  private init(_ chart: Statechart, lines: ArraySlice<SourceLine>) {
    (self.chart, rest) = (chart, lines)
  }

  static func candidates(in lines: [SourceLine], heading: String?, _ context: ImportContext) throws
    -> [Candidate]
  {
    let starts: [Int] = lines.indices.filter { lines[$0].text.lowercased().hasPrefix("@start") }
    let blocks: [(head: SourceLine?, body: ArraySlice<SourceLine>)] =
      starts.isEmpty
      ? [(nil, lines[...])]
      : try starts.map { start in
        guard lines[start].text.lowercased().hasPrefix("@startuml") else {
          throw lines[start].error(
            "this is not a state diagram, which starts with @startuml", .unsupported)
        }
        guard
          let end = lines[start...].firstIndex(where: { $0.text.lowercased().hasPrefix("@enduml") })
        else {
          throw lines[start].error("this @startuml has no @enduml")
        }
        return (lines[start], lines[start + 1..<end])
      }
    return blocks.map { head, body in
      var given: Substring = head?.text.dropFirst(9).trimmed ?? ""
      if given.take("(id=") { given = given.dropLast() }
      let title: Substring? = body.first { $0.firstWord == "title" }?.text.dropFirst(5).trimmed
      let name: String = given.isEmpty ? context.stem : Entities.plantUML.decode(given.unquoted)
      return Candidate(name: name, aliases: [heading, title.map(String.init)].compactMap { $0 }) {
        try PlantUMLReader(
          Statechart(
            name: name, at: head?.position ?? body.first?.position ?? context.position(line: 1),
            entities: .plantUML,
            context), lines: body
        ).read()
      }
    }
  }

  private func read() throws -> MachineSpec {
    while var line = rest.popFirst(), !chart.draft.context.diagnostics.isFull {
      while line.text.hasSuffix("\\"), let next = rest.popFirst() {
        line.text = line.text.dropLast() + next.text
      }
      if rest.first?.text == "{", !line.text.hasPrefix("'") {
        (line.text, rest) = (line.text + " {", rest.dropFirst())
      }
      if line.text.take("' fsm:") {
        chart.draft.annotations.append((String(line.text), line.position))
        continue
      }
      while let (before, after) = line.text.hasPrefix("'") ? nil : line.text.cut(at: "/'") {
        var tail: Substring? = after.cut(at: "'/")?.after
        while tail == nil, let next = rest.popFirst() { tail = next.text.cut(at: "'/")?.after }
        guard let tail else { throw line.error("this comment is never closed") }
        line.text = (before + " " + tail).trimmed
      }
      do { try statement(&line) } catch let finding as Finding where finding.code == .syntax {
        chart.draft.context.diagnostics.add(finding)
      }
    }
    return try chart.finish()
  }

  private func statement(_ line: inout SourceLine) throws {
    let word: String = line.firstWord
    let second: Character? = line.text.drop { $0 != " " }.drop { $0 == " " }.first
    let isKeyword: Bool =
      second != "-" && second != ":"
      && (second != "<" || line.text.contains("<<") || word == "title")
      && line.text.dropFirst(word.count).first != ":"
    if line.text.isEmpty || line.text.hasPrefix("'") { return }
    if line.text == "}" { return try chart.close(at: line.position) }
    if line.text == "{", let state = lastDeclared {
      return try chart.open(state, at: line.position)
    }
    if line.text.count >= 2,
      line.text.allSatisfy({ $0 == "-" }) || line.text.allSatisfy({ $0 == "|" })
    {
      return try chart.divide(at: line.position)
    }
    if word.hasPrefix("!") { return try directive(word, line) }
    if word == "<style>" { return try skip(from: line) { $0.contains("</style>") } }
    if isKeyword, Self.otherDiagrams.contains(word) {
      throw line.error(
        "\(Spelling.cited(word)) belongs to another kind of diagram; this is not a state diagram",
        .unsupported)
    }
    if isKeyword, Self.styling.contains(word) { return try skipStyling(word, line) }
    try isKeyword && (word == "state" || word == "frame")
      ? declaration(&line) : arrowOrDescription(&line)
  }

  private func directive(_ word: String, _ line: SourceLine) throws {
    if ["!if", "!ifdef", "!ifndef", "!while", "!foreach"].contains(where: {
      word == $0 || word.hasPrefix($0 + "(")
    }) {
      throw line.error(
        "\(Spelling.cited(word)) decides which lines count, and the preprocessor is never run",
        .unsupported)
    }
    if ["!procedure", "!function", "!definelong", "!unquoted"].contains(word),
      !line.text.contains("!return")
    {
      try skip(from: line) { $0.hasPrefix("!end") && !$0.hasPrefix("!endif") }
    }
    guard word.hasPrefix("!include") || word.hasPrefix("!define") || word == "!import" else {
      return
    }
    chart.draft.warn(
      "\(Spelling.cited(String(line.text))) is not followed; any states or arrows that it would add are missing",
      at: line.position)
  }

  private func skipStyling(_ word: String, _ line: SourceLine) throws {
    let words: [Substring] = line.text.split(separator: " ")
    if word == "note", let place = words.lastIndex(of: "as"), place + 1 < words.count {
      notes.insert(words[place + 1])
    }
    let isEnd: (Substring) -> Bool = {
      ["endnote", "endlegend", "endtitle", "endheader", "endfooter"].contains(
        $0.lowercased().replacing(" ", with: ""))
    }
    if line.text.hasSuffix("{") {
      var depth = 1
      try skip(from: line) { text in
        depth += text.count { $0 == "{" } - text.count { $0 == "}" }
        return depth <= 0
      }
    } else if word == "legend"
      || word == "note" && !line.text.contains(":") && !line.text.contains("\"")
      || ["title", "header", "footer"].contains(words[words.count - 1].lowercased())
        && words.count <= 2
    {
      try skip(from: line, until: isEnd)
    }
  }

  private func skip(from start: SourceLine, until isEnd: (Substring) -> Bool) throws {
    guard rest.skip(through: isEnd) else { throw start.error("this block is never ended") }
  }

  private func declaration(_ line: inout SourceLine) throws {
    line.text = line.text.dropFirst(5).trimmed
    let isQuoted: Bool = line.text.first == "\""
    var (id, display): (Substring, Substring) = (try identifier(&line), "")
    if line.text.take("as ") {
      let other: Substring = try identifier(&line)
      (id, display) = isQuoted ? (other, id) : (id, other)
    }
    let state: Int = try self.state(id, claims: true, at: line.position)
    chart.name(state, display)
    lastDeclared = state
    try decorations(&line, of: state)
    // Colours may be written in many ways, and some have a colon in them.
    while let first = line.text.first, first != ":", first != "{" {
      let hasInnerColon: Bool = first == "#" && line.text.prefix { $0 != " " }.last != ":"
      _ = line.text.take { $0 != " " && $0 != "{" && ($0 != ":" || hasInnerColon) }
      try decorations(&line, of: state)
    }
    if line.text.take(":") { return describe(state, line) }
    guard line.text.take("{") else { return }
    try chart.open(state, at: line.position)
    if line.text.last == "}" {
      rest =
        [
          SourceLine(text: line.text.dropLast().trimmed, position: line.position),
          SourceLine(text: "}", position: line.position),
        ] + rest
    } else if !line.text.isEmpty {
      rest = [line] + rest
    }
  }

  func decorations(_ line: inout SourceLine, of state: Int?) throws {
    while line.text.take("<<") {
      let stereotype: String = line.text.take { $0 != ">" }.lowercased()
      guard line.text.take(">>") else { throw line.error("this '<<' has no '>>'") }
      if let state { chart.mark(state, as: stereotype) }
    }
  }
}
