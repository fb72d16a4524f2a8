import FSMModel

/// How a format writes a character that would otherwise mean something: a number between two marks.
///
/// Readers split a label first and decode afterwards, so an escaped `/` or `[` stays in a name.
package struct Entities: Sendable {
  private enum Notation {
    /// A decimal number, or one of HTML's names.
    case decimal
    /// Hexadecimal digits, padded as in `U+0041`.
    case hexadecimal
  }

  static let mermaid: Entities = .init(open: "#", close: ";", notation: .decimal)
  static let plantUML: Entities = .init(open: "<U+", close: ">", notation: .hexadecimal)
  package static let html: Entities = .init(
    open: "&#", close: ";", notation: .decimal, openName: "&")
  /// For what has to be one token of XML, such as the name of an event in SCXML.
  static let xmlToken: Entities = .init(open: "_x", close: "_", notation: .hexadecimal)

  /// The most that may stand between the marks, which is enough for any number or name.
  static let longestBody: Int = 9
  private static let fewestHexadecimalDigits: Int = 4

  private static let named: [Substring: Unicode.Scalar] = [
    "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'", "nbsp": " ",
    "ast": "*", "num": "#", "semi": ";", "colon": ":", "sol": "/", "comma": ",",
    "lpar": "(", "rpar": ")", "lbrace": "{", "rbrace": "}",
    "lbrack": "[", "rbrack": "]", "lsqb": "[", "rsqb": "]",
    "rarr": "→", "larr": "←", "le": "≤", "ge": "≥", "ne": "≠",
    "equals": "=", "plus": "+", "excl": "!", "vert": "|", "epsilon": "ε",
  ]

  private let open: String
  private let close: Character
  private let notation: Notation
  /// What opens a name, where that is not what opens a number.
  private let openName: Unicode.Scalar?

  private init(
    open: String, close: Character, notation: Notation, openName: Unicode.Scalar? = nil
  ) {
    self.open = open
    self.close = close
    self.notation = notation
    self.openName = openName
  }

  // MARK: Encoding

  /// Escapes all but letters, digits, single inner spaces and the `kept` marks.
  func encode(_ text: String, keeping kept: String = "") -> String {
    let scalars = Array(text.unicodeScalars)
    var result = ""
    for (index, scalar) in scalars.enumerated() {
      if Self.isPlain(at: index, in: scalars) || kept.unicodeScalars.contains(scalar) {
        result.unicodeScalars.append(scalar)
      } else {
        result += entity(for: scalar)
      }
    }
    return result
  }

  func entity(for scalar: Unicode.Scalar) -> String {
    switch notation {
    case .decimal:
      return "\(open)\(scalar.value)\(close)"
    case .hexadecimal:
      let digits = String(scalar.value, radix: 16, uppercase: true)
      let missing: Int = max(0, Self.fewestHexadecimalDigits - digits.count)
      return "\(open)\(String(repeating: "0", count: missing))\(digits)\(close)"
    }
  }

  private static func isPlain(at index: Int, in scalars: [Unicode.Scalar]) -> Bool {
    let scalar: Unicode.Scalar = scalars[index]
    if scalar == " " {
      return index > 0 && index < scalars.count - 1 && scalars[index - 1] != " "
    }
    // An accent at the start would combine with whatever is written before the text.
    if index == 0, scalar.properties.isGraphemeExtend { return false }
    return Spelling.continuesName(scalar)
  }

  // MARK: Decoding

  /// The text with each entity replaced. What only looks like one stays as it is.
  package func decode(_ text: some StringProtocol) -> String {
    var rest: Substring.UnicodeScalarView = Substring(text).unicodeScalars
    var result = ""
    while let scalar = takeEntity(from: &rest) ?? rest.popFirst() {
      result.unicodeScalars.append(scalar)
    }
    return result
  }

  private func takeEntity(from text: inout Substring.UnicodeScalarView) -> Unicode.Scalar? {
    let mayBeNumber: Bool = text.starts(with: open.unicodeScalars)
    guard mayBeNumber || (openName != nil && text.first == openName) else { return nil }

    let opened = text.dropFirst(mayBeNumber ? open.unicodeScalars.count : 1)
    let body = Substring(opened.prefix(Self.longestBody).prefix { Character($0) != close })
    let after = opened.dropFirst(body.unicodeScalars.count)
    guard after.first.map(Character.init) == close else { return nil }

    let numbered: Unicode.Scalar? = mayBeNumber ? scalar(numbered: body) : nil
    guard let scalar = numbered ?? scalar(named: body) else { return nil }
    text = after.dropFirst()
    return scalar
  }

  private func scalar(numbered digits: Substring) -> Unicode.Scalar? {
    if digits.first == "x" {
      return UInt32(digits.dropFirst(), radix: 16).flatMap(Unicode.Scalar.init)
    }
    return UInt32(digits, radix: notation == .decimal ? 10 : 16).flatMap(Unicode.Scalar.init)
  }

  private func scalar(named name: Substring) -> Unicode.Scalar? {
    notation == .decimal ? Self.named[name] : nil
  }
}
