import FSMModel

/// One thing that is wrong with the implementation of a machine, however often it shows.
struct Fault {
  let key: FaultKey
  /// The shortest failure that shows it.
  var failure: Failure
  /// Where states are hidden, the situations of which one is at fault.
  var suspects: Set<Situation> = []
  /// What another run did at the last step of `failure`, if that was something else.
  var otherResult: Observation?
  /// For a race, how the tasks of each step were run.
  var schedules: [ScheduleReport]?
  /// Other failures that show it.
  var elsewhere: [Failure] = []
  /// The names of the scenarios that it fails.
  var scenarios: [String] = []
}

/// One thing that is wrong with the implementation of a rule set.
struct RuleFault {
  /// The failure with the simplest inputs.
  var failure: RuleFailure
  /// What another run gave for the same inputs, if that was something else.
  var otherResult: Observation?

  /// The rules that are most likely at fault: those that speak of a wrong outcome and should have
  /// fired, else all that speak of one, else all that should have fired.
  func suspects(in ruleSet: RuleSet) -> [Int] {
    let fired: [Int] = failure.expected.fired
    guard let difference = failure.difference else { return fired }

    let wrong: [Signal] = difference.missing + difference.extra
    let concerned: [Int] = ruleSet.rules.indices.filter { index in
      let rule: DecisionRule = ruleSet.rules[index]
      return rule.outcomes.contains { wrong.contains(where: $0.constantPart.describes) }
        || rule.changes.contains { difference.names.contains($0.fact.text) }
    }
    return [concerned.filter(fired.contains), concerned].first { !$0.isEmpty } ?? fired
  }
}
