/// Indents lines: a level for each open bracket, and one more where a statement goes on.
struct Indenter {
  /// The symbols that can end a statement, brackets and wildcards aside.
  private static let finalSymbols: [String] = [";", "?"]
  /// After these, `*` stands for any event or state, and does not multiply.
  private static let beforeWildcard: [String] = ["on", "in", ".", ","]

  private(set) var lines: [String] = []
  private var openBrackets: Int = 0
  private var isContinuing: Bool = false

  /// Adds a line, whose tokens other than comments are `code`.
  mutating func append(_ line: String, code: [Token]) {
    let indent = String(repeating: indentation, count: level(of: code))
    lines.append(line.isEmpty ? "" : indent + line)

    openBrackets += code.count(where: \.isOpeningBracket)
    openBrackets -= code.count(where: \.isClosingBracket)
    if let last = code.last {
      isContinuing = continues(after: last, following: code.dropLast().last)
    }
  }

  private func level(of code: [Token]) -> Int {
    let closedAtOnce: Int = code.prefix(while: \.isClosingBracket).count
    let level: Int = max(0, openBrackets - closedAtOnce)
    return isContinuing && closedAtOnce == 0 ? level + 1 : level
  }

  /// Whether a line that ends with these tokens sets the next one in.
  private func continues(after last: Token, following previous: Token?) -> Bool {
    guard last.kind == .symbol, !last.isOpeningBracket, !last.isClosingBracket else { return false }

    if last.spells("*") {
      let isWildcard: Bool = previous?.spells(anyOf: Self.beforeWildcard) == true
      return !isWildcard
    }
    if last.spells(",") {
      return !isInBracketedList
    }
    return !last.spells(anyOf: Self.finalSymbols)
  }

  /// Whether the last line stands inside brackets that an earlier one opened, which already set
  /// it in.
  private var isInBracketedList: Bool {
    guard let opening = lines.dropLast().last(where: { !$0.hasSuffix(",") }) else { return false }
    return opening.hasSuffix("(") || opening.hasSuffix("[")
  }
}

extension Token {
  var isOpeningBracket: Bool { spells("{") || spells("(") || spells("[") }
  var isClosingBracket: Bool { spells("}") || spells(")") || spells("]") }
}
