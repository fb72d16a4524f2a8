/// Rules that turn inputs into outcomes.
package struct RuleSet: Sendable {
  package enum Policy: String, Sendable, CaseIterable {
    case first, all, chain
  }

  /// Grades closer than this are equal.
  package static let tolerance: Double = 1e-6

  package var name: Name
  package var policy: Policy
  package var inputs: [TypedName] = []
  package var rules: [DecisionRule] = []

  package init(name: Name, policy: Policy) {
    self.name = name
    self.policy = policy
  }

  package var outcomeNames: [String] {
    rules.flatMap { policy == .chain ? $0.changes.map(\.fact.text) : $0.outcomes.map(\.name.text) }
      .distinct
  }

  package func evaluate(_ inputs: [String: FSMValue]) throws(Finding) -> RuleResult {
    var evaluator = Evaluator(arguments: inputs)
    if policy == .chain { return try chain(&evaluator) }
    var result = RuleResult()
    for isElse in [false, true] where result.fired.isEmpty {
      for (index, rule) in rules.enumerated() where rule.isElse == isElse {
        guard policy == .all || result.fired.isEmpty else { break }
        guard try rule.matches(&evaluator) else { continue }
        result.fired.append(index)
        for outcome in rule.outcomes { result.outcomes.append(try evaluator.signal(outcome)) }
      }
    }
    result.outcomes = result.outcomes.distinct
    return result
  }

  private func chain(_ evaluator: inout Evaluator) throws(Finding) -> RuleResult {
    var agenda: [Int] = rules.indices.sorted { (rules[$1].salience, $0) < (rules[$0].salience, $1) }
    var result = RuleResult()
    while let place = try next(on: agenda, &evaluator, mayUseElse: result.fired.isEmpty) {
      let index: Int = agenda.remove(at: place)
      result.fired.append(index)
      for change in rules[index].changes {
        evaluator.grades[change.fact.text] = min(
          1, max(0, evaluator.grades[change.fact.text, default: 0] + change.amount))
      }
    }
    result.grades = evaluator.grades.filter { $0.value > Self.tolerance }
    result.outcomes = result.grades.keys.sorted().map { FSMSignal($0) }
    return result
  }

  private func next(on agenda: [Int], _ evaluator: inout Evaluator, mayUseElse: Bool)
    throws(Finding) -> Int?
  {
    for (place, index) in agenda.enumerated() where !rules[index].isElse {
      if try rules[index].matches(&evaluator) { return place }
    }
    return mayUseElse ? agenda.firstIndex { rules[$0].isElse } : nil
  }
}

package struct DecisionRule: Sendable {
  package var name: Name
  package var test: Expr?
  package var isElse: Bool = false
  package var salience: Int = 0
  package var outcomes: [SignalTemplate] = []
  /// What a chain's rule asserts, or with a negative amount retracts.
  package var changes: [(fact: Name, amount: Double)] = []

  package init(name: Name) { self.name = name }

  fileprivate func matches(_ evaluator: inout Evaluator) throws(Finding) -> Bool {
    guard let test else { return true }
    return try evaluator.holds(test)
  }
}

package struct RuleResult: Sendable {
  package var fired: [Int] = []
  package var outcomes: [FSMSignal] = []
  package var grades: [String: Double] = [:]

  package init(fired: [Int] = [], outcomes: [FSMSignal] = [], grades: [String: Double] = [:]) {
    (self.fired, self.outcomes, self.grades) = (fired, outcomes, grades)
  }
}

/// A rule that fired because a guard consulted its rule set.
package struct RuleFiring: Hashable, Sendable, CustomStringConvertible {
  package let ruleSet: String
  package let rule: Int
  package let name: String

  package init(_ rules: RuleSet, _ rule: Int) {
    (ruleSet, self.rule, name) = (rules.name.text, rule, rules.rules[rule].name.text)
  }

  package var description: String { "\(ruleSet).\(name)" }
}
