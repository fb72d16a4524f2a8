import FSMModel

/// Makes a subject's name fit to be a file's.
package enum FileName {
  /// File systems allow 255 bytes, of which a report's suffix and a record's need some.
  private static let mostCharacters: Int = 50
  private static let mostBytes: Int = 150
  private static let charactersBeforeHash: Int = 30
  private static let hashLength: Int = 8

  /// The name itself where that is harmless. Otherwise what is harmless of it, with a hash.
  package static func safe(_ name: String) -> String {
    let cleaned = String(name.unicodeScalars.prefix(mostCharacters).map(harmless))
    let startsWell: Bool = cleaned.first.map { !"- ".contains($0) } ?? false
    if cleaned == name, startsWell, name.utf8.count <= mostBytes { return name }

    let stem = String(cleaned.drop { "-_ ".contains($0) }.prefix(charactersBeforeHash))
    return stem + suffix(distinguishing: name)
  }

  /// The start of each subject's file names. They differ even on a file system that ignores case.
  package static func stems(of subjects: [Name]) -> [String] {
    var taken: Set<String> = []
    return subjects.map { subject in
      let stem: String = safe(subject.text)
      let isFree: Bool = taken.insert(stem.lowercased()).inserted
      return isFree ? stem : stem + suffix(distinguishing: subject.text)
    }
  }

  /// What keeps apart two names that would otherwise give one file.
  package static func suffix(distinguishing name: String) -> String {
    "_" + Fingerprint.of(name).prefix(hashLength)
  }

  private static func harmless(_ scalar: Unicode.Scalar) -> Character {
    Spelling.continuesName(scalar) || scalar == "-" || scalar == " " ? Character(scalar) : "_"
  }
}
