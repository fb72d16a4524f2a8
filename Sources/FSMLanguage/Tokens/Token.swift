import FSMModel

/// A word, symbol, number or other smallest piece of `.fsm` text.
struct Token: Sendable {
  enum Kind: Sendable, Equatable {
    case word, quoted, symbol, comment, newline, end
    /// A name between backticks, which is never a keyword and never text.
    case backticked
    case number(Value)
    /// Text that could not be read, and has been reported.
    case invalid
  }

  /// How much of a quoted text a message shows.
  private static let citedLength: Int = 60

  var kind: Kind
  /// A word or symbol as the language spells it, or what a quoted text stands for.
  var text: String
  var position: SourcePosition
  /// The scalars of the file that it came from.
  var extent: Range<Int>

  var isName: Bool { kind == .word || kind == .quoted || kind == .backticked }
  var endsStatement: Bool { kind == .newline || kind == .end || spells(";") || spells("}") }

  /// Whether this is that keyword or symbol. Quoted text never is.
  func spells(_ keyword: String) -> Bool {
    (kind == .word || kind == .symbol) && text == keyword
  }

  func spells(anyOf keywords: [String]) -> Bool {
    keywords.contains(where: spells)
  }

  /// The token as a message names it.
  var cited: String {
    switch kind {
    case .newline: "the end of the line"
    case .end: "the end of the file"
    case .quoted: Spelling.clipped(Spelling.quoted(text), to: Self.citedLength)
    default: Spelling.cited(text)
    }
  }
}
