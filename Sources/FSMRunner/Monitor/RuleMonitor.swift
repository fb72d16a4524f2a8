import FSMModel

/// Judges what an implementation of a rule set gave. It does no I/O.
struct RuleMonitor {
  /// Whether the spec has given grades where the adapter showed none.
  private(set) var lacksGrades: Bool = false

  /// - Parameter expected: The right result, if the spec has one for these inputs.
  mutating func judge(
    _ inputs: [String: Value], _ observation: Observation, expecting expected: RuleResult?
  ) -> Judgement<RuleFailure> {
    guard let expected else { return .specIsSilent }

    if let reply = observation.ruleReply {
      if reply.grades == nil, !expected.grades.isEmpty { lacksGrades = true }
      if RuleDifference(reply, from: expected).isEmpty { return .agrees }
    }
    return .differs(RuleFailure(inputs: inputs, expected: expected, observation: observation))
  }
}

/// Inputs on which an implementation of a rule set parted from its spec.
struct RuleFailure {
  let inputs: [String: Value]
  let expected: RuleResult
  let observation: Observation

  /// How its answer was wrong, if it gave one.
  var difference: RuleDifference? {
    observation.ruleReply.map { RuleDifference($0, from: expected) }
  }
}

/// How an answer differs from the right one.
struct RuleDifference {
  let missing: [Signal]
  let extra: [Signal]
  /// The facts that have a wrong grade.
  let misgraded: [String]

  init(_ reply: RuleReply, from expected: RuleResult) {
    let differences = expected.differences(from: reply.outcomes)
    missing = differences.missing
    extra = differences.extra

    misgraded = expected.grades.inKeyOrder.compactMap { fact, grade in
      guard let shown = reply.grades else { return nil }
      let isClose: Bool = abs(grade - shown[fact, default: 0]) <= RuleSet.tolerance
      return isClose ? nil : fact
    }
  }

  var isEmpty: Bool { missing.isEmpty && extra.isEmpty && misgraded.isEmpty }

  /// The names of the outcomes that are missing, extra or wrongly graded.
  var names: [String] { ((missing + extra).map(\.name) + misgraded).distinct }
}
