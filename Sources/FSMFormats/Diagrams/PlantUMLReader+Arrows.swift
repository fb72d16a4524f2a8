import FSMModel

extension PlantUMLReader {
  func arrowOrDescription(_ line: inout SourceLine) throws {
    guard !notes.contains(line.text.prefix { $0 != " " }),
      !notes.contains(line.text.split(separator: " ").last ?? "")
    else { return }
    var from: Statechart.End = try end(&line)
    if case .state(let state) = from, line.text.take(":") { return describe(state, line) }
    let original: Substring = line.text
    if line.text.hasPrefix("x-") { line.text.removeFirst() }
    let isReversed: Bool = line.text.take("<")
    let shaft: Substring = Self.takeShaft(&line.text, isReversed: isReversed)
    guard line.text.take("→") || !shaft.isEmpty && (isReversed || line.text.take(">")) else {
      throw line.error(
        "expected an arrow or ':', but found \(original.isEmpty ? "the end of the line" : Spelling.cited(String(original)))"
      )
    }
    if original.contains(">o ") { _ = line.text.take("o ") }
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

  /// Takes an arrow's line, such as `-down[#red]->` without its head, up to the state that follows it.
  private static func takeShaft(_ text: inout Substring, isReversed: Bool) -> Substring {
    let start: Substring = text
    let isDash: (Character) -> Bool = { "-.–—".contains($0) }
    while let first = text.first {
      let word: Substring = text.prefix(while: \.isLetter)
      let isDirection: Bool =
        !word.isEmpty
        && ["up", "down", "left", "right"].contains { $0.hasPrefix(word.lowercased()) }
      if isDash(first) {
        text.removeFirst()
      } else if first == "[", !text.hasPrefix("[*]"), !text.hasPrefix("[H]"),
        !text.hasPrefix("[H*]")
      {
        text = text.drop { $0 != "]" }.dropFirst()
      } else if isDirection, text != start,
        text.dropFirst(word.count).first.map({ isDash($0) || $0 == "[" || $0 == ">" && !isReversed }
        ) == true
      {
        text = text.dropFirst(word.count)
      } else {
        break
      }
    }
    return start.dropLast(text.count)
  }

  func describe(_ state: Int, _ line: SourceLine) {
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
      line.text.hasPrefix("[H")
      ? chart.scope : try self.state(identifier(&line), claims: false, at: line.position)
    if let kind: StateKind = line.text.take("[H]")
      ? .history : line.text.take("[H*]") ? .deepHistory : nil
    {
      let key: [Int] = [state, kind == .history ? 0 : 1]
      if histories[key] == nil {
        histories[key] = try chart.draft.add(
          kind == .history ? "H" : "H*", kind: kind, in: state, at: line.position)
      }
      state = histories[key] ?? state
    }
    try decorations(&line, of: state)
    if line.text.first == "#" { _ = line.text.take { $0 != " " && $0 != ":" } }
    return .state(state)
  }

  /// `A.B` is the state B inside A.
  func state(_ id: Substring, claims: Bool, at position: SourcePosition) throws -> Int {
    let name: String = Entities.plantUML.decode(id)
    guard chart.known(name) == nil, let dot = name.lastIndex(of: "."), dot != name.startIndex,
      name.last != ".",
      Spelling.dottedName(name) == name
    else {
      return try chart.mention(name, claims: claims, at: position)
    }
    guard name.count(where: { $0 == "." }) < Limits.nesting else {
      throw Finding.tooDeep(at: position)
    }
    let parent: Int = try state(name[..<dot], claims: false, at: position)
    let child = String(name[dot...].dropFirst())
    if let inner = chart.known(child), chart.draft.states[inner].parent == parent { return inner }
    let state: Int = try chart.mention(
      chart.known(child) == nil ? child : name, claims: false, at: position)
    (chart.draft.states[state].name.text, chart.draft.states[state].parent) = (child, parent)
    return state
  }

  func identifier(_ line: inout SourceLine) throws -> Substring {
    if line.text.take("\"") {
      let id: Substring = line.text.take { $0 != "\"" }
      guard line.text.take("\""), !id.isEmpty else {
        throw line.error("this name is empty or has no closing quote")
      }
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
