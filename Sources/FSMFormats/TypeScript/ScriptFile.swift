import FSMModel

/// The tokens of a script, with its brackets paired and its constants found.
struct ScriptFile {
  /// What a name was declared as.
  enum Declaration {
    /// The index of the first token of its value.
    case value(at: Int)
    /// The index of the `{` of its cases.
    case enumeration(at: Int)
  }

  /// Type arguments with more tokens than this are taken for comparisons.
  private static let longestTypeArguments: Int = 400
  /// A declaration's type, a list of parameters or a function's body with no braces is followed
  /// only this far.
  static let longestClause: Int = 400
  static let declaringWords: [String] = ["const", "let", "var"]
  /// No type has these outside its own brackets.
  private static let signsOfValues: [String] = [
    ":", ";", "=", "&&", "||", "==", "===", "!==", "!=",
  ]

  let tokens: [ScriptToken]
  /// A name that is declared more than once has none, as which one is meant depends on the scope.
  /// Nor has one that is assigned again.
  private(set) var declarations: [String: Declaration] = [:]
  /// The name that each declaration gives, by the index of the first token of its value.
  private(set) var namesByValue: [Int: String] = [:]
  /// For each bracket, the index of the other of its pair.
  private(set) var partners: [Int: Int] = [:]

  /// The tokens that name a parameter of a function round them, and so no constant.
  private(set) var parameters: Set<Int> = []

  init(_ text: String, from start: SourcePosition) {
    tokens = ScriptLexer.tokens(in: text, from: start)
    pairBrackets()
    findDeclarations()
    for name in reboundNames {
      declarations[name] = nil
    }
    parameters = usesOfParameters
  }

  func spells(_ text: String, at index: Int) -> Bool {
    tokens.indices.contains(index) && tokens[index].spells(text)
  }

  /// The index after a token, with all that it brackets.
  func index(after index: Int) -> Int {
    (tokens[index].opens ? partners[index] ?? tokens.count - 1 : index) + 1
  }

  /// How many tokens a pair of brackets holds, with what inner pairs hold left out.
  func width(ofBracketsAt open: Int) -> Int {
    let close: Int = partners[open] ?? tokens.count
    var width = 0
    var next: Int = open

    while next < close {
      width += 1
      next = next == open ? open + 1 : index(after: next)
    }
    return width
  }

  /// The index after `<…>`, if type arguments start here, and otherwise this one.
  func skippingTypeArguments(at start: Int) -> Int {
    guard spells("<", at: start), start > 0, tokens[start - 1].kind == .word else { return start }
    var depth = 0
    var next: Int = start

    for _ in 0..<Self.longestTypeArguments where next < tokens.count {
      let token: ScriptToken = tokens[next]
      if token.closes || Self.signsOfValues.contains(where: token.spells) { break }
      if token.spells("<") { depth += 1 }
      if token.spells(">") { depth -= 1 }

      next = index(after: next)
      guard depth == 0 else { continue }

      // In `a < b, c > d`, an operand follows. After a type, only a sign or a new line does.
      let isType: Bool =
        next == tokens.count || tokens[next].kind == .sign
        || tokens[next].position.line > token.position.line
      return isType ? next : start
    }
    return start
  }

  /// The pieces between the commas inside a pair of brackets.
  func items(inBracketsAt open: Int) -> [Range<Int>] {
    let end: Int = partners[open] ?? tokens.count
    var items: [Range<Int>] = []
    var start: Int = open + 1
    var next: Int = start

    while next < end {
      if tokens[next].spells(",") {
        items.append(start..<next)
        start = next + 1
      }
      next = max(skippingTypeArguments(at: next), index(after: next))
    }
    return (items + [start..<end]).filter { !$0.isEmpty }
  }

  /// A closing bracket that matches nothing, as in the text of JSX, is passed over.
  private mutating func pairBrackets() {
    var open: [Int] = []
    for (index, token) in tokens.enumerated() {
      if token.opens {
        open.append(index)
      } else if token.closes, let last = open.last,
        ["()", "[]", "{}"].contains(tokens[last].text + token.text)
      {
        partners[last] = index
        partners[index] = open.removeLast()
      }
    }
  }

  private mutating func findDeclarations() {
    var seen: Set<String> = []

    for index in tokens.indices.dropLast(2) where tokens[index + 1].kind == .word {
      let name: String = tokens[index + 1].text
      let declaration: Declaration

      if tokens[index].spells("enum"), tokens[index + 2].spells("{") {
        declaration = .enumeration(at: index + 2)
      } else if Self.declaringWords.contains(where: tokens[index].spells),
        let start = value(after: index + 2)
      {
        declaration = .value(at: start)
        namesByValue[start] = name
      } else {
        continue
      }
      declarations[name] = seen.insert(name).inserted ? declaration : nil
    }
  }

  /// The index after `=`, or after `: Type =`.
  private func value(after start: Int) -> Int? {
    guard spells("=", at: start) || spells(":", at: start) else { return nil }
    var next: Int = start

    for _ in 0..<Self.longestClause where next < tokens.count {
      if tokens[next].spells("=") { return next + 1 }
      if tokens[next].closes || ([";"] + Self.declaringWords).contains(where: tokens[next].spells) {
        break
      }
      next = index(after: next)
    }
    return nil
  }
}
