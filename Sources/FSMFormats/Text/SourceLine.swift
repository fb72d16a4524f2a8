import FSMModel

/// A line of a diagram, without the white space round it.
struct SourceLine {
  var text: Substring
  var position: SourcePosition

  /// The lines, with what word processors make of arrows, quotes and spaces put back.
  static func split(_ text: String, in context: ImportContext) -> [SourceLine] {
    let plain: [Unicode.Scalar: String] = [
      "\u{A0}": " ", "\u{202F}": " ", "\u{3000}": " ", "\t": " ", "“": "\"", "”": "\"",
    ]
    return text.utf8.split(separator: 10, omittingEmptySubsequences: false).enumerated().map {
      index, bytes in
      var line = Substring(bytes)
      if bytes.contains(where: { $0 > 127 || $0 == 9 }) {
        line = Substring(line.unicodeScalars.map { plain[$0] ?? String($0) }.joined())
      }
      return SourceLine(
        text: line.trimmed,
        position: context.position(line: index + 1, column: line.prefix { $0 == " " }.count + 1))
    }
  }

  var firstWord: String { text.prefix { $0 != " " && $0 != ":" && $0 != "{" }.lowercased() }

  func error(_ message: String, _ code: Finding.Code = .syntax) -> Finding {
    Finding(code, message, at: position)
  }
}

extension ArraySlice<SourceLine> {
  /// Drops lines up to and including the one that ends a block. Returns false, with none left, if no line does.
  mutating func skip(through isEnd: (Substring) -> Bool) -> Bool {
    while let line = popFirst() {
      if isEnd(line.text) { return true }
    }
    return false
  }
}
