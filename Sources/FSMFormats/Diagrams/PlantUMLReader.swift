import FSMModel

/// Reads PlantUML's state diagrams. The preprocessor is not run, and nothing is included.
final class PlantUMLReader {
  private static let styling: Set<String> = [
    "hide", "show", "scale", "left", "top", "center", "right", "allow_mixing", "allowmixing", "mainframe", "url", "set",
    "skin", "skinparam",
    "title", "header", "footer", "caption", "legend", "note", "floating", "sprite", "remove", "newpage", "json",
  ]
  private static let otherDiagrams: Set<String> = [
    "participant", "actor", "class", "interface", "usecase", "component", "entity", "start", "activate", "if", "object",
  ]

  private let chart: Statechart
  private var rest: ArraySlice<SourceLine>
  private var lastDeclared: Int?
  private var histories: [[Int]: Int] = [:]
  /// The ids of notes, whose lines to states are not transitions.
  private var notes: Set<Substring> = []

  private init(_ chart: Statechart, lines: ArraySlice<SourceLine>) { (self.chart, rest) = (chart, lines) }

  static func candidates(in lines: [SourceLine], heading: String?, _ context: ImportContext) throws -> [Candidate] {
    let starts: [Int] = lines.indices.filter { lines[$0].text.lowercased().hasPrefix("@start") }
    let blocks: [(head: SourceLine?, body: ArraySlice<SourceLine>)] =
      starts.isEmpty
      ? [(nil, lines[...])]
      : try starts.map { start in
        guard lines[start].text.lowercased().hasPrefix("@startuml") else {
          throw lines[start].error("this is not a state diagram, which starts with @startuml", .unsupported)
        }
        guard let end = lines[start...].firstIndex(where: { $0.text.lowercased().hasPrefix("@enduml") }) else {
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
            name: name, at: head?.position ?? body.first?.position ?? context.position(line: 1), entities: .plantUML,
            context), lines: body
        ).read()
      }
    }
  }

  private func read() throws -> MachineSpec {
    while var line = rest.popFirst(), !chart.draft.context.diagnostics.isFull {
      while line.text.hasSuffix("\\"), let next = rest.popFirst() { line.text = line.text.dropLast() + next.text }
      if rest.first?.text == "{", !line.text.hasPrefix("'") { (line.text, rest) = (line.text + " {", rest.dropFirst()) }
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
      second != "-" && second != ":" && (second != "<" || line.text.contains("<<") || word == "title")
      && line.text.dropFirst(word.count).first != ":"
    if line.text.isEmpty || line.text.hasPrefix("'") { return }
    if line.text == "}" { return try chart.close(at: line.position) }
    if line.text == "{", let state = lastDeclared { return try chart.open(state, at: line.position) }
    if line.text.count >= 2, line.text.allSatisfy({ $0 == "-" }) || line.text.allSatisfy({ $0 == "|" }) {
      return try chart.divide(at: line.position)
    }
    if word.hasPrefix("!") { return try directive(word, line) }
    if word == "<style>" { return try skip(from: line) { $0.contains("</style>") } }
    if isKeyword, Self.otherDiagrams.contains(word) {
      throw line.error(
        "\(Spelling.cited(word)) belongs to another kind of diagram; this is not a state diagram", .unsupported)
    }
    if isKeyword, Self.styling.contains(word) { return try skipStyling(word, line) }
    try isKeyword && (word == "state" || word == "frame") ? declaration(&line) : arrowOrDescription(&line)
  }

  private func directive(_ word: String, _ line: SourceLine) throws {
    if ["!if", "!ifdef", "!ifndef", "!while", "!foreach"].contains(where: { word == $0 || word.hasPrefix($0 + "(") }) {
      throw line.error(
        "\(Spelling.cited(word)) decides which lines count, and the preprocessor is never run", .unsupported)
    }
    if ["!procedure", "!function", "!definelong", "!unquoted"].contains(word), !line.text.contains("!return") {
      try skip(from: line) { $0.hasPrefix("!end") && !$0.hasPrefix("!endif") }
    }
    guard word.hasPrefix("!include") || word.hasPrefix("!define") || word == "!import" else { return }
    chart.draft.warn(
      "\(Spelling.cited(String(line.text))) is not followed; any states or arrows that it would add are missing",
      at: line.position)
  }

  private func skipStyling(_ word: String, _ line: SourceLine) throws {
    let words: [Substring] = line.text.split(separator: " ")
    if word == "note", let place = words.lastIndex(of: "as"), place + 1 < words.count { notes.insert(words[place + 1]) }
    let isEnd: (Substring) -> Bool = {
      ["endnote", "endlegend", "endtitle", "endheader", "endfooter"].contains($0.lowercased().replacing(" ", with: ""))
    }
    if line.text.hasSuffix("{") {
      var depth: Int = 1
      try skip(from: line) { text in
        depth += text.count { $0 == "{" } - text.count { $0 == "}" }
        return depth <= 0
      }
    } else if word == "legend" || word == "note" && !line.text.contains(":") && !line.text.contains("\"")
      || ["title", "header", "footer"].contains(words[words.count - 1].lowercased()) && words.count <= 2
    {
      try skip(from: line, until: isEnd)
    }
  }

  private func skip(from start: SourceLine, until isEnd: (Substring) -> Bool) throws {
    guard let end = rest.firstIndex(where: { isEnd($0.text) }) else {
      rest = []
      throw start.error("this block is never ended")
    }
    rest = rest[(end + 1)...]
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

  private func decorations(_ line: inout SourceLine, of state: Int?) throws {
    while line.text.take("<<") {
      let stereotype: String = line.text.take { $0 != ">" }.lowercased()
      guard line.text.take(">>") else { throw line.error("this '<<' has no '>>'") }
      if let state { chart.mark(state, as: stereotype) }
    }
  }

  private func arrowOrDescription(_ line: inout SourceLine) throws {
    guard !notes.contains(line.text.prefix { $0 != " " }), !notes.contains(line.text.split(separator: " ").last ?? "")
    else { return }
    var from: Statechart.End = try end(&line)
    if case .state(let state) = from, line.text.take(":") { return describe(state, line) }
    let original: Substring = line.text
    let isReversed: Bool = line.text.take("<")
    var (shaft, depth): (String, Int) = ("", 0)
    while let next = line.text.first,
      depth > 0 || "-.[–—".contains(next) && !line.text.hasPrefix("[*]") && !line.text.hasPrefix("[H")
        || !isReversed && next.isLetter && !shaft.isEmpty
        || isReversed && next.isLetter
          && ["up-", "down-", "left-", "right-", "u-", "d-", "l-", "r-"].contains(
            where: line.text.drop { $0 == "-" }.hasPrefix)
        || isReversed && next.isLetter && shaft.last?.isLetter == true
    {
      depth += next == "[" ? 1 : next == "]" ? -1 : 0
      shaft.append(line.text.removeFirst())
    }
    guard line.text.take("→") || !shaft.isEmpty && (isReversed || line.text.take(">")) else {
      throw line.error(
        "expected an arrow or ':', but found \(original.isEmpty ? "the end of the line" : Spelling.cited(String(original)))"
      )
    }
    line.text = line.text.trimmed
    var to: Statechart.End = try end(&line)
    guard line.text.isEmpty || line.text.take(":") else {
      throw line.error("expected ':' and a label, but found \(Spelling.cited(String(line.text)))")
    }
    guard !shaft.contains("hidden") else { return }
    if isReversed { swap(&from, &to) }
    chart.lines.append(
      Statechart.Line(
        from: from, to: to, label: ArrowLabel(Self.plain(line.text.unquoted), entities: .plantUML),
        position: line.position))
  }

  private func describe(_ state: Int, _ line: SourceLine) {
    let text: Substring = Self.plain(line.text)
    let parts: [Substring] = text.split(separator: "\n").map(\.trimmed)
    for part in parts.allSatisfy({ $0.contains("/") }) ? parts : [text] {
      chart.describe(state, part, at: line.position)
    }
  }

  /// The text without its markup, and with its line breaks as newlines.
  private static func plain(_ marked: Substring) -> Substring {
    let tags: [String] = ["font", "color", "b", "i", "u", "s", "size", "back", "sub", "sup"]
    var (rest, result): (Substring, Substring) = (marked, "")
    while let next = rest.popFirst() {
      if next == "<", !rest.hasPrefix("U+"),
        tags.contains(rest.drop { $0 == "/" }.prefix(while: \.isLetter).lowercased()),
        let close = rest.prefix(80).firstIndex(of: ">")
      {
        rest = rest[close...].dropFirst()
      } else if next == "\\", let code = rest.first, "nlr".contains(code) {
        result.append("\n")
        rest.removeFirst()
      } else if next == "*", rest.first == "*" {
        rest.removeFirst()
      } else {
        result.append(next)
      }
    }
    return result
  }

  private func end(_ line: inout SourceLine) throws -> Statechart.End {
    if line.text.take("[*]") { return .terminal(chart.scope) }
    var state: Int =
      line.text.hasPrefix("[H") ? chart.scope : try self.state(identifier(&line), claims: false, at: line.position)
    if let kind: StateKind = line.text.take("[H]") ? .history : line.text.take("[H*]") ? .deepHistory : nil {
      let key: [Int] = [state, kind == .history ? 0 : 1]
      if histories[key] == nil {
        histories[key] = try chart.draft.add(kind == .history ? "H" : "H*", kind: kind, in: state, at: line.position)
      }
      state = histories[key] ?? state
    }
    try decorations(&line, of: state)
    if line.text.first == "#" { _ = line.text.take { $0 != " " && $0 != ":" } }
    return .state(state)
  }

  /// `A.B` is the state B inside A.
  private func state(_ id: Substring, claims: Bool, at position: SourcePosition) throws -> Int {
    let name: String = Entities.plantUML.decode(id)
    guard chart.known(name) == nil, let dot = name.lastIndex(of: "."), let parent = chart.known(String(name[..<dot]))
    else {
      return try chart.mention(name, claims: claims, at: position)
    }
    let child: String = String(name[dot...].dropFirst())
    if let inner = chart.known(child), chart.draft.states[inner].parent == parent { return inner }
    let state: Int = try chart.mention(name, claims: false, at: position)
    if !child.isEmpty { (chart.draft.states[state].name.text, chart.draft.states[state].parent) = (child, parent) }
    return state
  }

  private func identifier(_ line: inout SourceLine) throws -> Substring {
    if line.text.take("\"") {
      let id: Substring = line.text.take { $0 != "\"" }
      guard line.text.take("\""), !id.isEmpty else { throw line.error("this name is empty or has no closing quote") }
      return id
    }
    let id: Substring = line.text.take { $0.isLetter || $0.isNumber || "_.$".contains($0) }
    guard !id.isEmpty else {
      throw line.error(
        "expected a state's name, but found \(line.text.isEmpty ? "the end of the line" : Spelling.cited(String(line.text)))"
      )
    }
    return id
  }
}
