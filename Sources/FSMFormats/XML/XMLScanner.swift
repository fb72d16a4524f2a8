import FSMModel

/// Parses XML into elements that know their place in the file.
///
/// Foundation's `XMLParser` will not do. On Linux it reports truncated, mismatched and empty input
/// as a success, has no useful text for what went wrong, and is a library of its own. This scanner
/// also knows only the predefined and numeric entities, so there is nothing that it could fetch or
/// expand.
struct XMLScanner {
  struct Document {
    let root: XMLElement
    let comments: [LocatedText]
  }

  /// The root, a transition and its actions come on top of the states' nesting.
  private static let deepestNesting: Int = Limits.nesting + 5
  /// How much of an element's name a message shows.
  private static let shownNameLength: Int = 60
  private static let predefinedEntities: Set<Substring> = ["amp", "lt", "gt", "quot", "apos"]

  /// XML has no such space or curly quotes, but a file that has been through a word processor does.
  private static let noBreakSpace: String = "\u{A0}"
  private static let quotes: KeyValuePairs<String, String> = ["\"": "\"", "'": "'", "“": "”"]

  private let bytes: [UInt8]
  private let context: ImportContext
  private var index: Int = 0
  private var line: Int = 1
  private var lineStart: Int = 0
  private var comments: [LocatedText] = []

  static func parse(_ text: String, _ context: ImportContext) throws(Finding) -> Document {
    var scanner = XMLScanner(bytes: Array(text.utf8), context: context)
    try scanner.skipAllButElements()
    guard scanner.isAt("<") else { throw scanner.error("expected an element") }

    let root: XMLElement = try scanner.takeElement(depth: 0)
    try scanner.skipAllButElements()
    guard scanner.isAtEnd else { throw scanner.error("there is more after the root element") }
    return Document(root: root, comments: scanner.comments)
  }

  // MARK: Elements

  private mutating func takeElement(depth: Int) throws(Finding) -> XMLElement {
    guard depth <= Self.deepestNesting else { throw .tooDeep(at: position) }

    var element: XMLElement = try takeStartTag()
    if take("/>") { return element }
    try expect(">")

    while !take("</") {
      guard !isAtEnd else { throw neverClosed(element) }

      if take("<![CDATA[") {
        element.text += try takeText(through: "]]>")
      } else if try takeCommentOrInstruction() {
        continue
      } else if isAt("<") {
        element.children.append(try takeElement(depth: depth + 1))
      } else {
        element.text += try decoded(takeText { $0.current == UInt8(ascii: "<") })
      }
    }
    try takeEndTag(of: element)
    return element
  }

  /// Takes the `<`, the name and the attributes, as far as the `>` or `/>`.
  private mutating func takeStartTag() throws(Finding) -> XMLElement {
    let start: SourcePosition = position
    try expect("<")
    var element = XMLElement(name: takeName(), position: start)
    guard !element.name.isEmpty else { throw error("expected an element's name") }

    skipSpace()
    while !isAt(">"), !isAt("/>") {
      let (name, value) = try takeAttribute()
      guard element.attributes.updateValue(value, forKey: name) == nil else {
        throw error("\(Spelling.cited(name)) is given twice")
      }
      skipSpace()
    }
    return element
  }

  private mutating func takeAttribute() throws(Finding) -> (name: String, value: String) {
    let name: String = takeName()
    skipSpace()
    guard !name.isEmpty, take("=") else { throw error("expected an attribute or '>'") }
    skipSpace()

    for (open, close) in Self.quotes where take(open) {
      let value: String = try takeText(through: close)
      return (name, try decoded(value))
    }
    throw error("expected a value in quotes")
  }

  /// Takes what follows the `</`.
  private mutating func takeEndTag(of element: XMLElement) throws(Finding) {
    guard takeName() == element.name else {
      throw error("expected the end of \(Self.tag(of: element)) from line \(element.position.line)")
    }
    skipSpace()
    try expect(">")
  }

