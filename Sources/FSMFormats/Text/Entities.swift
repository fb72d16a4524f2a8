import FSMModel

/// How a format writes a character that would otherwise mean something: a number between two marks.
///
/// Readers split a label first and decode afterwards, so an escaped `/` or `[` stays part of a name.
struct Entities: Sendable {
  static let mermaid: Entities = .init(open: "#", close: ";", radix: 10)
  static let plantUML: Entities = .init(open: "<U+", close: ">", radix: 16)
  static let html: Entities = .init(open: "&#", close: ";", radix: 10)
  static let percent: Entities = .init(open: "_x", close: "_", radix: 16)

  private static let named: [Substring: Unicode.Scalar] = [
    "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'", "nbsp": " ", "ast": "*",
    "num": "#", "semi": ";",
    "colon": ":", "sol": "/",
    "lpar": "(", "rpar": ")", "lbrack": "[", "rbrack": "]", "lsqb": "[", "rsqb": "]", "lbrace": "{",
    "rbrace": "}",
    "rarr": "→", "larr": "←",
    "le": "≤", "ge": "≥", "ne": "≠", "equals": "=", "plus": "+", "excl": "!", "vert": "|",
    "comma": ",", "epsilon": "ε",
  ]

  let open: String
  let close: Character
  let radix: Int

  func encode(_ scalar: Unicode.Scalar) -> String {
    let digits = String(scalar.value, radix: radix, uppercase: true)
    return open + (radix == 16 ? String(repeating: "0", count: max(0, 4 - digits.count)) : "")
      + digits + String(close)
  }

  /// Escapes all but letters, digits, single inner spaces and the `kept` marks.
  func encode(_ text: String, keeping kept: String = "") -> String {
    let scalars: [Unicode.Scalar] = Array(text.unicodeScalars)
    return scalars.indices.map { index in
      let isInnerSpace: Bool =
        scalars[index] == " " && index > 0 && index < scalars.count - 1 && scalars[index - 1] != " "
      let isPlain: Bool =
        Spelling.continuesName(scalars[index])
        && (index > 0 || !scalars[index].properties.isGraphemeExtend)
      return isPlain || isInnerSpace || kept.unicodeScalars.contains(scalars[index])
        ? String(scalars[index]) : encode(scalars[index])
    }.joined()
  }

  func decode(_ text: some StringProtocol) -> String {
    var (rest, result): (Substring.UnicodeScalarView, String) = (Substring(text).unicodeScalars, "")
    while let first = rest.first {
      let isNumbered: Bool = rest.starts(with: open.unicodeScalars)
      let lead: Int = isNumbered ? open.unicodeScalars.count : first == "&" && open == "&#" ? 1 : 0
      let body = Substring(
        rest.dropFirst(lead).prefix(lead == 0 ? 0 : 9).prefix { Character($0) != close })
      let number: UInt32? =
        !isNumbered
        ? nil : body.first == "x" ? UInt32(body.dropFirst(), radix: 16) : UInt32(body, radix: radix)
      let after: Substring.UnicodeScalarView = rest.dropFirst(lead + body.unicodeScalars.count)
      if let scalar = number.flatMap(Unicode.Scalar.init) ?? (radix == 10 ? Self.named[body] : nil),
        after.first.map(Character.init) == close
      {
        result.unicodeScalars.append(scalar)
        rest = after.dropFirst()
      } else {
        result.unicodeScalars.append(first)
        rest = rest.dropFirst()
      }
    }
    return result
  }
}
