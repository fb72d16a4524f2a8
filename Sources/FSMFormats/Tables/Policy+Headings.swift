import FSMModel

extension RuleSet.Policy {
  static let ofTables: [Self] = allCases.filter { $0 != .all && $0 != .chain }

  /// DMN's letters, and the other short forms that people write.
  private static let shortForms: [String: Self] = [
    "u": .unique, "f": .first, "a": .any, "p": .priority, "r": .ruleOrder, "o": .outputOrder,
    "c": .collect, "c+": .sum, "c<": .min, "c>": .max, "c#": .count,
    "collect+": .sum, "collect<": .min, "collect>": .max, "collect#": .count,
  ]

  /// The other letters are as likely to be the name of an input.
  var hasTellingLetter: Bool { self == .unique || self == .first }

  /// A policy by its name or its letter, in any case, with anything between its words.
  init?(heading: String) {
    let words: String = heading.lowercased().filter { $0.isLetter || "+<>#".contains($0) }
    let key = String(words.trimmingPrefix("hit").trimmingPrefix("policy"))
    let named: Self? = Self.ofTables.first { $0.rawValue.replacing(" ", with: "") == key }

    guard !heading.contains(where: { $0.isNumber || $0 == "\"" }), heading.afterArrow == nil,
      let policy = named ?? Self.shortForms[key]
    else { return nil }
    self = policy
  }
}
