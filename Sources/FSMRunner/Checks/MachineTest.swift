import FSMAnalysis
import FSMModel

/// Tests one implementation of a machine: its scenarios, and then the tests that nobody wrote.
struct MachineTest {
  private let graph: StateGraph
  private let options: CheckOptions
  private let offer: SubjectOffer
  private let session: TestSession
  private var result: TestResult = .init()

  init(_ check: MachineCheck, of implementation: Implementation) {
    graph = check.graph
    options = check.options
    offer = implementation.offer
    session = TestSession(
      Tester(check.freshMonitor, implementation: implementation),
      isDeterministic: graph.isDeterministic)
  }

  private var machine: Machine { graph.machine }
  private var oracle: Oracle { session.monitor.oracle }

  mutating func run(scenarios: [Scenario], generates: Bool) async -> TestResult {
    do {
      try await runTests(scenarios: scenarios, generates: generates)
    } catch {
      result.halt = error
    }

    addFaults()
    result.evidence.generated = session.coveredByGeneratedTests()
    result.evidence.compared = session.monitor.visibility.compared
    return result
  }

  private mutating func runTests(scenarios: [Scenario], generates: Bool) async throws(Finding) {
    try AdapterRequirements.requireEvents(of: machine, in: offer)
    // A model that cannot start has a finding of its own.
    guard oracle.starts.allSatisfy(\.isSpecified) else { return }

    let eventsBefore: Int = session.eventsSent
    let share: [Scenario] = options.share(of: scenarios)
    for scenario in share {
      try await play(scenario)
    }
    if generates, !session.isFull {
      try await runGeneratedTests()
    }

    let requirements = AdapterRequirements(machine: machine, visibility: session.monitor.visibility)
    try requirements.requireStateAlwaysOrNever()
    guard session.log.faults.isEmpty else { return }

    result.evidence.unseen = requirements.unseen(given: scenarios).map(Wording.name(of:))
    if session.eventsSent > eventsBefore {
      try requirements.requireComparison(at: \.afterEvents)
    } else if options.shard == nil, generates || !share.isEmpty {
      try requirements.requireComparison(at: \.atStart)
    }
  }

  private mutating func play(_ scenario: Scenario) async throws(Finding) {
    guard !session.log.hasHungOften else {
      result.evidence.scenarios.append(
        ScenarioResult(name: scenario.name, outcome: .unchecked(Wording.reason(.keptHanging))))
      return
    }

    let ending: ScenarioPlayer.Ending = try await ScenarioPlayer(
      graph: graph, tester: session.tester
    ).play(scenario)
    var played = ScenarioResult(name: scenario.name, steps: session.monitor.readings.coveredParts)
    defer { result.evidence.scenarios.append(played) }

    // A failure is not believed until the adapter is seen to have kept to the protocol.
    let inDoubt: ScenarioResult.Outcome = .unchecked(Wording.reason(.halted))
    switch ending {
    case .held:
      break
    case .broken(let finding):
      played.outcome = inDoubt
      try session.tester.restart()
      result.evidence.stop(&played, by: finding)
    case .failed(let failure):
      played.outcome = inDoubt
      try await session.report(failure, in: scenario.name)
    }
  }

  private mutating func runGeneratedTests() async throws(Finding) {
    result.evidence.ranGeneratedTests = true
    if let failure = try await session.tester.apply(.start) {
      try await session.report(failure)
    } else if graph.isDeterministic {
      try await runPlannedTests()
    } else {
      try await runAdaptiveTests()
    }
  }

  private mutating func runPlannedTests() async throws(Finding) {
    let plan = TestPlan(graph, oracle: oracle, options: options, seeing: try await shownAspects())
    // Planning gives up when it is cancelled, and then blames the size of the model.
    if Task.isCancelled { throw Wording.interrupted }
    result.evidence.findings += plan.findings
    result.notes += plan.notes

    let eventsBefore: Int = session.eventsSent
    var run = PlannedRun(options.share(of: plan.tests), in: session)
    let left: Int = try await run.run {
      options.progress(
        Wording.progress(of: machine.name, eventsSent: session.eventsSent - eventsBefore))
    }
    if left > 0 { result.notes.append(Wording.note(onTestsLeft: left)) }
  }

  /// What a complete suite can rely on, if one is to be made. An instance has just been started.
  private func shownAspects() async throws(Finding) -> Aspects {
    let state: Aspects = session.tester.lastReply?.states == nil ? [] : .state
    guard state.isEmpty || options.extraStates != nil,
      let stimulus = oracle.takenStimuli(in: oracle.initial).first
    else { return state }

    // Only a reply to an event shows whether the adapter speaks of acceptance.
    let failure: Failure? = try await session.tester.apply(stimulus)
    let acceptance: Aspects = session.tester.lastReply?.accepted == nil ? [] : .acceptance
    if let failure { try await session.report(failure) }
    return [state, acceptance, .outputs]
  }

  private mutating func runAdaptiveTests() async throws(Finding) {
    if let extraStates = options.extraStates {
      do {
        _ = try CompleteSuite(graph, extraStates: extraStates, seeing: nil)
      } catch {
        result.evidence.findings.append(Finding(.partial, error.message, at: error.position))
      }
    }

    // Each test depends on the replies to those before it, so the first shard runs them all.
    guard options.isFirstShard else { return }

    var tests = AdaptiveTests(session, options: options)
    let left: Int = try await tests.run()
    if left > 0, !session.isFull {
      let shortfall: Shortfall = .adaptiveSweep(configurationsLeft: left)
      result.evidence.findings.append(
        Wording.partial(shortfall, of: machine.name, budget: options.budget))
    }
  }

  /// Faults are worded last, as a later failure may show one in fewer steps.
  private mutating func addFaults() {
    let faults: [Fault] = session.log.faults
    let wording = FaultWording(machine: machine, origin: session.monitor.origin)
    let findings: [Finding] = faults.map(wording.finding(for:))

    result.evidence.findings += findings
    result.evidence.disagreements = faults.flatMap { $0.disagreements(on: machine) }.distinct
    for (fault, finding) in zip(faults, findings) {
      result.evidence.stopScenarios(named: Set(fault.scenarios), by: finding)
    }
  }
}
