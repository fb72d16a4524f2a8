/// How names and text are written in a spec, so that what a message prints can be pasted into one.
package enum Spelling {
  /// Words that could be read as keywords where a name is expected.
  private static let reserved: Set<String> = ["self", "none", "nil", "true", "false"]

  package static func startsName(_ scalar: Unicode.Scalar) -> Bool {
    if scalar.isASCII { return (97...122).contains(scalar.value | 0x20) || scalar == "_" }
    return scalar.properties.isXIDStart
  }

  package static func continuesName(_ scalar: Unicode.Scalar) -> Bool {
    scalar.isASCII
      ? startsName(scalar) || (48...57).contains(scalar.value) : scalar.properties.isXIDContinue
  }

  package static func isIdentifier(_ text: some StringProtocol) -> Bool {
    text.unicodeScalars.first.map(startsName) == true
      && text.unicodeScalars.allSatisfy(continuesName)
  }

  package static func name(_ text: String) -> String {
    isIdentifier(text) && !reserved.contains(text) ? text : quoted(text)
  }

  /// The name of an event or output, which may have dots in it.
  package static func dottedName(_ text: String) -> String {
    let parts: [Substring] = text.split(separator: ".", omittingEmptySubsequences: false)
    return parts.count > 1 && parts.allSatisfy(isIdentifier) && !reserved.contains(String(parts[0]))
      ? text : name(text)
  }

  package static func path(_ names: [String]) -> String { names.map(name).joined(separator: ".") }

  package static func arguments(_ values: [String: FSMValue]) -> String {
    "(" + values.inKeyOrder.map { "\(name($0.key)): \($0.value)" }.joined(separator: ", ") + ")"
  }

  package static func quoted(_ text: String) -> String {
    var result = "\""
    for scalar in text.unicodeScalars {
      if scalar == "\"" || scalar == "\\" { result += "\\" }
      append(scalar, to: &result)
    }
    return result + "\""
  }

  /// The text on one line, with what a terminal would act on written as escapes.
  package static func printable(_ text: String) -> String {
    var result = ""
    for scalar in text.unicodeScalars { append(scalar, to: &result) }
    return result
  }

  /// A name inside a sentence, cut short if it would fill the screen.
  package static func cited(_ text: String) -> String { "'\(printable(clipped(text, to: 100)))'" }

  package static func clipped(_ text: String, to length: Int) -> String {
    let start: String.UnicodeScalarView.SubSequence = text.unicodeScalars.prefix(length)
    return start.endIndex == text.unicodeScalars.endIndex ? text : String(start) + "…"
  }

  /// "1 state", "2,000 states".
  package static func count(_ number: Int, _ noun: String) -> String {
    "\(grouped(number)) \(noun)\(number == 1 ? "" : "s")"
  }

  package static func grouped(_ number: Int) -> String {
    number < 1000
      ? String(number) : grouped(number / 1000) + "," + String(1000 + number % 1000).dropFirst()
  }

  private static func append(_ scalar: Unicode.Scalar, to result: inout String) {
    switch scalar.value {
    case 10: result += "\\n"
    case 13: result += "\\r"
    case 9: result += "\\t"
    case 0..<32, 0x7F..<0xA0, 0x2028...0x202E, 0x2066...0x2069, 0xFEFF, 0xFFFE, 0xFFFF:
      result += "\\u{\(String(scalar.value, radix: 16))}"
    default: result.unicodeScalars.append(scalar)
    }
  }
}

extension String {
  /// For XML and HTML, in text or an attribute. What XML cannot hold at all is spelt as an escape.
  package var markup: String {
    var result = ""
    for scalar in unicodeScalars {
      switch scalar {
      case "&": result += "&amp;"
      case "<": result += "&lt;"
      case ">": result += "&gt;"
      case "\"": result += "&quot;"
      case "\n": result += "&#10;"
      case " "..."~": result.unicodeScalars.append(scalar)
      default: result += Spelling.printable(String(scalar))
      }
    }
    return result
  }
}
