import FSMModel

/// The 64-bit FNV-1a hash, which unlike `Hasher` is the same in every process.
package enum Fingerprint {
  private static let offsetBasis: UInt64 = 0xCBF2_9CE4_8422_2325
  private static let prime: UInt64 = 0x100_0000_01B3

  package static func of(_ text: String) -> String {
    var hash: UInt64 = offsetBasis
    for byte in text.utf8 {
      hash = (hash ^ UInt64(byte)) &* prime
    }
    return String(hash, radix: 16)
  }
}

extension SpecSet {
  /// Identifies a subject's model, whatever its layout, comments and file are.
  package func fingerprint(of subject: SpecSubject) -> String {
    Fingerprint.of(Canonical.text(of: specification(of: subject.name.text)))
  }
}

extension SpecSubject {
  /// Identifies what a scenario says, with those that it runs, so that the record of an edited one
  /// is not believed. There is none if this subject has no such scenario.
  package func fingerprint(ofScenario name: String) -> String? {
    var relevant = Specification()
    var seen: Set<String> = []
    var pending: [String] = [name]

    while let next = pending.popLast() {
      guard seen.insert(next).inserted else { continue }
      guard let scenario = writtenScenarios.first(where: { $0.name.text == next }) else { break }

      relevant.scenarios.append(scenario)
      for case (.run(let other), _) in scenario.steps {
        pending.append(other.text)
      }
    }

    guard !relevant.scenarios.isEmpty else { return nil }
    return Fingerprint.of(Canonical.text(of: relevant))
  }
}
