/// What a rule set makes of some inputs.
package struct RuleResult: Sendable {
  /// What matters about the outcomes, beyond which they are.
  package enum Shape: Sendable {
    case set
    /// How often each comes.
    case bag
    /// Their order too.
    case list
  }

  /// Grades are shown to one digit more than they are compared to.
  private static let gradeScale: Double = 1e7

  /// The indices of the rules that fired, in the order in which they did.
  package var fired: [Int]
  package var outcomes: [Signal]
  /// For a chain, the grade of each outcome.
  package var grades: [String: Double]
  package var shape: Shape = .set
  /// The rules that fired in the rule sets that feed this one.
  package internal(set) var firedInFeeders: [RuleFiring] = []

  package init(fired: [Int] = [], outcomes: [Signal] = [], grades: [String: Double] = [:]) {
    self.fired = fired
    self.outcomes = outcomes
    self.grades = grades
  }

  /// The outcomes as a scenario writes them.
  package var spelled: String {
    let items: [String] = outcomes.map { outcome in
      guard let grade = grades[outcome.name] else { return outcome.description }
      return "\(outcome) \((grade * Self.gradeScale).rounded() / Self.gradeScale)"
    }
    return items.isEmpty ? "none" : items.joined(separator: ", ")
  }

  /// Every rule that fired on the way to this result of a rule set.
  package func firings(in rules: RuleSet) -> [RuleFiring] {
    firedInFeeders + fired.map { RuleFiring(rules, $0) }
  }

  /// The outcomes that others lack, and those that they have beyond these. Where only the order is
  /// wrong, the outcomes that are out of place count as both.
  package func differences(from others: [Signal]) -> (missing: [Signal], extra: [Signal]) {
    guard shape != .set else {
      return (
        missing: outcomes.filter { !others.contains(where: $0.describes) },
        extra: others.filter { other in !outcomes.contains { $0.describes(other) } }
      )
    }

    var missing: [Signal] = []
    var extra: [Signal] = others
    for outcome in outcomes {
      if let index = extra.firstIndex(where: outcome.describes) {
        extra.remove(at: index)
      } else {
        missing.append(outcome)
      }
    }
    guard shape == .list, missing.isEmpty, extra.isEmpty else { return (missing, extra) }

    let misplaced: [(Signal, Signal)] = zip(outcomes, others).filter { !$0.describes($1) }
    return (missing: misplaced.map(\.0), extra: misplaced.map(\.1))
  }
}
