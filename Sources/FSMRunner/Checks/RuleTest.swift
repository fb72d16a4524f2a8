import FSMAnalysis
import FSMModel

/// Tests one implementation of a rule set: its scenarios, and then its boundary inputs.
struct RuleTest {
  private static let largestBatch: Int = 2048
  /// Generated inputs get one event in this many of the budget, but at least `fewestInputs`.
  private static let budgetShare: Int = 10
  private static let fewestInputs: Int = 100_000
  private static let randomInputs: Int = 1000
  /// How many boundary inputs are sent again to each fresh process.
  private static let mostReplayed: Int = 100

  private let check: RuleCheck
  private let tester: RuleTester
  private var result: TestResult = .init()
  /// The keys of the faults that have a finding.
  private var reported: Set<FaultKey> = []
  /// The rules that generated inputs fired, with the right result.
  private var fired: Set<Int> = []
  private var firedInFeeders: Set<RuleFiring> = []

  init(_ check: RuleCheck, of implementation: Implementation) {
    self.check = check
    tester = RuleTester(implementation)
  }

  private var options: CheckOptions { check.options }
  private var wording: RuleWording { check.wording }

  private var shouldStop: Bool {
    result.halt != nil || tester.hasBrokenDownOften || reported.count >= FaultLog.mostFaults
  }

  mutating func run(scenarios: [Scenario], generates: Bool) async -> TestResult {
    do throws(Finding) {
      for scenario in options.share(of: scenarios) where result.halt == nil {
        try await play(scenario)
      }
      if generates, result.halt == nil, let rules = check.rules {
        try await runGeneratedTests(of: rules)
      }
    } catch {
      result.halt = error
    }

    if let ruleSet = check.rules?.rules {
      result.evidence.generated.rules =
        fired.sorted().map { RuleFiring(ruleSet, $0) }
        + firedInFeeders.sorted { ($0.ruleSet, $0.rule) < ($1.ruleSet, $1.rule) }
    }
    if tester.monitor.lacksGrades {
      result.evidence.unseen = [Wording.name(of: .grades)]
      result.evidence.findings += gradesNotCompared(in: options.share(of: scenarios))
    }
    return result
  }

  /// A warning at the first step that expects a grade.
  private func gradesNotCompared(in scenarios: [Scenario]) -> [Finding] {
    for scenario in scenarios {
      for line in scenario.steps where line.step.expectsGrades {
        return [
          Wording.notCompared(Wording.name(of: .grades), expectedBy: scenario, at: line.position)
        ]
      }
    }
    return []
  }

  private mutating func play(_ scenario: Scenario) async throws(Finding) {
    var player = RuleScenarioPlayer(wording: wording, tester: tester)
    let ending: RuleScenarioPlayer.Ending = try await player.play(scenario)

    var played = ScenarioResult(name: scenario.name, steps: player.steps)
    switch ending {
    case .held:
      break
    case .broken(let finding):
      result.evidence.stop(&played, by: finding)
    case .failed(let failure, let position):
      let finding: Finding? = try await report(failure, at: position)
      played.outcome = .stopped(by: finding ?? wording.knownFault(failure, in: scenario))
    }
    result.evidence.scenarios.append(played)
  }

  private mutating func runGeneratedTests(of rules: RuleAnalysis) async throws(Finding) {
    result.evidence.ranGeneratedTests = true

    let boundaries: [[String: Value]] = boundaryInputs(of: rules)
    try await test(options.share(of: boundaries), against: rules.rules)

    // The code may have edges of its own, of which the spec knows nothing.
    let left: Int = options.budget - boundaries.count
    if let all = rules.everyInput, all.count <= left {
      let sent: Set<[String: Value]> = Set(boundaries)
      try await test(options.share(of: all.filter { !sent.contains($0) }), against: rules.rules)
    } else {
      try await testRandomInputs(of: rules, atMost: left)
    }

    // Code that depends on the order of a Set may be right in one process and wrong in the next.
    let witnesses: [[String: Value]] = rules.rules.rules.indices.compactMap(rules.witness(for:))
    let again: [[String: Value]] = witnesses + boundaries.prefix(Self.mostReplayed)
    for _ in 0..<options.freshProcesses where options.isFirstShard && !shouldStop {
      try tester.restart()
      try await test(again, against: rules.rules)
    }
  }

