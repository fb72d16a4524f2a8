import FSMModel

/// Writes the tokens of one line, with the usual spaces between them.
struct TokenSpacer {
  private static let noSpaceBefore: [String] = [",", ";", ":", ")", "]", ".", "?", "...", "..<"]
  private static let noSpaceAfter: [String] = ["(", "[", ".", "!", "...", "..<"]
  private static let gapBeforeComment: String = "  "

  /// The text that the tokens came from.
  let source: [Unicode.Scalar]

  func line(of row: [Token]) -> String {
    let conditionalMarks: Set<Int> = Self.marksOfConditionals(in: row)
    var line = ""
    for (index, token) in row.enumerated() {
      if token.kind == .comment, index > 0 {
        line += Self.gapBeforeComment
      } else if conditionalMarks.contains(index) || hasSpace(before: index, in: row) {
        line += " "
      }
      line += text(of: token)
    }
    return line
  }

  /// The places of each `?` and `:` of `c ? a : b`. Any other `?` ends a type, and any other `:` a
  /// label.
  private static func marksOfConditionals(in row: [Token]) -> Set<Int> {
    var marks: Set<Int> = []
    // For the line and each open bracket, the last `?`s that have had no `:` yet.
    var waiting: [[Int]] = [[]]
    for (index, token) in row.enumerated() {
      if token.isOpeningBracket {
        waiting.append([])
      } else if token.isClosingBracket, waiting.count > 1 {
        waiting.removeLast()
      } else if token.spells(anyOf: [",", ";", "="]) {
        waiting[waiting.count - 1] = []
      } else if token.spells("?") {
        waiting[waiting.count - 1].append(index)
      } else if token.spells(":"), let question = waiting[waiting.count - 1].popLast() {
        marks.formUnion([question, index])
      }
    }
    return marks
  }

  private func text(of token: Token) -> String {
    switch token.kind {
    case .quoted: quotedText(of: token)
    case .backticked: String(String.UnicodeScalarView(source[token.extent]))
    case .comment: withoutTrailingSpace(token.text)
    default: token.text
    }
  }

  /// Text keeps its escapes and hashes as they were written, unless its quotes were curly.
  private func quotedText(of token: Token) -> String {
    let written: ArraySlice<Unicode.Scalar> = source[token.extent]
    let openingQuote: Unicode.Scalar? = written.first { $0 != "#" }
    guard openingQuote == "\"" else { return Spelling.quoted(token.text) }
    return String(String.UnicodeScalarView(written))
  }

  private func withoutTrailingSpace(_ text: String) -> String {
    var scalars: String.UnicodeScalarView = text.unicodeScalars
    while scalars.last?.properties.isWhitespace == true {
      scalars.removeLast()
    }
    return String(scalars)
  }

  private func hasSpace(before index: Int, in row: [Token]) -> Bool {
    guard index > 0 else { return false }
    let left: Token = row[index - 1]
    let right: Token = row[index]

    if right.spells(anyOf: Self.noSpaceBefore) || left.spells(anyOf: Self.noSpaceAfter) {
      return false
    }
    // Only the writer's spacing tells a call from a keyword before a bracket.
    if left.isName, right.spells("(") {
      return !left.touches(right)
    }
    if case .number = left.kind, right.kind == .word, TimeUnit(rawValue: right.text) != nil {
      return !left.touches(right)
    }
    if left.spells("-") {
      return !isSign(left, after: row[..<(index - 1)].last, before: right)
    }
    return true
  }

  /// Whether a `-` negates rather than subtracts. After a word, which may be a keyword or a
  /// variable, only the writer's spacing tells.
  private func isSign(_ minus: Token, after previous: Token?, before operand: Token) -> Bool {
    guard let previous else { return minus.touches(operand) }

    switch previous.kind {
    case .symbol: return !previous.isClosingBracket
    case .word: return !previous.touches(minus) && minus.touches(operand)
    default: return false
    }
  }
}

extension Token {
  /// Whether the next token was written with no space after this one.
  fileprivate func touches(_ next: Token) -> Bool {
    extent.upperBound == next.extent.lowerBound
  }
}
