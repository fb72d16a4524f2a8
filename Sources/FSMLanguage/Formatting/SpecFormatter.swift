import FSMModel

/// Tidies the layout of `.fsm` text. It works on tokens, so comments, order and line breaks stay
/// as they were.
package enum SpecFormatter {
  /// The text must be free of syntax errors.
  package static func format(_ text: String) -> String {
    var lexer = Lexer(text, from: SourcePosition(file: ""), diagnostics: Diagnostics())
    let spacer = TokenSpacer(source: lexer.source)

    var indenter = Indenter()
    for row in tidied(rows(from: &lexer)) {
      indenter.append(spacer.line(of: row), code: row.filter { $0.kind != .comment })
    }
    return indenter.lines.map { $0 + "\n" }.joined()
  }

  /// The tokens of each line.
  private static func rows(from lexer: inout Lexer) -> [[Token]] {
    var rows: [[Token]] = [[]]
    while true {
      let token: Token = lexer.next()
      switch token.kind {
      case .end: return rows
      case .newline: rows.append([])
      default: rows[rows.count - 1].append(token)
      }
    }
  }

  /// Pulls a lone `{` up to its line, and leaves at most one blank line anywhere, and none at the
  /// edge of a block.
  private static func tidied(_ rows: [[Token]]) -> [[Token]] {
    var result: [[Token]] = []
    var followsBlankLine = false

    for row in rows {
      guard let first = row.first else {
        followsBlankLine = true
        continue
      }
      defer { followsBlankLine = false }

      guard let previous = result.last else {
        result.append(row)
        continue
      }
      if first.spells("{"), previous.last?.kind != .comment {
        result[result.count - 1] += row
        continue
      }

      let isAtEdgeOfBlock: Bool = opensBlock(previous) || first.spells("{") || first.spells("}")
      if followsBlankLine, !isAtEdgeOfBlock {
        result.append([])
      }
      result.append(row)
    }
    return result
  }

  private static func opensBlock(_ row: [Token]) -> Bool {
    let lastOfCode: Token? = row.last { $0.kind != .comment }
    return lastOfCode?.spells("{") == true
  }
}
