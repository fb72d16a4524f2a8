/// The characters that one position of a pattern accepts.
struct CharacterClass: Sendable {
  let contains: @Sendable (Character) -> Bool
  /// Members that the pattern itself spells out.
  var named: [Character] = []

  var example: Character? { (named + "aA0 _-.!é").first(where: contains) }

  var inverted: CharacterClass { CharacterClass { !contains($0) } }

  static func only(_ character: Character) -> CharacterClass {
    CharacterClass(contains: { $0 == character }, named: [character])
  }
}
