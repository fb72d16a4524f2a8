import FSMAnalysis
import FSMModel

/// The checks of one rule set.
struct RuleCheck: ModelCheck {
  /// There is none where scenarios are all that is known of the rule set.
  let rules: RuleAnalysis?
  let wording: RuleWording
  let options: CheckOptions

  init(_ name: Name, ruleSet: RuleSet?, options: CheckOptions) {
    rules = ruleSet.map(RuleAnalysis.init)
    wording = RuleWording(name: name, ruleSet: ruleSet)
    self.options = options
  }

  var analysis: ModelAnalysis {
    guard let rules else { return ModelAnalysis() }
    let basis: ModelBasis = rules.sampled.isEmpty ? .proved(.rules) : .sampled(rules.sampled)
    return ModelAnalysis(findings: rules.findings, notes: [Wording.note(on: basis)])
  }

  func playOnModel(_ scenario: Scenario) async throws(Finding) -> ScenarioResult? {
    guard rules != nil else { return nil }

    var player = RuleScenarioPlayer(wording: wording, tester: nil)
    let ending: RuleScenarioPlayer.Ending = try await player.play(scenario)

    var result = ScenarioResult(name: scenario.name, steps: player.steps)
    if case .broken(let finding) = ending { result.outcome = .stopped(by: finding) }
    return result
  }

  func test(
    _ implementation: Implementation, scenarios: [Scenario], generates: Bool
  ) async -> TestResult {
    var test = RuleTest(self, of: implementation)
    return await test.run(scenarios: scenarios, generates: generates)
  }

  func judge(_ assertion: AssertionRecord, named name: Name) -> Evidence {
    var evidence = Evidence()
    var scenario = ScenarioResult(name: name)
    var monitor = RuleMonitor()

    for exchange in assertion.exchanges {
      guard case .evaluate(_, let inputs) = exchange.request else { continue }
      evidence.eventsSent += 1
      // With no rules, the assertion's own verdict is all that there is to go by.
      guard let ruleSet = rules?.rules else { continue }

      let expected: RuleResult
      do {
        expected = try ruleSet.evaluate(inputs)
      } catch {
        evidence.leave(&scenario, uncheckedFor: wording.unchecked(name, for: inputs, cause: error))
        continue
      }

      if let failure = monitor.judge(inputs, exchange.observation, expecting: expected).failure {
        evidence.stop(&scenario, by: wording.finding(forRecorded: failure))
      } else {
        scenario.steps.append(CoveredParts(firing: expected, for: inputs, wording: wording))
      }
    }

    if evidence.eventsSent == 0, assertion.failure == nil {
      evidence.leave(&scenario, uncheckedFor: Wording.nothingCompared(inAssertion: name))
    }
    evidence.scenarios = [scenario]
    return evidence
  }

  func suggestedScenario(for item: Int) -> [String]? {
    guard let rules, let inputs = rules.roundWitness(for: item),
      let result = try? rules.rules.evaluate(inputs)
    else { return nil }
    return wording.scenario(firing: rules.rules.rules[item], for: inputs, giving: result)
  }
}
