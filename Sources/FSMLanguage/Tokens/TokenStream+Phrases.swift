import FSMModel

/// The names and lists that all statements are made of. `what` is what an error says was expected.
extension TokenStream {
  /// One of the words that are an enum's raw values.
  func keyword<Choice>(of type: Choice.Type) throws -> Choice
  where Choice: RawRepresentable<String> & CaseIterable {
    if current.kind == .word, let choice = Choice(rawValue: current.text) {
      advance()
      return choice
    }

    let words: [String] = Choice.allCases.map(\.rawValue)
    var choices: [String] = words.map { "'\($0)'" }
    let last: String = choices.removeLast()
    throw expected("\(choices.joined(separator: ", ")) or \(last)", keywords: words)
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

  /// Names joined by dots, as one name.
  func dottedName(_ what: String) throws -> Name {
    let start: SourcePosition = position
    return Name(try path(what).joined(separator: "."), at: start)
  }

  /// A mention of a state, in the block of the state `scope`.
  func state(scope: Int = outermostScope) throws -> StateReference {
    let start: SourcePosition = position
    return StateReference(try path("a state"), scope: scope, at: start)
  }

  func states(scope: Int = outermostScope, separator: String = ",") throws -> [StateReference] {
    try list(separator: separator) { try state(scope: scope) }
  }

  /// The grade that follows a fact, if one does.
  func grade() throws -> Double? {
    guard case .number(let value) = current.kind else { return nil }
    guard let grade = value.number, (0...1).contains(grade) else {
      throw Finding(.type, "a grade lies between 0 and 1", at: position)
    }
    advance()
    return grade
  }

  /// One or more items with a separator between them.
  func list<Item>(separator: String = ",", _ item: () throws -> Item) rethrows -> [Item] {
    var items: [Item] = []
    repeat {
      items.append(try item())
    } while takeJoining(separator)
    return items
  }

  /// Any number of items between brackets, over as many lines as they like.
  func enclosed<Item>(_ open: String, _ close: String, _ item: () throws -> Item) throws -> [Item] {
    try expect(open)

    var items: [Item] = []
    repeat {
      skipNewlines()
      if isAt(close) { break }
      items.append(try item())
      skipNewlines()
    } while take(",")

    try expect(close)
    return items
  }

  private func path(_ what: String) throws -> [String] {
    var names: [String] = [try name(what).text]
    while isAt("."), peek(1).isName {
      advance()
      names.append(try name(what).text)
    }
    return names
  }
}