  private func decoded(_ text: String) throws(Finding) -> String {
    guard text.utf8.contains(UInt8(ascii: "&")) else { return text }

    for reference in text.split(separator: "&", omittingEmptySubsequences: false).dropFirst() {
      let name: Substring = reference.prefix { $0.isLetter || $0.isNumber }
      let isEntity: Bool = !name.isEmpty && reference.dropFirst(name.count).first == ";"
      guard isEntity, !Self.predefinedEntities.contains(name) else { continue }

      let message = """
        the entity \(Spelling.cited("&\(name);")) is not one of XML's own, \
        and no other is ever resolved
        """
      throw Finding(.unsupported, message, at: position)
    }
    return Entities.html.decode(text)
  }

  // MARK: What stands between elements

  private mutating func skipAllButElements() throws(Finding) {
    while true {
      skipSpace()
      if try takeDocumentType() { continue }
      guard try takeCommentOrInstruction() else { return }
    }
  }

  /// Takes a `<!DOCTYPE>`, if one is next, without looking at what it declares.
  private mutating func takeDocumentType() throws(Finding) -> Bool {
    guard take("<!DOCTYPE") else { return false }
    skip { $0.isAt("[") || $0.isAt(">") }
    if take("[") { _ = try takeText(through: "]") }
    _ = try takeText(through: ">")
    return true
  }

  private mutating func takeCommentOrInstruction() throws(Finding) -> Bool {
    let start: SourcePosition = position
    if take("<!--") {
      comments.append(LocatedText(try takeText(through: "-->"), at: start))
      return true
    }
    if take("<?") {
      _ = try takeText(through: "?>")
      return true
    }
    return false
  }

  // MARK: Bytes

  private var position: SourcePosition {
    context.position(line: line, column: index - lineStart + 1)
  }

  private var isAtEnd: Bool { index == bytes.count }
  private var current: UInt8 { bytes[index] }
  /// Control characters count as spaces too.
  private var isAtSpace: Bool { current <= UInt8(ascii: " ") }

  private func isAt(_ text: String) -> Bool { bytes[index...].starts(with: text.utf8) }

  private mutating func take(_ text: String) -> Bool {
    guard isAt(text) else { return false }
    index += text.utf8.count
    return true
  }

  private mutating func expect(_ text: String) throws(Finding) {
    guard take(text) else { throw error("expected '\(text)'") }
  }

  private mutating func skip(until isEnd: (XMLScanner) -> Bool) {
    while !isAtEnd, !isEnd(self) {
      if current == UInt8(ascii: "\n") {
        line += 1
        lineStart = index + 1
      }
      index += 1
    }
  }

  private mutating func skipSpace() {
    repeat {
      skip { !$0.isAtSpace }
    } while take(Self.noBreakSpace)
  }

  private mutating func takeText(until isEnd: (XMLScanner) -> Bool) -> String {
    let start: Int = index
    skip(until: isEnd)
    return String(decoding: bytes[start..<index], as: UTF8.self)
  }

  /// Takes text and the `end` after it, and returns the text alone.
  private mutating func takeText(through end: String) throws(Finding) -> String {
    let text: String = takeText { $0.current == end.utf8.first && $0.isAt(end) }
    try expect(end)
    return text
  }

  private mutating func takeName() -> String {
    takeText { $0.isAtSpace || "<>/=\"'".utf8.contains($0.current) || $0.isAt(Self.noBreakSpace) }
  }

  // MARK: Errors

  private func error(_ cause: String) -> Finding {
    let reason: String = isAtEnd ? "the file ends too early (\(cause))" : cause
    return Finding(.syntax, "not valid XML: \(reason)", at: position)
  }

  private func neverClosed(_ element: XMLElement) -> Finding {
    error("\(Self.tag(of: element)) on line \(element.position.line) is never closed")
  }

  private static func tag(of element: XMLElement) -> String {
    "<\(Spelling.clipped(element.name, to: shownNameLength))>"
  }
}
