import FSMAnalysis
import FSMModel

/// Tests one implementation of a machine: its scenarios, and then the tests that nobody wrote.
struct MachineTest {
  private let graph: StateGraph
  private let options: CheckOptions
  private let offer: SubjectOffer
  private let session: TestSession
  /// What the driver had sent to other subjects.
  private let eventsBefore: Int
  private var result: TestResult = .init()

  init(_ check: MachineCheck, of implementation: Implementation) {
    graph = check.graph
    options = check.options
    offer = implementation.offer
    eventsBefore = implementation.driver.eventsSent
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

    if let note = offer.note { result.notes.append(Spelling.printable(note)) }
    addFaults()
    result.evidence.generated = session.coveredByGeneratedTests()
    result.evidence.compared = session.monitor.visibility.compared
    return result
  }

  private mutating func runTests(scenarios: [Scenario], generates: Bool) async throws(Finding) {
    try AdapterRequirements.requireEvents(of: machine, in: offer)
    try AdapterRequirements.requireClockAndPairs(for: machine, and: scenarios, in: offer)
    // A model that cannot start has a finding of its own.
    guard oracle.starts.allSatisfy(\.isSpecified) else { return }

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

    // A discovered model is made of what the adapter shows, and of nothing else.
    if session.monitor.origin == .written {
      result.evidence.unseen = requirements.unseen(given: scenarios).map(Wording.name(of:))
    }
    result.evidence.findings += requirements.warnings(given: share)
    result.evidence.findings += Wording.withheld(oracle.withheld, from: machine.name)
    if generates, !graph.hasEveryEdgeOfGuards {
      result.evidence.findings.append(Wording.edgesLeftOut(of: machine.name))
    }
    if generates, options.isFirstShard, !graph.isDeterministic {
      result.evidence.findings += choicesNotTaken.map { Wording.notTaken($0, of: machine) }
    }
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
      guard session.monitor.origin == .written else { break }
      var races = RaceTests(session, graph: graph, offer: offer, options: options)
      try await races.explore(
        scenario: scenario.name, along: session.tester.history.map(\.stimulus))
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
      return
    }

    if graph.isDeterministic { try await runPlannedTests() }
    if !graph.isDeterministic || session.hasMetChoice { try await runAdaptiveTests() }
    try await runRaceTests()
  }

  /// What is wrong when all happens in turn would only be found again, so it has to be mended first.
  private mutating func runRaceTests() async throws(Finding) {
    guard offer.takesEventsTogether || offer.takesSchedules, session.monitor.origin == .written,
      options.isFirstShard, session.log.faults.isEmpty
    else { return }

    var tests = RaceTests(session, graph: graph, offer: offer, options: options)
    let summary: RaceTests.Summary = try await tests.run(limit: options.budget / 2)
    guard session.log.faults.isEmpty else { return }

    if offer.takesSchedules { result.notes.append(Wording.note(on: summary)) }
    if !summary.isComplete { addShortfall(.pairs) }
  }

  private mutating func addShortfall(_ shortfall: Shortfall) {
    result.evidence.findings.append(
      Wording.partial(shortfall, of: machine.name, budget: options.budget))
  }

  private mutating func runPlannedTests() async throws(Finding) {
    let view: TestPlan.View = try await view()
    let plan = TestPlan(
      graph, oracle: oracle, options: options, view: view, longWait: try await longWait())
    // Planning gives up when it is cancelled, and then blames the size of the model.
    if Task.isCancelled { throw Wording.interrupted }
    result.evidence.findings += plan.findings
    result.notes += plan.notes

    var left: Int = try await run(options.share(of: plan.tests))
    var walks: RandomWalks = plan.walks
    while !session.isFull, case let more = walks.plan(), !more.isEmpty {
      left += try await run(options.share(of: more), areCertain: true)
    }
    if left > 0 { result.notes.append(Wording.note(onTestsLeft: left)) }

    // Code that depends on the order of a Set may be right in one process and wrong in the next.
    for _ in 0..<options.freshProcesses where options.isFirstShard && !session.isFull {
      try session.tester.restart()
      _ = try await run(plan.tour)
    }
  }

  /// - Returns: How many tests were left because too much had gone wrong.
  private func run(_ tests: [Path], areCertain: Bool = false) async throws(Finding) -> Int {
    var run = PlannedRun(tests, areCertain: areCertain, in: session)
    return try await run.run {
      options.progress(
        Wording.progress(of: machine.name, eventsSent: session.eventsSent - eventsBefore))
    }
  }

  /// What the adapter shows, as far as the plan depends on it. An instance has just been started.
  private func view() async throws(Finding) -> TestPlan.View {
    let start: MachineReply? = session.tester.lastReply
    let hidden: [Int] = machine.variables.indices.filter {
      start?.fields?[machine.variables[$0].name] == nil
    }
    var view = TestPlan.View(aspects: start?.states == nil ? [] : .state, hiddenVariables: hidden)

    let showsAll: Bool = start?.states != nil && hidden.isEmpty
    guard !showsAll || options.extraStates != nil,
      let stimulus = oracle.takenStimuli(in: oracle.initial).first
    else { return view }

    // Only a reply to an event shows whether the adapter speaks of acceptance.
    let failure: Failure? = try await session.tester.apply(stimulus)
    view.aspects.formUnion(
      session.tester.lastReply?.accepted == nil ? .outputs : [.outputs, .acceptance])
    if let failure { try await session.report(failure) }
    return view
  }

  private mutating func longWait() async throws(Finding) -> Milliseconds {
    guard offer.hasClock, offer.takesSchedules else { return LongWait.usual }

    let wait: Milliseconds = try await LongWait.affordable(in: session, graph: graph)
    if wait < LongWait.usual { result.notes.append(Wording.note(onLongWait: wait)) }
    return wait
  }

  /// The transitions that the spec leaves to the implementation, in states that it came to, and
  /// that no test saw it take.
  private var choicesNotTaken: [Int] {
    let covered = CoveredParts(
      joining: [session.coveredByGeneratedTests()] + result.evidence.scenarios.flatMap(\.steps))
    let possible: Set<Int> = session.monitor.possiblyTaken

    return machine.transitions.indices.filter { index in
      let transition: Machine.Transition = machine.transitions[index]
      let isChoice: Bool =
        transition.alternatives.count > 1 || transition.condition.assumption != nil
      let isReached: Bool =
        transition.source == StateTree.root || covered.states.contains(transition.source)
      return isChoice && isReached && graph.firstTaken[index] != nil && !possible.contains(index)
    }
  }

  private mutating func runAdaptiveTests() async throws(Finding) {
    if let extraStates = options.extraStates, !graph.isDeterministic {
      do {
        _ = try CompleteSuite(graph, extraStates: extraStates, seeing: nil)
      } catch {
        result.evidence.findings.append(Finding(.partial, error.message, at: error.position))
      }
    }

    // Each test depends on the replies to those before it, so the first shard runs them all.
    guard options.isFirstShard else { return }

    if !graph.isDeterministic {
      let timed: TestList = .ofTimersAndCalls(
        in: graph, oracle: oracle, longWait: try await longWait(), limit: options.budget / 2)
      try await session.follow(timed.tests)
      result.notes += timed.notes
      if !timed.isComplete { addShortfall(.timersAndCalls) }
    }

    var tests = AdaptiveTests(session, options: options)
    let left: Int = try await tests.run()
    if left > 0, !session.isFull { addShortfall(.adaptiveSweep(configurationsLeft: left)) }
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
