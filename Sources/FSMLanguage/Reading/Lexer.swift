import FSMModel

/// Splits `.fsm` text into tokens, one at a time. What word processors make of arrows, dots and quotes is accepted.
struct Lexer {
  private static let symbols: [Unicode.Scalar: [[Unicode.Scalar]]] = Dictionary(
    grouping: [
      "...", "..<", "->", "&&", "||", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "??",
      "**", "{", "}", "(",
      ")",
      "[", "]", ",", ";", ":", ".", "?", "!", "<", ">", "=", "+", "-", "*", "/", "%",
    ].map { Array($0.unicodeScalars) }, by: { $0[0] })
  private static let lookalikes: [Unicode.Scalar: String] = [
    "→": "->", "⟶": "->", "➔": "->", "…": "...", "≤": "<=", "≥": ">=", "≠": "!=", "−": "-",
  ]

  let scalars: [Unicode.Scalar]
  private let diagnostics: Diagnostics
  private var index: Int = 0
  private var position: SourcePosition

  init(_ text: String, from position: SourcePosition, diagnostics: Diagnostics) {
    scalars = Array(text.unicodeScalars)
    self.position = position
    self.diagnostics = diagnostics
  }

  private subscript(offset: Int) -> Unicode.Scalar? {
    index + offset < scalars.count ? scalars[index + offset] : nil
  }

  mutating func next() -> Token {
    advance { $0 != "\n" && ($0.properties.isWhitespace || $0 == "\u{FEFF}" || $0 == "\u{200B}") }
    let start: Int = index
    var token = Token(kind: .end, text: "", position: position, extent: start..<start)
    guard let first = self[0] else { return token }
    do { (token.kind, token.text) = try read(first) } catch {
      diagnostics.add(error)
      advance { $0 != "\n" }
      token.kind = .invalid
    }
    token.extent = start..<index
    return token
  }

  private mutating func read(_ first: Unicode.Scalar) throws(Finding) -> (Token.Kind, String) {
    if first == "\n" {
      index += 1
      position = SourcePosition(file: position.file, line: position.line + 1)
      return (.newline, "\n")
    }
    if first == "/", self[1] == "/" { return (.comment, advance { $0 != "\n" }) }
    if Spelling.startsName(first) { return (.word, advance(while: Spelling.continuesName)) }
    if ("0"..."9").contains(first) { return try number() }
    if "\"“”„#".unicodeScalars.contains(first) { return (.quoted, try quoted()) }
    if let symbol = Self.symbols[first]?.first(where: scalars[index...].starts) {
      skip(symbol.count)
      return (.symbol, String(String.UnicodeScalarView(symbol)))
    }
    if first == "–" || first == "—", self[1] == ">" {
      skip(2)
      return (.symbol, "->")
    }
    guard let symbol = Self.lookalikes[first] else {
      let hint: String =
        "'‘’".unicodeScalars.contains(first)
        ? "text goes in double quotes" : "put a name that has it in double quotes"
      throw error("unexpected \(Spelling.cited(String(first))); \(hint)")
    }
    skip(1)
    return (.symbol, symbol)
  }

  private mutating func number() throws(Finding) -> (Token.Kind, String) {
    let start: SourcePosition = position
    var text: String = advance(while: Spelling.continuesName)
    if self[0] == ".", let digit = self[1], ("0"..."9").contains(digit) {
      skip(1)
      text += "." + advance(while: Spelling.continuesName)
    }
    if text.hasSuffix("e") || text.hasSuffix("E"), let sign = self[0], sign == "-" || sign == "+" {
      skip(1)
      text += String(sign) + advance(while: Spelling.continuesName)
    }
    let digits: String = text.filter { $0 != "_" }
    if let whole = digits.hasPrefix("0x") ? Int(digits.dropFirst(2), radix: 16) : Int(digits) {
      return (.number(.int(whole)), text)
    }
    // Only its negative is an Int, which the parser sees to.
    if digits == String(Int.min.magnitude) { return (.number(.int(.min)), text) }
    if digits.allSatisfy(\.isNumber) {
      throw Finding(.type, "\(Spelling.cited(text)) is too large for an Int", at: start)
    }
    guard let real = Double(digits), real.isFinite else {
      throw Finding(
        .syntax,
        "\(Spelling.cited(text)) is not a number; put a name that starts with a digit in double quotes",
        at: start)
    }
    return (.number(.double(real)), text)
  }

  private mutating func quoted() throws(Finding) -> String {
    let start: SourcePosition = position
    let hashes: [Unicode.Scalar] = Array(advance { $0 == "#" }.unicodeScalars)
    guard let open = self[0], "\"“”„".unicodeScalars.contains(open) else {
      throw Finding(.syntax, "unexpected '#'; a comment starts with //", at: start)
    }
    skip(1)
    var text = String.UnicodeScalarView()
    while let scalar = self[0], scalar != "\n" {
      let closes: Bool = scalar == "\"" || open != "\"" && (scalar == "”" || scalar == "“")
      guard closes || scalar == "\\", scalars[(index + 1)...].starts(with: hashes) else {
        text.append(scalar)
        skip(1)
        continue
      }
      skip(1 + hashes.count)
      if closes { return String(text) }
      text.append(try escape())
    }
    throw Finding(.syntax, "this text has no closing quote", at: start)
  }

  private mutating func escape() throws(Finding) -> Unicode.Scalar {
    let simple: [Unicode.Scalar: Unicode.Scalar] = [
      "n": "\n", "r": "\r", "t": "\t", "0": "\0", "\\": "\\", "\"": "\"", "'": "'",
    ]
    if let letter = self[0], let meaning = simple[letter] {
      skip(1)
      return meaning
    }
    guard self[0] == "u", self[1] == "{" else {
      throw error("unknown escape; write \\\\ for a backslash, or use #\"raw text\"#")
    }
    skip(2)
    let digits: String = advance { $0.properties.isASCIIHexDigit }
    guard self[0] == "}", let scalar = UInt32(digits, radix: 16).flatMap(Unicode.Scalar.init) else {
      throw error("a Unicode escape is written \\u{1F600}")
    }
    skip(1)
    return scalar
  }

  @discardableResult
  private mutating func advance(while belongs: (Unicode.Scalar) -> Bool) -> String {
    var text = ""
    while let scalar = self[0], belongs(scalar) {
      text.unicodeScalars.append(scalar)
      skip(1)
    }
    return text
  }

  private mutating func skip(_ count: Int) {
    index += count
    position.column += count
  }

  private func error(_ message: String) -> Finding { Finding(.syntax, message, at: position) }
}
