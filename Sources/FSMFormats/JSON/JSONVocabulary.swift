import FSMModel

/// All that a reader knows of one kind of JSON object, so that whatever else one has gets a
/// warning.
struct JSONVocabulary: Sendable {
  /// What the value of a key may be. `null` counts as absent, and always may.
  indirect enum Shape: Sendable {
    case anything, text, flag, object
    case word(oneOf: [String])
    case list(of: Shape)
    case either(Shape, Shape)

    static func oneOrMany(_ shape: Shape) -> Shape { .either(shape, .list(of: shape)) }

    fileprivate func fits(_ json: JSON) -> Bool {
      guard json.scalar != .null else { return true }

      return switch self {
      case .anything: true
      case .text: json.string != nil
      case .flag: json.bool != nil
      case .object: json.members != nil
      case .word(let words): json.string.map(words.contains) == true
      case .list(let element): json.elements?.allSatisfy(element.fits) == true
      case .either(let one, let other): one.fits(json) || other.fits(json)
      }
    }
  }

  /// What a sentence calls such an object.
  let noun: String
  let keys: [String: Shape]
  /// The keys that are known to mean nothing to a model.
  var decoration: Set<String> = []

  func unknownKeys(of object: JSON) -> [JSON.Member] {
    (object.members ?? []).filter { keys[$0.key] == nil && !decoration.contains($0.key) }
  }

  /// Warns of each key that is unknown, has a value of the wrong kind, or comes again.
  func account(for object: JSON, in draft: Draft) {
    var later: Set<String> = []

    for member in (object.members ?? []).reversed() where !decoration.contains(member.key) {
      let key = "the key \(Spelling.cited(member.key)) of \(noun)"
      let position: SourcePosition = draft.context.position(of: member)

      if keys[member.key] == nil {
        draft.warn(.leftOut(key, at: position))
      } else if !later.insert(member.key).inserted {
        draft.warn("\(key) comes again, and only the last counts", at: position)
      } else if keys[member.key]?.fits(member.value) == false {
        draft.warn(
          .leftOut("the value \(Spelling.cited(member.value.line)) for \(key)", at: position))
      }
    }
  }
}
