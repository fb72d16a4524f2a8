/// One rule of a rule set.
package struct DecisionRule: Sendable {
  package var name: Name
  /// With none, the rule always matches.
  package var test: Expr?
  /// Whether it fires only when no other rule does.
  package var isElse: Bool = false
  /// In a chain, a rule with a higher salience fires earlier.
  package var salience: Int = 0
  package var outcomes: [SignalTemplate] = []
  /// What a chain's rule asserts, or with a negative amount retracts.
  package var changes: [(fact: Name, amount: Double)] = []

  package init(name: Name) {
    self.name = name
  }

  /// Asserts and retracts this rule's facts. Grades stay within 0...1.
  func applyChanges(to grades: inout [String: Double]) {
    for (fact, amount) in changes {
      let changed: Double = grades[fact.text, default: 0] + amount
      grades[fact.text] = min(1, max(0, changed))
    }
  }
}
