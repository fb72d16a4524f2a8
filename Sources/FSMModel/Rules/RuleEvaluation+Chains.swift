extension RuleEvaluation {
  /// Fires each rule at most once, and tests the rest again after each firing.
  mutating func fireChain(_ chain: RuleSet) throws(Finding) -> RuleResult {
    var agenda: [Int] = chain.trialOrder
    var result = RuleResult()

    while let place = try nextToFire(in: chain, on: agenda, mayUseElse: result.fired.isEmpty) {
      let index: Int = agenda.remove(at: place)
      result.fired.append(index)
      chain.rules[index].applyChanges(to: &evaluator.grades)
    }

    result.grades = evaluator.grades.filter { $0.value > RuleSet.tolerance }
    result.outcomes = result.grades.keys.sorted().map { Signal($0) }
    return result
  }

  /// The place on the agenda of the first rule that can fire.
  private mutating func nextToFire(
    in chain: RuleSet, on agenda: [Int], mayUseElse: Bool
  ) throws(Finding) -> Int? {
    for (place, index) in agenda.enumerated() where !chain.rules[index].isElse {
      if try matches(chain.rules[index]) { return place }
    }

    guard mayUseElse else { return nil }
    return agenda.firstIndex { chain.rules[$0].isElse }
  }
}
