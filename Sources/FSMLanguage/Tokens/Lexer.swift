import FSMModel

/// Splits `.fsm` text into tokens, one at a time.
///
/// What word processors make of arrows, dots and quotes is accepted.
struct Lexer {
  /// A symbol comes before any shorter one that it starts with.
  private static let symbols: [String] = [
    "...", "..<",
    "->", "&&", "||", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "??", "**",
    "{", "}", "(", ")", "[", "]", ",", ";", ":", ".", "?", "!",
    "<", ">", "=", "&", "+", "-", "*", "/", "%",
  ]
  private static let symbolsByFirstScalar: [Unicode.Scalar: [[Unicode.Scalar]]] = .init(
    grouping: symbols.map { Array($0.unicodeScalars) }, by: { $0[0] })
  private static let lookalikes: [Unicode.Scalar: String] = [
    "→": "->", "⟶": "->", "➔": "->", "…": "...", "≤": "<=", "≥": ">=", "≠": "!=", "−": "-",
  ]

  private var cursor: TextCursor
  private let diagnostics: Diagnostics

  init(_ text: String, from position: SourcePosition, diagnostics: Diagnostics) {
    cursor = TextCursor(text, from: position)
    self.diagnostics = diagnostics
  }

  /// The text that a token's `extent` is a range of.
  var source: [Unicode.Scalar] { cursor.scalars }

  /// The next token. What cannot be read is reported, and makes the rest of its line one token.
  mutating func next() -> Token {
    cursor.skip(while: \.isBlank)

    let start: Int = cursor.index
    var token = Token(kind: .end, text: "", position: cursor.position, extent: start..<start)
    guard let first = cursor.current else { return token }

    do {
      try read(&token, startingWith: first)
    } catch {
      diagnostics.add(error)
      cursor.skip { $0 != "\n" }
      token.kind = .invalid
    }
    token.extent = start..<cursor.index
    return token
  }

  private mutating func read(
    _ token: inout Token, startingWith first: Unicode.Scalar
  ) throws(Finding) {
    if first == "\n" {
      cursor.skipNewline()
      token.kind = .newline
      token.text = "\n"
    } else if first == "/", cursor.peek(1) == "/" {
      token.kind = .comment
      token.text = cursor.take { $0 != "\n" }
    } else if Spelling.startsName(first) {
      token.kind = .word
      token.text = cursor.take(while: Spelling.continuesName)
    } else if first.isDigit {
      token.text = cursor.takeNumeral()
      token.kind = .number(try Value(numeral: token.text, at: token.position))
    } else if first.isOpeningQuote || first == "#" {
      token.kind = .quoted
      token.text = try cursor.takeQuotedText()
    } else if first == "`" {
      token.kind = .backticked
      token.text = try cursor.takeBacktickedName()
    } else {
      token.kind = .symbol
      token.text = try symbol(startingWith: first)
    }
  }

  private mutating func symbol(startingWith first: Unicode.Scalar) throws(Finding) -> String {
    if let symbol = Self.symbolsByFirstScalar[first]?.first(where: { cursor.isAt($0) }) {
      cursor.skip(symbol.count)
      return String(String.UnicodeScalarView(symbol))
    }
    if first.isLongDash, cursor.peek(1) == ">" {
      cursor.skip(2)
      return "->"
    }
    if let symbol = Self.lookalikes[first] {
      cursor.skip()
      return symbol
    }

    let hint: String =
      first.isSingleQuote ? "text goes in double quotes" : "put a name that has it in double quotes"
    let message = "unexpected \(Spelling.cited(String(first))); \(hint)"
    throw Finding(.syntax, message, at: cursor.position)
  }
}

extension Unicode.Scalar {
  private static let byteOrderMark: Unicode.Scalar = "\u{FEFF}"
  private static let zeroWidthSpace: Unicode.Scalar = "\u{200B}"

  /// Whether it only separates tokens. A newline is a token itself.
  fileprivate var isBlank: Bool {
    guard self != "\n" else { return false }
    return properties.isWhitespace || self == .byteOrderMark || self == .zeroWidthSpace
  }

  fileprivate var isLongDash: Bool { self == "–" || self == "—" }
  fileprivate var isSingleQuote: Bool { self == "'" || self == "‘" || self == "’" }
}
