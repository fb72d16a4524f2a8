import FSMModel

extension PlantUMLReader {
  /// What matters of an arrow such as `-down[#red]->`.
  private struct ArrowShape {
    let isReversed: Bool
    /// A hidden arrow only guides the layout.
    let isHidden: Bool
  }

  private static let dashes: String = "-.–—"
  private static let directions: [String] = ["up", "down", "left", "right"]
  /// The ends of arrows that start with a bracket, as a style does.
  private static let bracketedEnds: [String] = ["[*]", "[H]", "[H*]"]

  func readArrowOrDescription(_ whole: SourceLine) throws(Finding) {
    guard !joinsNote(whole.text) else { return }

    var line: SourceLine = whole
    line.text = Creole.withoutLinks(line.text)
    var from: Statechart.End = try takeEnd(from: &line)
    if let state = from.state, line.text.take(":") {
      describe(state, with: line)
      return
    }

    let shape: ArrowShape = try Self.takeArrow(from: &line)
    var to: Statechart.End = try takeEnd(from: &line)
    guard line.text.isEmpty || line.text.take(":") else { throw line.expected("':' and a label") }
    guard !shape.isHidden else { return }
    if shape.isReversed { swap(&from, &to) }

    let label = ArrowLabel(Creole.plainText(line.text.unquoted), entities: .plantUML)
    chart.lines.append(Statechart.Line(from: from, to: to, label: label, position: line.position))
  }

  /// Takes in a description. Its lines are separate only if each looks like an action.
  func describe(_ state: Int, with line: SourceLine) {
    let text: Substring = Creole.plainText(line.text)
    let parts: [Substring] = text.split(separator: "\n").map(\.trimmed)
    let areActions: Bool = parts.allSatisfy { $0.contains("/") }
    for part in areActions ? parts : [text] {
      chart.describe(state, as: part, at: line.position)
    }
  }

  private func joinsNote(_ statement: Substring) -> Bool {
    let text: Substring = statement.cut(at: ":")?.before ?? statement
    let firstWord: Substring = text.prefix { $0 != " " }
    let lastWord: Substring = text.split(separator: " ").last ?? ""
    return notes.contains(firstWord) || notes.contains(lastWord)
  }

  // MARK: The arrow itself

  private static func takeArrow(from line: inout SourceLine) throws(Finding) -> ArrowShape {
    // A cross at the tail and a circle at the head are only ornaments.
    var text: Substring = line.text
    if text.hasPrefix("x-") { text.removeFirst() }

    let isReversed: Bool = text.take("<")
    let shaft: Substring = takeShaft(from: &text, isReversed: isReversed)
    let isArrow: Bool = text.take("→") || (!shaft.isEmpty && (isReversed || text.take(">")))
    guard isArrow else { throw line.expected("an arrow or ':'") }

    if line.text.contains(">o ") { text.skip("o ") }
    line.text = text.trimmed
    return ArrowShape(isReversed: isReversed, isHidden: shaft.contains("hidden"))
  }

  /// Takes the dashes of an arrow, with the styles and directions among them.
  private static func takeShaft(from text: inout Substring, isReversed: Bool) -> Substring {
    let whole: Substring = text
    while let first = text.first {
      if dashes.contains(first) {
        text.removeFirst()
      } else if first == "[", !bracketedEnds.contains(where: { text.hasPrefix($0) }) {
        text = text.drop { $0 != "]" }.dropFirst()
      } else if text != whole, let after = afterDirection(in: text, isReversed: isReversed) {
        text = after
      } else {
        break
      }
    }
    return whole.dropLast(text.count)
  }

  /// What follows a direction, which may be shortened. If no more of the arrow follows, the word is
  /// a state's id instead.
  private static func afterDirection(in text: Substring, isReversed: Bool) -> Substring? {
    let word: Substring = text.prefix(while: \.isLetter)
    let isDirection: Bool = directions.contains { $0.hasPrefix(word.lowercased()) }
    let after: Substring = text.dropFirst(word.count)
    guard !word.isEmpty, isDirection, let next = after.first else { return nil }

    let arrowGoesOn: Bool = dashes.contains(next) || next == "[" || (next == ">" && !isReversed)
    return arrowGoesOn ? after : nil
  }

