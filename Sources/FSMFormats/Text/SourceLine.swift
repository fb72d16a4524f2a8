import FSMModel

/// A line of a diagram, without the white space round it. Readers take what they have read off the
/// front of its text.
struct SourceLine {
  /// What word processors make of spaces and quotes, and what was meant.
  private static let plainForms: [Unicode.Scalar: Unicode.Scalar] = [
    "\u{A0}": " ", "\u{202F}": " ", "\u{3000}": " ", "\t": " ", "“": "\"", "”": "\"",
  ]

  var text: Substring
  var position: SourcePosition

  /// The lines of a file, with plain spaces and quotes put back.
  static func split(_ text: String, in context: ImportContext) -> [SourceLine] {
    let lines = text.utf8.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    return lines.enumerated().map { index, bytes in
      let line: Substring = plain(Substring(bytes))
      let indent: Int = line.prefix { $0 == " " }.count
      let position: SourcePosition = context.position(line: index + 1, column: indent + 1)
      return SourceLine(text: line.trimmed, position: position)
    }
  }

  private static func plain(_ line: Substring) -> Substring {
    let isPlain: Bool = line.utf8.allSatisfy { UTF8.isASCII($0) && $0 != UInt8(ascii: "\t") }
    guard !isPlain else { return line }

    let scalars = String.UnicodeScalarView(line.unicodeScalars.map { plainForms[$0] ?? $0 })
    return Substring(String(scalars))
  }

  /// In lower case.
  var firstWord: String {
    text.prefix { $0 != " " && $0 != ":" && $0 != "{" }.lowercased()
  }

  /// The text from the first run of spaces on, without them.
  var afterFirstSpace: Substring {
    text.drop { $0 != " " }.drop { $0 == " " }
  }

  /// Whether nothing is left, or one of the `marks` is next.
  func isAtEnd(orAnyOf marks: String) -> Bool {
    guard let next = text.first else { return true }
    return marks.contains(next)
  }

  func error(_ message: String, code: Finding.Code = .syntax) -> Finding {
    Finding(code, message, at: position)
  }

  /// The error for a line that goes on with something other than what is `wanted`.
  func expected(_ wanted: String) -> Finding {
    let found: String = text.isEmpty ? "the end of the line" : Spelling.cited(String(text))
    return error("expected \(wanted), but found \(found)")
  }
}

extension ArraySlice<SourceLine> {
  /// Drops lines up to and including the one that ends a block. Returns false, with none left, if
  /// no line does.
  mutating func skip(through isEnd: (Substring) -> Bool) -> Bool {
    while let line = popFirst() {
      if isEnd(line.text) { return true }
    }
    return false
  }
}
