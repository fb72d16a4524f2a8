import FSMModel

// The small pieces of a cell.

extension Substring {
  private static let escapes: [Character: Character] = ["n": "\n", "r": "\r", "t": "\t"]
  /// The hexadecimal digits that follow `\u` and `\U`.
  private static let digitsOfEscape: [Character: Int] = ["u": 4, "U": 6]

  /// What stands in `not(…)`, if that is all of it.
  var operandOfNot: Substring? {
    guard prefix(3).lowercased() == "not" else { return nil }
    let rest: Substring = dropFirst(3).trimmed
    return rest.first == "(" && rest.last == ")" ? rest.dropFirst().dropLast().trimmed : nil
  }

  /// The value of a decimal numeral.
  var number: Value? {
    let text: String = first == "−" || first == "–" ? "-" + dropFirst() : String(self)
    guard text.utf8.allSatisfy("0123456789+-.eE".utf8.contains), text.last?.isNumber == true else {
      return nil
    }
    if let whole = Int(text) { return .int(whole) }
    return Double(text).flatMap { $0.isFinite ? .double($0) : nil }
  }

  /// Whether it is like `18-65` or `65+`.
  var isRangeInWords: Bool {
    let parts: [Substring] = split(omittingEmptySubsequences: false) { "-–+".contains($0) }
    guard parts.count == 2, parts[0].trimmed.number != nil else { return false }
    return last == "+" || parts[1].trimmed.number != nil
  }

  /// Whether it is like `#NAME?`, `#REF!` or `Err:502`.
  var isSpreadsheetError: Bool {
    if self == "#N/A" || after(prefix: "Err:")?.number != nil { return true }
    guard first == "#", last == "!" || last == "?" else { return false }
    return dropFirst().dropLast().nonEmpty?.allSatisfy { $0.isUppercase || "/0".contains($0) }
      == true
  }

  /// The pieces between the separators that are not inside text, trimmed.
  func split(outsideQuotesAt separator: String) -> [Substring] {
    var pieces: [Substring] = []
    var start: Index = startIndex
    var rest: Substring = self

    while !rest.isEmpty {
      if rest.takeQuotedText() != nil { continue }
      if rest.hasPrefix(separator) {
        pieces.append(self[start..<rest.startIndex].trimmed)
        rest = rest.dropFirst(separator.count)
        start = rest.startIndex
      } else {
        // After a quote that is never closed, none is.
        rest = rest.first?.opensText == true ? rest[endIndex...] : rest.dropFirst()
      }
    }
    return pieces + [self[start...].trimmed]
  }

  /// What it stands for, if all of it is one text in quotes.
  func quotedText(allowingSingleQuotes: Bool = false) -> String? {
    for (open, close): (Character, Character) in [("'", "'"), ("‘", "’")] where allowingSingleQuotes
    {
      let inner: Substring = unwrapped(from: open, to: close)
      if inner != self { return String(inner) }
    }

    var rest: Substring = self
    guard let text = rest.takeQuotedText(), rest.isEmpty else { return nil }
    return text
  }

  /// Takes text in quotes with FEEL's escapes, if a whole one is next.
  mutating func takeQuotedText() -> String? {
    guard let open = first, open.opensText else { return nil }
    var rest: Substring = dropFirst()
    var text = ""

    while let next = rest.popFirst() {
      if next == "\"" || (open != "\"" && next.opensText) {
        self = rest
        return text
      }
      text.append(next == "\\" ? rest.takeEscape() : next)
    }
    return nil
  }

  /// Takes what follows a backslash. One that escapes nothing stands for itself.
  private mutating func takeEscape() -> Character {
    guard let letter = first else { return "\\" }

    if let count = Self.digitsOfEscape[letter], case let digits = dropFirst().prefix(count),
      digits.count == count, let scalar = UInt32(digits, radix: 16).flatMap(Unicode.Scalar.init)
    {
      removeFirst(1 + count)
      return Character(scalar)
    }

    guard Self.escapes[letter] != nil || "\\\"'".contains(letter) else { return "\\" }
    removeFirst()
    return Self.escapes[letter] ?? letter
  }
}

extension Character {
  /// Whether it is a double quote, straight or curly.
  fileprivate var opensText: Bool { self == "\"" || self == "“" || self == "”" || self == "„" }
}

extension StringProtocol {
  /// The text on one line, with single spaces between its words.
  var withPlainSpaces: String { split(whereSeparator: \.isWhitespace).joined(separator: " ") }
}