  // MARK: Its ends

  private func takeEnd(from line: inout SourceLine) throws(Finding) -> Statechart.End {
    if line.text.take("[*]") { return .terminal(in: chart.scope) }

    if line.text.hasPrefix("==") { return .state(try takeBar(from: &line)) }

    // A history with no id before it is that of the open block.
    var state: Int = chart.scope
    if !line.text.hasPrefix("[H") {
      state = try self.state(takeID(from: &line), declares: false, at: line.position)
    }
    if line.text.take("[H]") {
      state = try history(.history, of: state, at: line.position)
    } else if line.text.take("[H*]") {
      state = try history(.deepHistory, of: state, at: line.position)
    }

    try takeStereotypes(of: state, from: &line)
    let hasColour: Bool = line.text.first == "#"
    if hasColour { line.text.skip { $0 != " " && $0 != ":" } }
    return .state(state)
  }

  /// `==name==`, with two or more signs at each end.
  private func takeBar(from line: inout SourceLine) throws(Finding) -> Int {
    line.text.skip { $0 == "=" }
    let name = String(try takeID(from: &line))
    guard line.text.take(while: { $0 == "=" }).count > 1 else { throw line.expected("'=='") }

    let bar: Int = try chart.mention("==\(name)==", at: line.position)
    if chart.state(withID: name) == nil { chart.draft.states[bar].name.text = name }
    chart.bars.append(bar)
    return bar
  }

  private func history(
    _ kind: StateKind, of parent: Int, at position: SourcePosition
  ) throws(Finding) -> Int {
    let key = HistoryKey(parent: parent, kind: kind)
    if let history = histories[key] { return history }

    let name: String = kind == .history ? "H" : "H*"
    let history: Int = try chart.draft.addState(name, kind: kind, in: parent, at: position)
    histories[key] = history
    return history
  }

  /// The state with this id, where `A.B` is the state B inside A. With `declares`, one that was
  /// first mentioned elsewhere moves into the open block.
  func state(_ id: Substring, declares: Bool, at position: SourcePosition) throws(Finding) -> Int {
    let name: String = Entities.plantUML.decode(id)
    guard chart.state(withID: name) == nil, let dot = Self.lastDot(ofPath: name) else {
      return try declares ? chart.declare(name, at: position) : chart.mention(name, at: position)
    }
    guard name.count(where: { $0 == "." }) < Limits.nesting else { throw .tooDeep(at: position) }

    let parent: Int = try state(name[..<dot], declares: false, at: position)
    let childName = String(name[dot...].dropFirst())
    let namesake: Int? = chart.state(withID: childName)
    if let namesake, chart.draft.states[namesake].parent == parent { return namesake }

    // Where a state elsewhere has the short id, this one goes by its whole path.
    let child: Int = try chart.mention(namesake == nil ? childName : name, at: position)
    chart.draft.states[child].name.text = childName
    chart.draft.states[child].parent = parent
    return child
  }

  /// The last dot, if the text is names with dots between them.
  private static func lastDot(ofPath text: String) -> String.Index? {
    guard let dot = text.lastIndex(of: "."), dot != text.startIndex, text.last != "." else {
      return nil
    }
    return Spelling.dottedName(text) == text ? dot : nil
  }

  func takeID(from line: inout SourceLine) throws(Finding) -> Substring {
    if line.text.take("\"") {
      let id: Substring = line.text.take { $0 != "\"" }
      guard line.text.take("\""), !id.isEmpty else {
        throw line.error("this name is empty or has no closing quote")
      }
      return id
    }

    let id: Substring = line.text.take { $0.isLetter || $0.isNumber || "_.$".contains($0) }
    guard !id.isEmpty else { throw line.expected("a state's name") }
    return id
  }

  func takeStereotypes(of state: Int, from line: inout SourceLine) throws(Finding) {
    while line.text.take("<<") {
      let stereotype: Substring = line.text.take { $0 != ">" }
      guard line.text.take(">>") else { throw line.error("this '<<' has no '>>'") }
      chart.mark(state, as: stereotype.lowercased())
    }
  }
}
