import FSMModel

/// Splits a script into tokens. Most of a file is not a machine, and may be JSX, so nothing is an
/// error here: a quote that its line does not close is just a sign.
struct ScriptLexer {
  /// A sign comes before any shorter one that it starts with.
  private static let longSigns: [String] = [
    "...", "===", "!==", "=>", "==", "!=", "&&", "||", "?.",
  ]
  private static let escapes: [Unicode.Scalar: String] = [
    "n": "\n", "r": "\r", "t": "\t", "\n": "",
  ]
  /// After any other word, a slash divides.
  private static let wordsBeforeValues: Set<String> = ["return", "typeof", "case", "in", "of"]

  private var rest: Substring.UnicodeScalarView
  private var position: SourcePosition
  private var tokens: [ScriptToken] = []
  /// The last line on which a slash began no regular expression. No later one there does either.
  private var lineWithoutPatterns: Int = 0

  static func tokens(in text: String, from start: SourcePosition) -> [ScriptToken] {
    var lexer = ScriptLexer(rest: text[...].unicodeScalars, position: start)
    while let first = lexer.rest.first {
      lexer.takeToken(startingWith: first)
    }
    return lexer.tokens
  }

  private mutating func takeToken(startingWith first: Unicode.Scalar) {
    var ahead: Substring.UnicodeScalarView = rest
    if first.properties.isWhitespace || first == "\u{FEFF}" { return skip(1) }
    if let comment = ahead.takeComment() { return skip(comment.count) }

    if Self.continuesWord(first) {
      let word = String(rest.prefix { Self.continuesWord($0) || ($0 == "." && first.isASCIIDigit) })
      let number: Value? = first.isASCIIDigit ? word.replacing("_", with: "")[...].number : nil
      add(number.map(ScriptToken.Kind.literal) ?? .word, length: word.unicodeScalars.count)
    } else if "\"'“‘".unicodeScalars.contains(first), let length = lengthOfText(openedBy: first) {
      add(.literal(.string(Self.unescaped(rest.prefix(length - 1).dropFirst()))), length: length)
    } else if first == "`" {
      takeTemplate()
    } else if first == "/", let length = lengthOfPattern() {
      add(.regularExpression, length: length)
    } else {
      add(.sign, length: Self.longSigns.first { rest.starts(with: $0.unicodeScalars) }?.count ?? 1)
    }
  }

  private static func continuesWord(_ scalar: Unicode.Scalar) -> Bool {
    scalar == "$" || Spelling.continuesName(scalar)
  }

  private mutating func add(_ kind: ScriptToken.Kind, length: Int) {
    tokens.append(ScriptToken(kind: kind, text: String(rest.prefix(length)), position: position))
    skip(length)
  }

  private mutating func skip(_ count: Int) {
    for _ in 0..<count {
      position.column += 1
      if rest.popFirst() == "\n" {
        position.line += 1
        position.column = 1
      }
    }
  }

  // MARK: - Literals

  /// With both its quotes, if its line closes it. Curly ones are a word processor's.
  private func lengthOfText(openedBy open: Unicode.Scalar) -> Int? {
    let close: Unicode.Scalar = open == "“" ? "”" : open == "‘" ? "’" : open
    return length { $0 == close }
  }

  private mutating func lengthOfPattern() -> Int? {
    guard position.line != lineWithoutPatterns else { return nil }
    if let last = tokens.last {
      // `</` closes an element of JSX.
      let isOperator: Bool = last.kind == .sign && !last.closes && !last.spells("<")
      guard isOperator || Self.wordsBeforeValues.contains(last.text) else { return nil }
    }

    var isInClass = false
    let length: Int? = length { scalar in
      if scalar == "[" || scalar == "]" { isInClass = scalar == "[" }
      return scalar == "/" && !isInClass
    }
    if length == nil { lineWithoutPatterns = position.line }
    return length
  }

  /// The number of scalars up to and including the one that ends a literal, on this line.
  private func length(endedBy isEnd: (Unicode.Scalar) -> Bool) -> Int? {
    var isEscaped = false
    for (offset, scalar) in rest.enumerated().dropFirst() {
      if !isEscaped, scalar == "\n" { return nil }
      if !isEscaped, isEnd(scalar) { return offset + 1 }
      isEscaped = scalar == "\\" && !isEscaped
    }
    return nil
  }

  /// A template may hold expressions, which may hold templates.
  private mutating func takeTemplate() {
    var open: [Unicode.Scalar] = []
    var previous: Unicode.Scalar?
    var length = 0

    for scalar in rest {
      length += 1
      let isInText: Bool = open.last == "`"
      if previous == "\\" {
        previous = nil
        continue
      }

      if scalar == (isInText ? "`" : "}") {
        open.removeLast()
      } else if scalar == "`" || (scalar == "{" && (!isInText || previous == "$")) {
        open.append(scalar)
      }
      previous = scalar
      if open.isEmpty { break }
    }

    let body: Substring.UnicodeScalarView = rest.prefix(length).dropFirst().dropLast()
    add(
      String(body).contains("${") ? .template : .literal(.string(Self.unescaped(body))),
      length: length)
  }

  private static func unescaped(_ body: Substring.UnicodeScalarView) -> String {
    var rest: Substring.UnicodeScalarView = body
    var text = ""

    while let scalar = rest.popFirst() {
      guard scalar == "\\", let code = rest.popFirst() else {
        text.unicodeScalars.append(scalar)
        continue
      }
      text += code == "u" ? takeUnicodeEscape(from: &rest) : escapes[code] ?? String(code)
    }
    return text
  }

  /// Takes `00e9` or `{e9}`.
  private static func takeUnicodeEscape(from rest: inout Substring.UnicodeScalarView) -> String {
    let isBraced: Bool = rest.first == "{"
    let digits = String(
      isBraced ? rest.dropFirst().prefix(while: \.properties.isASCIIHexDigit) : rest.prefix(4))
    rest = rest.dropFirst(digits.unicodeScalars.count + (isBraced ? 2 : 0))
    return String(UInt32(digits, radix: 16).flatMap(Unicode.Scalar.init) ?? "\u{FFFD}")
  }
}

extension Unicode.Scalar {
  fileprivate var isASCIIDigit: Bool { ("0"..."9").contains(self) }
}
