import FSMModel

extension TextCursor {
  private static let simpleEscapes: [Unicode.Scalar: Unicode.Scalar] = [
    "n": "\n", "r": "\r", "t": "\t", "0": "\0", "\\": "\\", "\"": "\"", "'": "'",
  ]

  /// Takes `"text"` or `#"raw text"#`, and gives what it stands for.
  mutating func takeQuotedText() throws(Finding) -> String {
    let start: SourcePosition = position
    let hashes: [Unicode.Scalar] = Array(take { $0 == "#" }.unicodeScalars)
    guard let opening = current, opening.isOpeningQuote else {
      throw Finding(.syntax, "unexpected '#'; a comment starts with //", at: start)
    }
    skip()

    // As in Swift, a quote or a backslash is special only if the opening's hashes follow it.
    var text = ""
    while let scalar = current, scalar != "\n" {
      if scalar.closes(opening), isAt(hashes, offset: 1) {
        skip(1 + hashes.count)
        return text
      } else if scalar == "\\", isAt(hashes, offset: 1) {
        skip(1 + hashes.count)
        text.unicodeScalars.append(try takeEscape())
      } else {
        skip()
        text.unicodeScalars.append(scalar)
      }
    }
    throw Finding(.syntax, "this text has no closing quote", at: start)
  }

  /// Takes a name between backticks, which has the escapes of text.
  mutating func takeBacktickedName() throws(Finding) -> String {
    let start: SourcePosition = position
    skip()

    var name = ""
    while let scalar = current, scalar != "\n" {
      skip()
      if scalar == "`" { return name }
      name.unicodeScalars.append(scalar == "\\" ? try takeEscape() : scalar)
    }
    throw Finding(.syntax, "this name has no closing backtick", at: start)
  }

  /// Takes what follows a backslash.
  private mutating func takeEscape() throws(Finding) -> Unicode.Scalar {
    if let letter = current, let meaning = Self.simpleEscapes[letter] {
      skip()
      return meaning
    }

    guard isAt(["u", "{"]) else {
      let message = ##"unknown escape; write \\ for a backslash, or use #"raw text"#"##
      throw Finding(.syntax, message, at: position)
    }
    skip(2)

    let digits: String = take(while: \.properties.isASCIIHexDigit)
    guard current == "}", let code = UInt32(digits, radix: 16), let scalar = Unicode.Scalar(code)
    else {
      throw Finding(.syntax, #"a Unicode escape is written \u{1F600}"#, at: position)
    }
    skip()
    return scalar
  }
}

extension Unicode.Scalar {
  var isOpeningQuote: Bool { self == "\"" || isCurlyQuote || self == "„" }

  private var isCurlyQuote: Bool { self == "“" || self == "”" }

  /// Between straight quotes, curly ones are part of the text.
  fileprivate func closes(_ opening: Unicode.Scalar) -> Bool {
    self == "\"" || (isCurlyQuote && opening != "\"")
  }
}
