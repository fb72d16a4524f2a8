import FSMAnalysis
import FSMModel

/// The checks of one machine.
struct MachineCheck: ModelCheck {
  let graph: StateGraph
  let analysis: ModelAnalysis
  /// A monitor that has seen nothing. Its copies share one oracle.
  let freshMonitor: Monitor
  let options: CheckOptions

  init(
    _ machine: Machine, alphabet: Alphabet, origin: ModelOrigin, offer: SubjectOffer? = nil,
    options: CheckOptions
  ) {
    let limit: Int = options.maxConfigurations
    let graph = StateGraph(exploring: machine, alphabet: alphabet, limit: limit) { count in
      options.progress(Wording.progress(of: machine.name, configurationsFound: count))
    }
    let oracle = Oracle(
      machine, inputs: alphabet.inputs, solvedEvents: graph.solvedEvents(in:), offer: offer)

    self.graph = graph
    self.options = options
    freshMonitor = Monitor(oracle, origin: origin)
    analysis = ModelAnalysis(
      findings: graph.findings,
      notes: [Wording.note(on: Self.basis(of: graph, origin: origin))],
      configurations: graph.count)
  }

  private static func basis(of graph: StateGraph, origin: ModelOrigin) -> ModelBasis {
    if origin == .discovered { return .discovered(within: graph.boundsMet, graph.machine) }
    if !graph.isComplete { return .stopped }
    guard graph.isProof else { return .sampled(graph.sampled) }
    guard graph.boundsMet.isEmpty else { return .provedWithin(graph.boundsMet, of: graph.machine) }
    return .proved(.machine)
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
