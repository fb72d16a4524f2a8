/// Rules that turn inputs into outcomes.
package struct RuleSet: Sendable {
  /// What the result is made of.
  package enum Policy: String, Sendable, CaseIterable {
    /// The outcomes of the first rule that matches.
    case first
    /// The outcomes of all that match, as a set.
    case all
    /// The facts that end up graded above 0.
    case chain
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

  /// The names that can be among the outcomes, in the order of their first mention.
  package var outcomeNames: [String] {
    switch policy {
    case .first, .all: rules.flatMap(\.outcomes).map(\.name.text).distinct
    case .chain: rules.flatMap(\.changes).map(\.fact.text).distinct
    }
  }

  /// The facts that `grade()` may ask about, or `nil` if this is not a chain.
  var facts: [String]? { policy == .chain ? outcomeNames : nil }

  package func evaluate(_ inputs: [String: Value]) throws(Finding) -> RuleResult {
    var evaluation = RuleEvaluation(inputs: inputs)
    return try evaluate(&evaluation)
  }

  /// The result, if there is one, with each expression that was worked out on the way to it.
  package func trace(_ inputs: [String: Value]) -> (result: RuleResult?, work: [RuleWork]) {
    var evaluation = RuleEvaluation(inputs: inputs)
    evaluation.work = []
    let result: RuleResult? = try? evaluate(&evaluation)
    return (result, evaluation.work ?? [])
  }

  private func evaluate(_ evaluation: inout RuleEvaluation) throws(Finding) -> RuleResult {
    switch policy {
    case .first, .all:
      let result: RuleResult = try fireMatchingRules(isElse: false, &evaluation)
      return result.fired.isEmpty ? try fireMatchingRules(isElse: true, &evaluation) : result
    case .chain:
      return try fireChain(&evaluation)
    }
  }

  /// Tries either the ordinary rules or the `else` rules, in file order.
  private func fireMatchingRules(
    isElse: Bool,
    _ evaluation: inout RuleEvaluation
  ) throws(Finding) -> RuleResult {
    var result = RuleResult()
    for (index, rule) in rules.enumerated() where rule.isElse == isElse {
      guard try evaluation.matches(rule) else { continue }

      result.fired.append(index)
      for outcome in rule.outcomes {
        result.outcomes.append(try evaluation.signal(outcome))
      }
      if policy == .first { break }
    }

    result.outcomes = result.outcomes.distinct
    return result
  }

  // MARK: Chains

  /// Fires each rule at most once, and tests the rest again after each firing.
  private func fireChain(_ evaluation: inout RuleEvaluation) throws(Finding) -> RuleResult {
    var agenda: [Int] = rules.indices.sorted(by: firesBefore)
    var result = RuleResult()

    while let place = try nextToFire(on: agenda, mayUseElse: result.fired.isEmpty, &evaluation) {
      let index: Int = agenda.remove(at: place)
      result.fired.append(index)
      rules[index].applyChanges(to: &evaluation.evaluator.grades)
    }

    result.grades = evaluation.evaluator.grades.filter { $0.value > Self.tolerance }
    result.outcomes = result.grades.keys.sorted().map { Signal($0) }
    return result
  }

  /// The highest salience fires first, and ties go in file order.
  private func firesBefore(_ one: Int, _ other: Int) -> Bool {
    if rules[one].salience == rules[other].salience {
      return one < other
    }
    return rules[one].salience > rules[other].salience
  }

  /// The place on the agenda of the first rule that can fire.
  private func nextToFire(
    on agenda: [Int],
    mayUseElse: Bool,
    _ evaluation: inout RuleEvaluation
  ) throws(Finding) -> Int? {
    for (place, index) in agenda.enumerated() where !rules[index].isElse {
      if try evaluation.matches(rules[index]) { return place }
    }

    guard mayUseElse else { return nil }
    return agenda.firstIndex { rules[$0].isElse }
  }
}
