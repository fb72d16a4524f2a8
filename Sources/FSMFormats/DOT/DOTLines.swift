import FSMModel

/// Where things stand in a DOT file, which Graphviz does not keep. This also bounds the nesting
/// before Graphviz sees it.
struct DOTLines {
  /// Starts a comment that is a line of a machine block.
  static let annotationMark: String = "// fsm:"

  /// The graph's own braces and a list of attributes come on top of the states' nesting.
  private static let deepestNesting: Int = Limits.nesting + 2
  /// Quoted text of this many bytes is taken for a label, and is not worth remembering as an id.
  private static let longTextBytes: Int = 200

  /// The line on which each word or quoted text first stands.
  private(set) var firstMentions: [String: Int] = [:]
  /// The line of each `->`.
  private(set) var arrows: [Int] = []
  private(set) var annotations: [LocatedText] = []
  /// The text, with what word processors make of arrows, quotes and spaces put back outside its
  /// strings.
  private(set) var text: String = ""

  private let context: ImportContext
  private var rest: Substring.UnicodeScalarView
  private var line: Int = 1
  private var depth: Int = 0

  init(_ source: String, _ context: ImportContext) throws(Finding) {
    self.context = context
    rest = source[...].unicodeScalars

    while let first = rest.first {
      switch (first, rest.dropFirst().first) {
      case ("/", "/"), ("#", _): copyLineComment()
      case ("/", "*"): copyBlockComment()
      case ("\"", _): copyQuotedText(closedBy: "\"")
      case ("“", _): copyQuotedText(closedBy: "”")
      case ("<", _): copyHTML()
      case ("\u{A0}", _): replaceNext(with: " ")
      case ("→", _):
        arrows.append(line)
        replaceNext(with: "->")
      case ("-", ">"):
        arrows.append(line)
        copy(1)
      case _ where Spelling.continuesName(first): copyWord()
      default: try copyPunctuation(first)
      }
    }
  }

  private mutating func copyLineComment() {
    let comment: String = copy(rest.prefix { $0 != "\n" }.count)
    guard let annotation = comment.after(prefix: Self.annotationMark) else { return }
    annotations.append(LocatedText(annotation.trimmed, at: context.position(line: line)))
  }

  private mutating func copyBlockComment() {
    copy("/*".count)
    let length: Int = zip(rest, rest.dropFirst()).prefix { $0 != ("*", "/") }.count
    copy(length + "*/".count)
  }

  private mutating func copyQuotedText(closedBy close: Unicode.Scalar) {
    replaceNext(with: "\"")

    var length = 0
    var isEscaped = false
    for scalar in rest {
      if scalar == close, !isEscaped { break }
      isEscaped = scalar == "\\" && !isEscaped
      length += 1
    }

    let body: String = copy(length)
    if !rest.isEmpty { replaceNext(with: "\"") }
    if body.utf8.count < Self.longTextBytes { noteMention(of: body) }
  }

  /// Copies from a `<` to the `>` that matches it.
  private mutating func copyHTML() {
    var length = 0
    var openBrackets = 0
    for scalar in rest {
      length += 1
      if scalar == "<" { openBrackets += 1 }
      if scalar == ">" { openBrackets -= 1 }
      if openBrackets == 0 { break }
    }
    copy(length)
  }

  private mutating func copyWord() {
    let word: String = copy(rest.prefix(while: Spelling.continuesName).count)
    noteMention(of: word)
  }

  private mutating func copyPunctuation(_ mark: Unicode.Scalar) throws(Finding) {
    switch mark {
    case "{", "[", "(": depth += 1
    case "}", "]", ")": depth -= 1
    default: break
    }
    guard depth <= Self.deepestNesting else { throw .tooDeep(at: context.position(line: line)) }
    copy(1)
  }

  private mutating func noteMention(of id: String) {
    if firstMentions[id] == nil { firstMentions[id] = line }
  }

  /// Moves scalars from the source to `text`, and returns them.
  @discardableResult
  private mutating func copy(_ count: Int) -> String {
    let copied = String(rest.prefix(count))
    rest = rest.dropFirst(count)
    line += copied.utf8.count { $0 == UInt8(ascii: "\n") }
    text += copied
    return copied
  }

  private mutating func replaceNext(with replacement: String) {
    rest = rest.dropFirst()
    text += replacement
  }
}
