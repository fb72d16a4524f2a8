import FSMAnalysis
import FSMModel

/// The checks of one machine.
struct MachineCheck: ModelCheck {
  /// Findings that say that something never happens, which a sample of arguments cannot prove.
  private static let claimsOfAbsence: Set<Finding.Code> = [
    .unreachableState, .deadTransition, .deadEnd, .vacuous,
  ]

  let graph: StateGraph
  let analysis: ModelAnalysis
  /// A monitor that has seen nothing. Its copies share one oracle.
  let freshMonitor: Monitor
  let options: CheckOptions

  init(_ machine: Machine, alphabet: Alphabet, origin: ModelOrigin, options: CheckOptions) {
    self.options = options
    freshMonitor = Monitor(Oracle(machine, inputs: alphabet.inputs), origin: origin)
    graph = StateGraph(
      exploring: machine, inputs: alphabet.inputs, limit: options.maxConfigurations
    ) { count in
      options.progress(Wording.progress(of: machine.name, configurationsFound: count))
    }

    var analysis = ModelAnalysis(findings: graph.findings, configurations: graph.count)
    if !alphabet.sampled.isEmpty {
      analysis.notes = [Wording.note(onSampled: alphabet.sampled)]
      analysis.findings = analysis.findings.map { finding in
        Self.claimsOfAbsence.contains(finding.code) ? Wording.hedged(finding) : finding
      }
    }
    self.analysis = analysis
  }

  func playOnModel(_ scenario: Scenario) async throws(Finding) -> ScenarioResult? {
    let tester = Tester(freshMonitor, implementation: nil)
    let ending: ScenarioPlayer.Ending = try await ScenarioPlayer(graph: graph, tester: tester)
      .play(scenario)

    var result = ScenarioResult(name: scenario.name, steps: tester.monitor.readings.coveredParts)
    if case .broken(let finding) = ending { result.outcome = .stopped(by: finding) }
    return result
  }

  func test(
    _ implementation: Implementation, scenarios: [Scenario], generates: Bool
  ) async -> TestResult {
    var test = MachineTest(self, of: implementation)
    return await test.run(scenarios: scenarios, generates: generates)
  }

  func judge(_ assertion: AssertionRecord, named name: Name) -> Evidence {
    var replay = RecordedPath(named: name, monitor: freshMonitor)
    return replay.judge(assertion)
  }

  func suggestedScenario(for item: Int) -> [String]? {
    graph.suggestedScenario(for: item)
  }
}
