import FSMModel

/// The bounds that hold on each line of any file, before a reader sees it.
enum LineLimits {
  /// Parsers bound their own nesting. This also catches what they would only skip, or keep as a
  /// label.
  private static let brackets: Int = 10 * Limits.nesting

  /// Refuses text with a NUL byte, or with a line that is too long or too deeply bracketed.
  static func check(_ text: String, file: String) throws(Finding) {
    let longestLine: Int = isJSONOrXML(text, file: file) ? .max : Limits.lineBytes
    var position = SourcePosition(file: file)
    var length = 0
    var openBrackets = 0

    for byte in text.utf8 {
      length += 1
      switch Unicode.Scalar(byte) {
      case "\n":
        position.line += 1
        length = 0
        openBrackets = 0
      case "(", "[", "{": openBrackets += 1
      case ")", "]", "}": openBrackets = max(0, openBrackets - 1)
      case "\0": throw .notText(at: position)
      default: break
      }

      guard openBrackets <= brackets else { throw .tooDeep(at: position) }
      guard length <= longestLine else {
        let message = "this line is longer than \(Limits.lineBytes / Limits.megabyte) MB"
        throw Finding(.tooLarge, message, at: position)
      }
    }
  }

  /// Machines are often exported as JSON or XML on one line.
  private static func isJSONOrXML(_ text: String, file: String) -> Bool {
    let firstVisible: UInt8? = text.utf8.first { $0 > UInt8(ascii: " ") }
    let looksSo: Bool = firstVisible == UInt8(ascii: "{") || firstVisible == UInt8(ascii: "<")
    return looksSo && !SpecFiles.hasSpecExtension(file)
  }
}

extension Finding {
  static func notText(at position: SourcePosition) -> Finding {
    Finding(.syntax, "this is not a text file: it has a NUL byte", at: position)
  }
}
