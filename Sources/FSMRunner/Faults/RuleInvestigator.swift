import FSMAnalysis
import FSMModel

/// Replays one failure of a rule set, and makes its inputs as simple as it can.
struct RuleInvestigator {
  let tester: RuleTester
  /// There is none where scenarios are all that is known of the rule set.
  let analysis: RuleAnalysis?

  func investigate(_ failure: RuleFailure) async throws(Finding) -> Investigation<RuleFault> {
    try await Investigation(of: RuleFault(failure: failure), restart: tester.restart) {
      () throws(Finding) -> RuleFault in
      try await examine(failure)
    }
  }

  private func examine(_ failure: RuleFailure) async throws(Finding) -> RuleFault {
    // Each replay is on a fresh process, since the order of a Set stays the same within one.
    var replay: RuleFailure = failure
    for _ in 0..<max(1, Investigator.replayCount(for: failure.observation.breakdown?.kind)) {
      try tester.restart()
      let again: Observation = try await tester.observe(failure.inputs)
      replay = RuleFailure(inputs: failure.inputs, expected: failure.expected, observation: again)
      guard replay.keys == failure.keys else {
        try tester.restart()
        return RuleFault(failure: failure, otherResult: again)
      }
    }

    // Every try at a hang costs the whole timeout.
    guard let analysis, replay.observation.breakdown?.kind != .hung else {
      return RuleFault(failure: replay)
    }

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
