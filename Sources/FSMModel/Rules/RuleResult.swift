/// What a rule set makes of some inputs.
package struct RuleResult: Sendable {
  /// The indices of the rules that fired, in the order in which they did.
  package var fired: [Int]
  package var outcomes: [Signal]
  /// For a chain, the grade of each outcome.
  package var grades: [String: Double]

  package init(fired: [Int] = [], outcomes: [Signal] = [], grades: [String: Double] = [:]) {
    self.fired = fired
    self.outcomes = outcomes
    self.grades = grades
  }
}