  private mutating func testRandomInputs(of rules: RuleAnalysis, atMost limit: Int)
    async throws(Finding)
  {
    var random = SeededRandom(seed: options.seed)
    let usual: Int = min(limit, options.walkEvents ?? Self.randomInputs)
    var left: Int = options.spendsWholeBudget ? limit : usual
    while left > 0, !shouldStop {
      let inputs: [[String: Value]] = (0..<min(left, Self.largestBatch)).map { _ in
        rules.randomInputs(using: &random)
      }
      try await test(options.share(of: inputs), against: rules.rules)
      left -= inputs.count
    }
  }

  private mutating func test(_ inputs: [[String: Value]], against ruleSet: RuleSet)
    async throws(Finding)
  {
    // Inputs on which the rules themselves go wrong have a finding of their own.
    let all: [RuleTester.Case] = inputs.compactMap { inputs in
      guard let expected = try? ruleSet.evaluate(inputs) else { return nil }
      return RuleTester.Case(inputs: inputs, expected: expected)
    }

    var cases: ArraySlice<RuleTester.Case> = all[...]
    var batchSize = BatchSize(largest: Self.largestBatch)
    while !cases.isEmpty, !shouldStop {
      let batch: [RuleTester.Case] = Array(cases.prefix(batchSize.stimuli))
      var lastFailure: RuleFailure?
      let stop: Driver.Stop? = try await tester.run(batch) { test, failure in
        lastFailure = failure
        guard let failure else {
          fired.formUnion(test.expected.fired)
          firedInFeeders.formUnion(test.expected.firedInFeeders)
          return true
        }
        return isReported(failure)
      }

      guard let stop, let lastFailure else {
        cases.removeFirst(batch.count)
        batchSize.grow(after: batch.count)
        continue
      }
      batchSize.reset()

      let suspects: ArraySlice<RuleTester.Case> = stop.isInDoubt ? batch[stop.test...] : []
      let death: (index: Int, failure: RuleFailure)? = try await tester.firstDeath(among: suspects)
      cases.remove(at: cases.startIndex + (death?.index ?? stop.test))
      cases.removeFirst(stop.test)
      _ = try await report(death?.failure ?? lastFailure, at: nil)
    }
  }

  private mutating func boundaryInputs(of rules: RuleAnalysis) -> [[String: Value]] {
    let limit: Int = min(options.budget, max(Self.fewestInputs, options.budget / Self.budgetShare))
    if rules.combinationCount > limit {
      result.evidence.findings.append(
        Wording.partial(.ruleInputs(tried: limit), of: wording.name, budget: options.budget))
    }
    return rules.tests(limit: limit, seed: options.seed)
  }

  private func isReported(_ failure: RuleFailure) -> Bool {
    !reported.isDisjoint(with: failure.keys)
  }

  /// Investigates a failure and adds its finding, unless one already speaks of its fault.
  ///
  /// - Parameter line: The line of the scenario that it failed.
  private mutating func report(
    _ failure: RuleFailure, at line: SourcePosition?
  ) async throws(Finding) -> Finding? {
    guard !isReported(failure) else { return nil }
    reported.formUnion(failure.keys)

    let investigator = RuleInvestigator(tester: tester, analysis: check.rules)
    let found: Investigation<RuleFault> = try await investigator.investigate(failure)
    result.halt = found.halt

    let fault: RuleFault = found.fault
    let finding: Finding = wording.finding(for: fault, at: line)
    result.evidence.findings.append(finding)
    if fault.otherResult == nil {
      result.evidence.disagreements.append(fault.disagreement(on: check.rules?.rules))
    }
    return finding
  }
}

extension Scenario.Step {
  fileprivate var expectsGrades: Bool {
    switch self {
    case .evaluate(_, _, let grades): !grades.isEmpty
    case .expect(let claim): claim.parts.contains(where: \.isGrade)
    default: false
    }
  }
}
