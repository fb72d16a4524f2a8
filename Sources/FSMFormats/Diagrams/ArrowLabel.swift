import FSMModel

/// An arrow's label, read the way UML writes it: `event [guard] / actions`.
struct ArrowLabel {
  static let stayMark: String = "«stay»"
  static let internalMark: String = "«internal»"

  var triggers: [Trigger] = []
  var test: String?
  var isElse: Bool = false
  var isOpaque: Bool = false
  var deeds: [Draft.Deed] = []
  var stays: Bool = false
  /// Set for `a/b` with no spaces, which may be an event and its action, or just words.
  var isDoubtful: Bool = false
  var isInternal: Bool = false

  init() {}

  /// `raw` has its line breaks as newlines, and its entities still escaped.
  init(_ raw: Substring, entities: Entities) {
    var text: Substring = raw.trimmed
    (stays, isInternal) = (text.hasSuffix(Self.stayMark), text.hasSuffix(Self.internalMark))
    text =
      text.dropLast(stays ? Self.stayMark.count : isInternal ? Self.internalMark.count : 0).trimmed
    var halves: [Substring] = text.splitOutsideBrackets(most: 2) { $0 == "/" }
    let isProse: Bool =
      halves.count == 2 && !text.contains { "[(=;".contains($0) } && !text.contains("/ ")
    // In "POST /orders" the slash starts a path, and a slash alone is a symbol.
    if isProse, text.contains(" /") || text == "/" {
      halves = [text]
    } else {
      isDoubtful = isProse && !halves[0].isEmpty
    }
    deeds = halves.count == 2 ? Self.deeds(halves[1], entities: entities) : []
    var head: Substring = halves[0]
    if head.last == "]", case let parts = head.splitOutsideBrackets(most: 2, at: { $0 == "[" }),
      parts.count == 2
    {
      var inner: Substring = parts[1].dropLast().trimmed
      isElse = inner.lowercased() == "else" || inner.take("else,")
      isOpaque = inner.take("maybe ")
      (head, test) = (
        parts[0],
        inner.isEmpty || isElse && inner.lowercased() == "else"
          ? nil : entities.decode(Self.oneLine(inner))
      )
    }
    let listed: [Substring] = head.split(separator: ",").map(\.trimmed)
    let isList: Bool =
      !listed.isEmpty
      && listed.allSatisfy {
        $0.unicodeScalars.allSatisfy { Spelling.continuesName($0) || $0 == "." }
      }
    triggers =
      (isList ? listed : [head]).filter { !$0.isEmpty }.map {
        Self.trigger(Self.oneLine($0), entities: entities)
      }
      .distinct
  }

  var isEmpty: Bool { triggers.isEmpty && test == nil && !isElse && deeds.isEmpty }

  private static func oneLine(_ text: Substring) -> String {
    text.split(whereSeparator: \.isWhitespace).joined(separator: " ")
  }

  private static func trigger(_ text: String, entities: Entities) -> Trigger {
    if text == "auto" || text == "*" { return text == "*" ? .anyEvent : .auto }
    if text.hasSuffix(".*"), text.count > 2 { return .family(entities.decode(text.dropLast(2))) }
    return .event(
      entities.decode(text.hasSuffix("()") && text.count > 2 ? text.dropLast(2) : text[...]))
  }

  /// Statements, or names of outputs with commas between them.
  static func deeds(_ raw: Substring, entities: Entities) -> [Draft.Deed] {
    let isCall: (String) -> Bool = { text in
      text.unicodeScalars.allSatisfy { Spelling.continuesName($0) || $0 == "." }
    }
    // What is written for reading back has commas between its actions, and escapes any within them.
    return raw.splitOutsideBrackets { $0 == "," }.map { entities.decode($0) }.flatMap { part in
      part.hasPrefix("emit ") || part.hasPrefix("raise ") ? [part] : Draft.Deed.statements(in: part)
    }.map { isCall($0) ? .output($0) : .script($0) }
  }
}
