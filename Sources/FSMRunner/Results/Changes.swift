/// How a subject differs from what earlier reports say of it. An item is a transition or a rule.
package struct Changes {
  /// Whether the base does not have the subject at all.
  package var isNew: Bool = false
  /// The items that are new.
  package var added: Set<Int> = []
  /// For each item that is different, what it was.
  package var changed: [Int: String] = [:]
  /// What each item was that is gone.
  package var removed: [String] = []
  /// The items that are new or different, and that no scenario takes.
  package var untested: [Int] = []
  /// The items that are as they were, but are tested less.
  package var lostCoverage: Set<Int> = []
  /// What else changed.
  package var notes: [String] = []
  /// What could not be compared.
  package var caveats: [String] = []

  package init() {}
}
