import FSMModel

/// An arrow's label, read the way UML writes it: `event [guard] / actions`.
struct ArrowLabel {
  /// What writers put at the end of a label for what an arrow cannot show.
  static let stayMark: String = "«stay»"
  static let internalMark: String = "«internal»"
  /// The action by which UML says that a state keeps an event for later.
  static let deferMark: String = "defer"

  var triggers: [Trigger] = []
  var guardText: String?
  var isElse: Bool = false
  /// Whether the guard is free text, and must not be taken for an expression.
  var isOpaque: Bool = false
  var actions: [DraftAction] = []
  var stays: Bool = false
  var isInternal: Bool = false
  /// Set for `a/b` with no spaces, which may be an event and its action, or just words.
  var isDoubtful: Bool = false

  /// Words after the guard, which are neither an event nor an action.
  var remark: String?

  /// Whether it is `event / defer`.
  var defers: Bool {
    guard actions.count == 1, case .output(let name) = actions[0] else { return false }
    return name.lowercased() == Self.deferMark && !triggers.isEmpty
  }

  var isEmpty: Bool { triggers.isEmpty && guardText == nil && !isElse && actions.isEmpty }
}

extension ArrowLabel {
  /// `raw` has its line breaks as newlines, and its entities still escaped.
  init(_ raw: Substring, entities: Entities) {
    self.init()

    // The parts come off the end, one after another.
    var text: Substring = raw.trimmed
    takeMark(from: &text)
    takeActions(from: &text, entities: entities)
    takeGuard(from: &text, entities: entities)
    triggers = Self.triggers(in: text, entities: entities)
  }

  /// Statements, or names of outputs with commas between them.
  static func actions(in raw: Substring, entities: Entities) -> [DraftAction] {
    // What is written for reading back has commas between its actions, and escapes any within them.
    let parts: [String] = raw.splitOutsideBrackets(at: ",").map { entities.decode($0) }
    let statements: [String] = parts.flatMap { part in
      Script.isClause(part) ? [part] : Script.statements(in: part)
    }
    return statements.map { $0.isDottedWord ? .output($0) : .script($0) }
  }

  private mutating func takeMark(from text: inout Substring) {
    if let rest = text.before(suffix: Self.stayMark) {
      stays = true
      text = rest.trimmed
    } else if let rest = text.before(suffix: Self.internalMark) {
      isInternal = true
      text = rest.trimmed
    }
  }

  private mutating func takeActions(from text: inout Substring, entities: Entities) {
    let halves: [Substring] = text.splitOutsideBrackets(at: "/", maxSplits: 1)
    guard halves.count == 2 else { return }

    let looksLikeUML: Bool = text.contains { "[(=;".contains($0) } || text.contains("/ ")
    if !looksLikeUML {
      // In "POST /orders" the slash starts a path, and a slash alone is a symbol.
      if text.contains(" /") || text == "/" { return }
      isDoubtful = !halves[0].isEmpty
    }
    actions = Self.actions(in: halves[1], entities: entities)
    text = halves[0]
  }

  private mutating func takeGuard(from text: inout Substring, entities: Entities) {
    guard let (before, inside, after) = Self.brackets(in: text) else { return }

    // The event may come after its guard. If it came before, more words are only a remark.
    text = before.isEmpty ? after : before
    if !before.isEmpty { remark = after.nonEmpty.map { entities.decode(Self.oneLine($0)) } }

    var condition: Substring = inside
    isElse = condition.lowercased() == "else" || condition.take("else,")
    isOpaque = condition.take("maybe ")

    let isOnlyElse: Bool = isElse && condition.lowercased() == "else"
    if !condition.isEmpty, !isOnlyElse {
      guardText = entities.decode(Self.oneLine(condition))
    }
  }

  /// The text before, in and after the brackets of a guard. In the middle of a label, only those
  /// that stand apart are one, so that `items[0] changed` is an event.
  private static func brackets(in text: Substring) -> (Substring, Substring, Substring)? {
    let halves: [Substring] = text.splitOutsideBrackets(at: "[", maxSplits: 1)
    guard halves.count == 2 else { return nil }
    if text.last == "]" { return (halves[0], halves[1].dropLast().trimmed, "") }

    let rest: [Substring] = halves[1].splitOutsideBrackets(at: "]", maxSplits: 1)
    let standsApart: Bool =
      halves[0].isEmpty || text.dropFirst(halves[0].count).first?.isWhitespace == true
    return rest.count == 2 && standsApart ? (halves[0], rest[0], rest[1]) : nil
  }

  /// Commas separate events if all that stands between them are names. Otherwise they are part of
  /// a sentence, which is one event.
  private static func triggers(in text: Substring, entities: Entities) -> [Trigger] {
    let pieces: [Substring] = text.split(separator: ",").map(\.trimmed)
    let isList: Bool = !pieces.isEmpty && pieces.allSatisfy(\.isDottedWord)
    let events: [Substring] = (isList ? pieces : [text]).filter { !$0.isEmpty }
    return events.map { trigger(oneLine($0), entities: entities) }.distinct
  }

  private static func trigger(_ text: String, entities: Entities) -> Trigger {
    if text == "auto" { return .auto }
    if text == "*" { return .anyEvent }
    if let family = text.before(suffix: ".*")?.nonEmpty { return .family(entities.decode(family)) }

    let name: Substring = text.before(suffix: "()")?.nonEmpty ?? text[...]
    return .event(entities.decode(name))
  }

  private static func oneLine(_ text: Substring) -> String {
    text.split(whereSeparator: \.isWhitespace).joined(separator: " ")
  }
}
