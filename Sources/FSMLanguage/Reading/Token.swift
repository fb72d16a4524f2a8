import FSMModel

struct Token: Sendable {
  enum Kind: Sendable, Equatable {
    case word, quoted, symbol, comment, newline, end
    case number(FSMValue)
    /// Text that could not be read, and has been reported.
    case invalid
  }

  var kind: Kind
  /// A word or symbol as the language spells it, or what a quoted text stands for.
  var text: String
  var position: SourcePosition
  /// The scalars of the file that it came from.
  var extent: Range<Int>

  var isName: Bool { kind == .word || kind == .quoted }
  var endsStatement: Bool { kind == .newline || kind == .end || self == ";" || self == "}" }

  /// Whether this is that keyword or symbol. Quoted text never is.
  static func == (token: Token, text: String) -> Bool {
    (token.kind == .word || token.kind == .symbol) && token.text == text
  }

  var cited: String {
    switch kind {
    case .newline: "the end of the line"
    case .end: "the end of the file"
    case .quoted: Spelling.clipped(Spelling.quoted(text), to: 60)
    default: Spelling.cited(text)
    }
  }
}
