/// A rule that fired because a guard consulted its rule set.
package struct RuleFiring: Hashable, Sendable, CustomStringConvertible {
  /// The rule set's name.
  package let ruleSet: String
  /// The rule's index in its set.
  package let rule: Int
  /// The rule's name.
  package let name: String

  package init(_ rules: RuleSet, _ rule: Int) {
    ruleSet = rules.name.text
    self.rule = rule
    name = rules.rules[rule].name.text
  }

  package var description: String { "\(ruleSet).\(name)" }
}
