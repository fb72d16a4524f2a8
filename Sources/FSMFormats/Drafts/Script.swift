import FSMLanguage
import FSMModel

/// Reads the text of JavaScript and its look-alikes, with no regard to names or types.
enum Script {
  private static let symbolRespellings: KeyValuePairs<String, String> = [
    "===": "==",
    "!==": "!=",
    ":=": "=",
    "_event.data.": "",
    ".length": ".count",
    ".includes(": ".contains(",
    ".startsWith(": ".hasPrefix(",
    ".endsWith(": ".hasSuffix(",
    ".toLowerCase(": ".lowercased(",
    ".toUpperCase(": ".uppercased(",
    "Math.": "",
  ]
  private static let wordRespellings: [Substring: String] = [
    "null": "nil", "In": "in", "and": "&&", "or": "||", "True": "true", "False": "false",
  ]
  /// The objects through which scripts reach the machine's variables.
  private static let holders: Set<Substring> = ["global", "context", "ctx", "this"]
  private static let increments: KeyValuePairs<String, String> = ["++": " += 1", "--": " -= 1"]
  private static let assignmentMarks: [String] = ["=", "++", "--"]

  static func statements(in script: String) -> [String] {
    let body: Substring = script.trimmed.unwrapped(from: "{", to: "}")
    return body.splitOutsideBrackets(at: ";", "\n").filter { !$0.isEmpty }.map(String.init)
  }

  static func expression(_ text: String, at position: SourcePosition) -> Expr? {
    SpecReader.expression(respelt(text), at: position)
  }

  /// The statement as a `do` action, if it is a single assignment, increment or declaration.
  static func assignment(_ statement: LocatedText) -> Action? {
    var text: Substring = respelt(statement.text).trimmed
    text.skip("var ", "let ", "const ")
    for (mark, change) in increments {
      if let variable = text.before(suffix: mark) ?? text.after(prefix: mark) {
        text = variable + change
      }
    }
    return onlyAction(in: "do " + text, at: statement.position)
  }

  /// The statement as an action of any kind. Writers put the language's own `emit`, `raise` and
  /// `when` where a format has no way to say them.
  static func action(_ statement: LocatedText) -> Action? {
    guard isClause(statement.text) else { return assignment(statement) }
    return onlyAction(in: statement.text, at: statement.position) ?? assignment(statement)
  }

  static func isClause(_ statement: String) -> Bool {
    statement.hasPrefix("emit ") || statement.hasPrefix("raise ")
      || (statement.hasPrefix("when ") && statement.hasSuffix(" }"))
  }

  /// The names that a statement may change, erring on the side of more.
  static func namesAssigned(in statement: String) -> [String] {
    guard mayAssign(statement[...]) else { return [] }
    if let (target, value) = statement.cut(at: "="), !mayAssign(value) {
      return words(in: target)
    }
    return words(in: statement[...])
  }

  private static func mayAssign(_ text: Substring) -> Bool {
    assignmentMarks.contains { text.contains($0) }
  }

  private static func words(in text: Substring) -> [String] {
    text.unicodeScalars.split { !Spelling.continuesName($0) }.map { String($0) }
  }

  private static func onlyAction(in clause: String, at position: SourcePosition) -> Action? {
    guard let actions = SpecReader.actions(clause, at: position) else { return nil }
    return actions.count == 1 ? actions[0] : nil
  }

  // MARK: Respelling

  /// Respells what JavaScript writes differently, outside quoted text.
  private static func respelt(_ script: String) -> String {
    var rest: Substring = script[...]
    var result = ""
    while let first = rest.first {
      if first == "\"" || first == "'" {
        result += takeQuotedText(from: &rest)
      } else if let (old, new) = symbolRespellings.first(where: { rest.hasPrefix($0.key) }) {
        rest = rest.dropFirst(old.count)
        result += new
      } else if first.isLetter || first == "_" {
        result += takeWord(from: &rest)
      } else {
        result.append(rest.removeFirst())
      }
    }
    return result
  }

  /// Takes text in either kind of quotes, and returns it in double ones.
  private static func takeQuotedText(from rest: inout Substring) -> String {
    let quote: Character = rest.removeFirst()
    var body = ""
    var isEscaped = false
    while let next = rest.popFirst(), next != quote || isEscaped {
      if next == "\"", !isEscaped { body.append("\\") }
      body.append(next)
      isEscaped = next == "\\" && !isEscaped
    }
    return "\"\(body)\""
  }

  /// Takes a word, and returns what the language writes for it, which for a holder is nothing.
  private static func takeWord(from rest: inout Substring) -> String {
    let word: Substring = rest.prefix { $0.isLetter || $0.isNumber || $0 == "_" }
    rest = rest[word.endIndex...]
    if rest.first == ".", holders.contains(word) {
      rest.removeFirst()
      return ""
    }
    return wordRespellings[word] ?? String(word)
  }
}
