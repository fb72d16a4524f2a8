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
    return text.utf8.split(separator: 10, omittingEmptySubsequences: false).enumerated().map { index, bytes in
      var line: Substring = Substring(bytes)
      if bytes.contains(where: { $0 > 127 || $0 == 9 }) {
        line = Substring(line.unicodeScalars.map { plain[$0] ?? String($0) }.joined())
      }
      return SourceLine(
        text: line.trimmed, position: context.position(line: index + 1, column: line.prefix { $0 == " " }.count + 1))
    }
  }

  var firstWord: String { text.prefix { $0 != " " && $0 != ":" && $0 != "{" }.lowercased() }

  func error(_ message: String, _ code: Finding.Code = .syntax) -> Finding { Finding(code, message, at: position) }
}

extension StringProtocol where SubSequence == Substring {
  var trimmed: Substring {
    var rest: Substring = drop(while: \.isWhitespace)
    while rest.last?.isWhitespace == true { rest.removeLast() }
    return rest
  }

  /// What comes before and after the first `mark`, both trimmed.
  func cut(at mark: String) -> (before: Substring, after: Substring)? {
    firstRange(of: mark).map { (self[..<$0.lowerBound].trimmed, self[$0.upperBound...].trimmed) }
  }

  var unquoted: Substring { first == "\"" && dropFirst().last == "\"" ? dropFirst().dropLast() : self[...] }

  /// Split where `isMark` holds outside quotes and brackets, into at most `most` pieces.
  func splitOutsideBrackets(most: Int = .max, at isMark: (Character) -> Bool) -> [Substring] {
    var (pieces, start, depth, isQuoted): ([Substring], Index, Int, Bool) = ([], startIndex, 0, false)
    for index in indices where pieces.count < most - 1 {
      let character: Character = self[index]
      if character == "\"" { isQuoted.toggle() }
      guard !isQuoted else { continue }
      if depth == 0, isMark(character) {
        (pieces, start) = (pieces + [self[start..<index].trimmed], self.index(after: index))
      }
      if "([{".contains(character) { depth += 1 } else if ")]}".contains(character) { depth = Swift.max(0, depth - 1) }
    }
    return pieces + [self[start...].trimmed]
  }
}

extension Substring {
  mutating func take(_ prefix: String) -> Bool {
    guard starts(with: prefix) else { return false }
    self = dropFirst(prefix.count).drop { $0 == " " }
    return true
  }

  mutating func take(while belongs: (Character) -> Bool) -> Substring {
    let taken: Substring = prefix(while: belongs)
    self = self[taken.endIndex...].drop { $0 == " " }
    return taken
  }
}
