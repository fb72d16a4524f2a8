/// How names and text are written in a spec, so that what a message prints can be pasted into one.
package enum Spelling {
  /// Words that could be read as keywords where a name is expected.
  private static let reserved: Set<String> = ["self", "none", "nil", "true", "false"]

  /// The most of a name that a sentence shows.
  private static let longestCitation: Int = 100

  // MARK: Names

  package static func startsName(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar {
    case "a"..."z", "A"..."Z", "_": true
    default: !scalar.isASCII && scalar.properties.isXIDStart
    }
  }

  package static func continuesName(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar {
    case "a"..."z", "A"..."Z", "0"..."9", "_": true
    default: !scalar.isASCII && scalar.properties.isXIDContinue
    }
  }

  package static func isIdentifier(_ text: some StringProtocol) -> Bool {
    guard let first = text.unicodeScalars.first else { return false }
    return startsName(first) && text.unicodeScalars.allSatisfy(continuesName)
  }

  /// A name, in quotes if it needs them.
  package static func name(_ text: String) -> String {
    let needsQuotes: Bool = !isIdentifier(text) || reserved.contains(text)
    return needsQuotes ? quoted(text) : text
  }

  /// The name of an event or output, which may have dots in it.
  package static func dottedName(_ text: String) -> String {
    let parts: [Substring] = text.split(separator: ".", omittingEmptySubsequences: false)
    guard parts.count > 1, parts.allSatisfy(isIdentifier) else { return name(text) }

    return reserved.contains(String(parts[0])) ? quoted(text) : text
  }

  /// A name in an expression, where quotes would make it text.
  package static func operand(_ text: String) -> String {
    let parts: [Substring] = text.split(separator: ".", omittingEmptySubsequences: false)
    let isLiteral: Bool = ["nil", "true", "false"].contains(parts[0])
    guard isLiteral || !parts.allSatisfy(isIdentifier) else { return text }

    let escaped: String = printable(text.replacing("\\", with: "\\\\"))
    return "`\(escaped.replacing("`", with: "\\u{60}"))`"
  }

  /// A state's name after those of its ancestors.
  package static func path(_ names: [String]) -> String {
    names.map(name).joined(separator: ".")
  }

  /// "(a: 1, b: 2)", in the order of the labels.
  package static func arguments(_ values: [String: Value]) -> String {
    let labelled: [String] = values.inKeyOrder.map { "\(dottedName($0.key)): \($0.value)" }
    return "(\(labelled.joined(separator: ", ")))"
  }

  // MARK: Text

  /// The text as a string literal.
  package static func quoted(_ text: String) -> String {
    var result = "\""
    for scalar in text.unicodeScalars {
      if scalar == "\"" || scalar == "\\" {
        result += "\\"
      }
      appendPrintable(scalar, to: &result)
    }
    return result + "\""
  }

  /// The text on one line, with what a terminal would act on written as escapes.
  package static func printable(_ text: String) -> String {
    var result = ""
    for scalar in text.unicodeScalars {
      appendPrintable(scalar, to: &result)
    }
    return result
  }

  /// A name inside a sentence, cut short if it would fill the screen.
  package static func cited(_ text: String) -> String {
    let shown: String = clipped(text, to: longestCitation)
    return "'\(printable(shown))'"
  }

  /// The first `length` Unicode scalars, with an ellipsis if there were more.
  package static func clipped(_ text: String, to length: Int) -> String {
    let kept: Substring.UnicodeScalarView = text.unicodeScalars.prefix(length)
    let isWhole: Bool = kept.endIndex == text.unicodeScalars.endIndex
    return isWhole ? text : String(kept) + "…"
  }

  private static func appendPrintable(_ scalar: Unicode.Scalar, to result: inout String) {
    switch scalar {
    case "\n": result += "\\n"
    case "\r": result += "\\r"
    case "\t": result += "\\t"
    case _ where isPrintable(scalar): result.unicodeScalars.append(scalar)
    default: result += "\\u{\(String(scalar.value, radix: 16))}"
    }
  }

  private static func isPrintable(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0x00...0x1F, 0x7F...0x9F: false  // Control characters
    case 0x2028, 0x2029: false  // Line and paragraph separators
    case 0x202A...0x202E, 0x2066...0x2069: false  // Changes of writing direction
    case 0xFEFF: false  // The byte order mark
    case 0xFFFE, 0xFFFF: false  // Noncharacters, which XML cannot hold
    default: true
    }
  }

  // MARK: Numbers

  /// "1 state", "2,000 states".
  package static func count(_ number: Int, _ noun: String) -> String {
    let ending: String = number == 1 ? "" : "s"
    return "\(grouped(number)) \(noun)\(ending)"
  }

  /// "12,003,040".
  package static func grouped(_ number: Int) -> String {
    guard number >= 1000 else { return String(number) }

    let lastGroup = String(number % 1000)
    let padding = String(repeating: "0", count: 3 - lastGroup.count)
    return "\(grouped(number / 1000)),\(padding)\(lastGroup)"
  }
}
