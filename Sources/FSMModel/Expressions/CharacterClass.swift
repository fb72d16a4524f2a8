/// The characters that one position of a pattern accepts.
struct CharacterClass: Sendable {
  /// What is tried as an example after the members that the pattern names.
  private static let everydayCharacters: String = "aA0 _-.!é"

  let contains: @Sendable (Character) -> Bool
  /// Members that the pattern itself spells out.
  var named: [Character] = []

  /// The members that the pattern names, and then the everyday characters that are members.
  var examples: [Character] {
    (named + Self.everydayCharacters).filter(contains)
  }

  var inverted: CharacterClass {
    CharacterClass { !contains($0) }
  }

  /// The members in either case.
  var ignoringCase: CharacterClass {
    var result = CharacterClass { character in
      let forms: [String] = [String(character), character.lowercased(), character.uppercased()]
      // A change of case can give several characters, as "ß" gives "SS".
      return forms.contains { $0.count == 1 && $0.contains(where: contains) }
    }
    result.named = named
    return result
  }
}

extension CharacterClass {
  static let anyButNewline: CharacterClass = .init { !$0.isNewline }
  static let digit: CharacterClass = .init { character in
    character.unicodeScalars.first?.properties.numericType == .decimal
  }
  static let word: CharacterClass = .init { $0.isLetter || $0.isNumber || $0 == "_" }
  static let whitespace: CharacterClass = .init { $0.isWhitespace }

  static func only(_ character: Character) -> CharacterClass {
    CharacterClass(contains: { $0 == character }, named: [character])
  }

  static func range(_ range: ClosedRange<Character>) -> CharacterClass {
    CharacterClass(
      contains: { !$0.isDecomposedASCII && range.contains($0) },
      named: [range.lowerBound]
    )
  }

  static func union(_ members: [CharacterClass]) -> CharacterClass {
    CharacterClass(
      contains: { character in members.contains { $0.contains(character) } },
      named: members.flatMap(\.named)
    )
  }
}

extension Character {
  /// An accented letter sorts among the plain ones when it is decomposed, but is not one of them.
  fileprivate var isDecomposedASCII: Bool {
    unicodeScalars.count > 1 && unicodeScalars.first?.isASCII == true
  }
}
