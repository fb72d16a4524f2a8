import FSMModel

/// The parsers' view of the tokens: looking ahead, expecting, and carrying on after an error.
final class TokenStream {
  /// Thrown where the error has already been reported.
  struct Reported: Error {}

  let diagnostics: Diagnostics
  private var lexer: Lexer
  private var ahead: [Token] = []
  private var depth: Int = 0
  /// Set when a limit is passed, after which nothing more is read.
  private var isAbandoned: Bool = false

  init(_ text: String, from position: SourcePosition, diagnostics: Diagnostics) {
    lexer = Lexer(text, from: position, diagnostics: diagnostics)
    self.diagnostics = diagnostics
  }

  var current: Token { self[0] }
  var position: SourcePosition { current.position }

  subscript(offset: Int) -> Token {
    while ahead.count <= offset {
      let token: Token = lexer.next()
      if token.kind != .comment { ahead.append(token) }
    }
    return ahead[offset]
  }

  @discardableResult
  func advance() -> Token {
    _ = current
    return ahead.removeFirst()
  }

  func take(_ text: String) -> Bool {
    guard current == text else { return false }
    advance()
    return true
  }

  /// Takes a symbol after which the statement may go on on the next line.
  func takeJoining(_ text: String) -> Bool {
    guard take(text) else { return false }
    skipNewlines()
    return true
  }

  func skipNewlines() {
    while current.kind == .newline { advance() }
  }

  func expect(_ text: String) throws {
    guard take(text) else { throw expected("'\(text)'") }
  }

  func expected(_ what: String, keywords: [String] = []) -> any Error {
    guard current.kind != .invalid else { return Reported() }
    let nearest: String? =
      current.kind == .word
      ? NearestName.find(current.text, among: keywords.filter { $0 != current.text }) : nil
    return Finding(
      .syntax,
      "expected \(what), but found \(current.cited)"
        + (nearest.map { "; did you mean '\($0)'?" } ?? ""),
      at: position)
  }

  func keyword<Choice: RawRepresentable<String> & CaseIterable>(of type: Choice.Type) throws
    -> Choice
  {
    let words: [String] = Choice.allCases.map(\.rawValue)
    guard current.kind == .word, let choice = Choice(rawValue: current.text) else {
      throw expected(
        words.dropLast().map { "'\($0)'" }.joined(separator: ", ") + " or '\(words.last ?? "")'",
        keywords: words)
    }
    advance()
    return choice
  }

  func name(_ what: String) throws -> Name {
    if case .number = current.kind {
      throw expected("\(what) (a name that is a number goes in double quotes)")
    }
    guard current.isName else { throw expected(what) }
    guard !current.text.isEmpty else {
      throw Finding(.syntax, "a name cannot be empty", at: position)
    }
    let token: Token = advance()
    return Name(token.text, at: token.position)
  }

  /// Names joined by dots.
  func path(_ what: String) throws -> [String] {
    var names: [String] = [try name(what).text]
    while current == ".", self[1].isName {
      advance()
      names.append(try name(what).text)
    }
    return names
  }

  func dottedName(_ what: String) throws -> Name {
    let start: SourcePosition = position
    return Name(try path(what).joined(separator: "."), at: start)
  }

  func state(scope: Int = 0) throws -> StateReference {
    let start: SourcePosition = position
    return StateReference(try path("a state"), scope: scope, at: start)
  }

  /// One or more items with a separator between them.
  func list<Item>(separator: String = ",", _ item: () throws -> Item) rethrows -> [Item] {
    var items: [Item] = []
    repeat { items.append(try item()) } while takeJoining(separator)
    return items
  }

  /// Any number of items between brackets, over as many lines as they like.
  func enclosed<Item>(_ open: String, _ close: String, _ item: () throws -> Item) throws -> [Item] {
    try expect(open)
    var items: [Item] = []
    repeat {
      skipNewlines()
      if current == close { break }
      items.append(try item())
      skipNewlines()
    } while take(",")
    try expect(close)
    return items
  }

  func nested<Result>(_ work: () throws -> Result) throws -> Result {
    guard depth < Limits.nesting else { throw Finding.tooDeep(at: position) }
    depth += 1
    defer { depth -= 1 }
    return try work()
  }

  /// Whether a block follows, which may start on a later line.
  func findBlock() -> Bool {
    while current.kind == .newline, self[1].kind == .newline { advance() }
    if current.kind == .newline, self[1] == "{" { advance() }
    return current == "{"
  }

  func block(_ statement: () throws -> Void) throws {
    guard findBlock() else { throw expected("'{'") }
    let open: SourcePosition = advance().position
    try nested { statements(inBlock: true, statement) }
    guard take("}") else {
      throw isAbandoned ? Reported() : Finding(.syntax, "this '{' is never closed", at: open)
    }
  }

  /// Reads statements, and after a bad one goes on with the next.
  func statements(inBlock: Bool = false, _ statement: () throws -> Void) {
    while true {
      while current.kind == .newline || current == ";" { advance() }
      if diagnostics.isFull { isAbandoned = true }
      if current.kind == .end || isAbandoned || inBlock && current == "}" { return }
      let start: Int = current.extent.lowerBound
      do {
        try statement()
        guard current.endsStatement else {
          throw expected(
            "the end of the line",
            keywords: ["on", "auto", "if", "else", "do", "raise", "emit", "rejected", "runs"])
        }
      } catch {
        if let finding = error as? Finding { diagnostics.add(finding) }
        if (error as? Finding)?.code == .tooLarge { isAbandoned = true }
        if current.extent.lowerBound == start, current == "}" { advance() }
        skipStatement()
      }
    }
  }

  private func skipStatement() {
    var open = 0
    while current.kind != .end, !isAbandoned, open > 0 || !current.endsStatement {
      if current == "{" { open += 1 } else if current == "}" { open -= 1 }
      if open > Limits.nesting {
        diagnostics.add(.tooDeep(at: position))
        isAbandoned = true
      }
      if !takeJoining(",") { advance() }
    }
  }
}
