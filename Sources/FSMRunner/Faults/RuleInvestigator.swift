import FSMAnalysis
import FSMModel

/// Replays one failure of a rule set, and makes its inputs as simple as it can.
struct RuleInvestigator {
  let tester: RuleTester
  /// There is none where scenarios are all that is known of the rule set.
  let analysis: RuleAnalysis?

  /// The fault behind a failure. If the task is cancelled, that is the failure as it stands.
  func investigate(_ failure: RuleFailure) async throws(Finding) -> RuleFault {
    do {
      return try await examine(failure)
    } catch {
      guard error.code == .interrupted else { throw error }
      return RuleFault(failure: failure)
    }
  }

  private func examine(_ failure: RuleFailure) async throws(Finding) -> RuleFault {
    try tester.restart()
    let again: Observation = try await tester.observe(failure.inputs)
    let replay = RuleFailure(inputs: failure.inputs, expected: failure.expected, observation: again)
    guard replay.keys == failure.keys else {
      try tester.restart()
      return RuleFault(failure: failure, otherResult: again)
    }

    // Every try at a hang costs the whole timeout.
    guard let analysis, again.breakdown?.kind != .hung else { return RuleFault(failure: replay) }

    var simplest: RuleFailure = replay
    _ = await analysis.simplify(failure.inputs) { inputs in
      guard let expected = try? analysis.rules.evaluate(inputs),
        let simpler = try? await tester.evaluate(inputs, expecting: expected),
        simpler.keys == failure.keys
      else { return false }
      simplest = simpler
      return true
    }
    return RuleFault(failure: simplest)
  }
}
