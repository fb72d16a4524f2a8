import FSMModel

/// Tidies the layout of `.fsm` text. It works on tokens, so comments, order and line breaks stay as they were.
package enum SpecFormatter {
  /// The text must be free of syntax errors.
  package static func format(_ text: String) -> String {
    var lexer = Lexer(text, from: SourcePosition(file: ""), diagnostics: Diagnostics())
    var rows: [[Token]] = [[]]
    while case let token = lexer.next(), token.kind != .end {
      if token.kind == .newline { rows.append([]) } else { rows[rows.count - 1].append(token) }
    }
    var lines: [String] = []
    var (depth, isContinued): (Int, Bool) = (0, false)
    for row in tidied(rows) {
      let code: [Token] = row.filter { $0.kind != .comment }
      let closers: Int = code.prefix(while: \.closes).count
      let indent: Int = max(0, depth - closers) + (isContinued && closers == 0 ? 1 : 0)
      lines.append(
        row.isEmpty ? "" : String(repeating: "  ", count: indent) + spell(row, in: lexer.scalars))
      depth += code.count(where: \.opens) - code.count(where: \.closes)
      guard let last = code.last else { continue }
      let isWildcard: Bool =
        last == "*"
        && code.dropLast().last.map { $0 == "on" || $0 == "in" || $0 == "." || $0 == "," } == true
      isContinued =
        last.kind == .symbol && !isWildcard && !last.opens && !last.closes
        && ![";", "?"].contains(last.text)
        && !(last == "," && isInBrackets(lines))
    }
    return lines.map { $0 + "\n" }.joined()
  }

  /// Whether the last line stands inside brackets that an earlier one opened, which already set it in.
  private static func isInBrackets(_ lines: [String]) -> Bool {
    lines.dropLast().last { !$0.hasSuffix(",") }.map { $0.hasSuffix("(") || $0.hasSuffix("[") }
      ?? false
  }

  /// Pulls a lone `{` up to its line, and leaves at most one blank line anywhere, and none at the edge of a block.
  private static func tidied(_ rows: [[Token]]) -> [[Token]] {
    var result: [[Token]] = []
    for row in rows {
      guard let first = row.first else {
        if let last = result.last?.last(where: { $0.kind != .comment }) ?? result.last?.last,
          !(last == "{")
        {
          result.append([])
        }
        continue
      }
      if first == "{" || first == "}", result.last?.isEmpty == true { result.removeLast() }
      if first == "{", let last = result.last?.last, last.kind != .comment {
        result[result.count - 1] += row
      } else {
        result.append(row)
      }
    }
    return result.last?.isEmpty == true ? result.dropLast() : result
  }

  private static func spell(_ row: [Token], in source: [Unicode.Scalar]) -> String {
    row.indices.map { index in
      let token: Token = row[index]
      var text: String = token.text
      if token.kind == .quoted {
        let written: ArraySlice<Unicode.Scalar> = source[token.extent]
        text =
          written.first { $0 != "#" } == "\""
          ? String(String.UnicodeScalarView(written)) : Spelling.quoted(token.text)
      }
      while token.kind == .comment, text.unicodeScalars.last?.properties.isWhitespace == true {
        text.unicodeScalars.removeLast()
      }
      return (index == 0 ? "" : gap(before: index, in: row)) + text
    }.joined()
  }

  private static func gap(before index: Int, in row: [Token]) -> String {
    let (left, right): (Token, Token) = (row[index - 1], row[index])
    let wasApart: Bool = left.extent.upperBound < right.extent.lowerBound
    if right.kind == .comment { return "  " }
    if [",", ";", ":", ")", "]", ".", "?", "...", "..<"].contains(where: { right == $0 })
      || ["(", "[", ".", "!", "...", "..<"].contains(where: { left == $0 })
    {
      return ""
    }
    // Only the writer's spacing tells a call from a keyword before a bracket, and a sign from a subtraction.
    if right == "(", left.isName { return wasApart ? " " : "" }
    guard left == "-", index >= 2 else { return left == "-" && !wasApart ? "" : " " }
    let before: Token = row[index - 2]
    let isSign: Bool =
      before.kind == .symbol && !before.closes
      || before.kind == .word && !wasApart && before.extent.upperBound < left.extent.lowerBound
    return isSign ? "" : " "
  }
}

extension Token {
  fileprivate var opens: Bool { self == "{" || self == "(" || self == "[" }
  fileprivate var closes: Bool { self == "}" || self == ")" || self == "]" }
}
