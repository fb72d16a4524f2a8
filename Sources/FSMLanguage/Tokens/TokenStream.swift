import FSMModel

/// The parsers' view of the tokens: looking ahead, expecting, and carrying on after an error.
final class TokenStream {
  /// Thrown where the error has already been reported.
  private struct AlreadyReported: Error {}

  /// What a word may be a misspelling of, where a statement could have ended.
  private static let clauseKeywords: [String] = [
    "on", "auto", "after", "if", "else", "do", "raise", "emit", "rejected", "runs", "calls",
  ]

  let types: NamedTypes
  private let diagnostics: Diagnostics
  private var lexer: Lexer
  private var lookahead: [Token] = []
  private var depth: Int = 0
  /// Set when a limit is passed, after which nothing more is read.
  private var isAbandoned: Bool = false

  init(
    _ text: String, from position: SourcePosition, diagnostics: Diagnostics,
    types: NamedTypes = NamedTypes()
  ) {
    self.types = types
    lexer = Lexer(text, from: position, diagnostics: diagnostics)
    self.diagnostics = diagnostics
  }

  // MARK: - Looking ahead

  var current: Token { peek(0) }
  var position: SourcePosition { current.position }

  /// The token that is so far after the current one, comments aside.
  func peek(_ offset: Int) -> Token {
    readAhead(to: offset)
    return lookahead[offset]
  }

  func isAt(_ keyword: String) -> Bool {
    current.spells(keyword)
  }

  private func readAhead(to offset: Int) {
    while lookahead.count <= offset {
      let token: Token = lexer.next()
      if token.kind != .comment {
        lookahead.append(token)
      }
    }
  }

  // MARK: - Taking tokens

  @discardableResult
  func advance() -> Token {
    readAhead(to: 0)
    return lookahead.removeFirst()
  }

  /// Takes a keyword or symbol if it is next, and says whether it was.
  func take(_ keyword: String) -> Bool {
    guard isAt(keyword) else { return false }
    advance()
    return true
  }

  /// Takes a symbol after which the statement may go on on the next line.
  func takeJoining(_ symbol: String) -> Bool {
    guard take(symbol) else { return false }
    skipNewlines()
    return true
  }

  func skipNewlines() {
    while current.kind == .newline {
      advance()
    }
  }

  /// Takes tokens as far as the end of the statement, and returns them as they were written.
  func takeRestOfStatement() -> String {
    let start: Int = current.extent.lowerBound
    var openBrackets = 0
    while current.kind != .end, openBrackets > 0 || !current.endsStatement {
      if current.isOpeningBracket { openBrackets += 1 }
      if current.isClosingBracket { openBrackets -= 1 }
      if !takeJoining("=") { advance() }
    }
    return String(String.UnicodeScalarView(lexer.source[start..<current.extent.lowerBound]))
  }

  func expect(_ keyword: String) throws {
    guard take(keyword) else { throw expected("'\(keyword)'") }
  }

  /// The error that the current token is not what is wanted. It suggests the nearest of `keywords`.
  func expected(_ what: String, keywords: [String] = []) -> any Error {
    let found: Token = current
    guard found.kind != .invalid else { return AlreadyReported() }

    var message = "expected \(what), but found \(found.cited)"
    let others: [String] = keywords.filter { $0 != found.text }
    if found.kind == .word, let nearest = NearestName.find(found.text, among: others) {
      message += "; did you mean '\(nearest)'?"
    }
    return Finding(.syntax, message, at: found.position)
  }

  // MARK: - Blocks and statements

  /// Reads something inside something else, within the limit that keeps recursion safe.
  func nested<Result>(_ read: () throws -> Result) throws -> Result {
    guard depth < Limits.nesting else { throw Finding.tooDeep(at: position) }
    depth += 1
    defer { depth -= 1 }
    return try read()
  }

  /// Whether a block follows, which may start on a later line. If so, its `{` is now current.
  func findBlock() -> Bool {
    while current.kind == .newline, peek(1).kind == .newline {
      advance()
    }
    if current.kind == .newline, peek(1).spells("{") {
      advance()
    }
    return isAt("{")
  }

  /// Reads statements between braces.
  func block(_ statement: () throws -> Void) throws {
    guard findBlock() else { throw expected("'{'") }
    let opening: SourcePosition = advance().position

    try nested { statements(inBlock: true, statement) }

    if take("}") { return }
    guard !isAbandoned else { throw AlreadyReported() }
    throw Finding(.syntax, "this '{' is never closed", at: opening)
  }

  /// Reads statements, and after a bad one goes on with the next.
  func statements(inBlock: Bool = false, _ statement: () throws -> Void) {
    while findStatement(inBlock: inBlock) {
      let start: Int = current.extent.lowerBound
      do {
        try statement()
        guard current.endsStatement else {
          throw expected("the end of the line", keywords: Self.clauseKeywords)
        }
      } catch {
        recover(from: error, inStatementAt: start)
      }
    }
  }

  /// Moves to the next statement, and says whether there is one to read.
  private func findStatement(inBlock: Bool) -> Bool {
    while current.kind == .newline || isAt(";") {
      advance()
    }
    if diagnostics.isFull {
      isAbandoned = true
    }

    let isAtEnd: Bool = current.kind == .end || (inBlock && isAt("}"))
    return !isAtEnd && !isAbandoned
  }

  private func recover(from error: any Error, inStatementAt start: Int) {
    if let finding = error as? Finding {
      diagnostics.add(finding)
      if finding.code == .tooLarge {
        isAbandoned = true
      }
    }

    // Skipping stops at a `}`, so one that closes nothing would be met for ever.
    if current.extent.lowerBound == start, isAt("}") {
      advance()
    }
    skipStatement()
  }

  /// Skips the rest of a statement, with its blocks and the lines that its lists go on to.
  private func skipStatement() {
    var openBlocks = 0
    while current.kind != .end, !isAbandoned, openBlocks > 0 || !current.endsStatement {
      if isAt("{") {
        openBlocks += 1
      } else if isAt("}") {
        openBlocks -= 1
      }

      if openBlocks > Limits.nesting {
        diagnostics.add(.tooDeep(at: position))
        isAbandoned = true
      }
      if !takeJoining(",") {
        advance()
      }
    }
  }
}
