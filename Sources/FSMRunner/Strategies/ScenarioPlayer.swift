import FSMAnalysis
import FSMModel

/// Plays a machine's scenario: on the model alone, or on it and the implementation together.
struct ScenarioPlayer {
  enum Ending {
    case held
    /// The scenario itself does not hold, or cannot be played.
    case broken(Finding)
    /// The implementation parted from the model.
    case failed(Failure)
  }

  /// What ends a scenario early.
  private enum Stop: Error {
    case problem(ScenarioProblem)
    case failure(Failure)
    /// The driver could not go on.
    case halt(Finding)
  }

  /// How many configurations a `reach` may search.
  private static let searchLimit: Int = 300_000
  /// How often a `reach` plans again when the implementation chooses another way.
  private static let mostPlans: Int = 1000

  let graph: StateGraph
  let tester: Tester

  private var oracle: Oracle { tester.monitor.oracle }
  private var machine: Machine { oracle.machine }
  private var readings: Readings { tester.monitor.readings }

  func play(_ scenario: Scenario) async throws(Finding) -> Ending {
    var position: SourcePosition = scenario.name.position
    do throws(Stop) {
      try await start()
      var schedule: Schedule?
      for line in scenario.steps {
        position = line.position
        try await play(line.step, following: schedule.take())
        if case .schedule(let choices) = line.step { schedule = Schedule(choices) }
      }
      return .held
    } catch {
      switch error {
      case .problem(let problem):
        let wording = ScenarioWording(scenario: scenario, machine: machine, steps: readings.steps)
        return .broken(wording.finding(for: problem, at: position))
      case .failure(let failure): return .failed(failure)
      case .halt(let finding): throw finding
      }
    }
  }

  private func start() async throws(Stop) {
    if let fault = oracle.starts.compactMap(\.step.fault).first {
      throw .problem(.cannotStart(fault))
    }
    try await apply(.start)
  }

  private func play(_ step: Scenario.Step, following schedule: Schedule?) async throws(Stop) {
    switch step {
    case .send(let event, let states, let outputs):
      let stimulus: Stimulus = oracle.sending(event)
      try requireCalls(answeredBy: event)
      try await take(stimulus, following: schedule)
      try require(else: .wrongStates(stimulus, wanted: states)) { step in
        states.allSatisfy { isActive($0, after: step) }
      }
      if let outputs { try require(outputs, on: stimulus) }
    case .reject(let event):
      try await reject(oracle.sending(event), following: schedule)
    case .schedule:
      break
    case .walk(let states):
      try await walk(through: states)
    case .reach(let state):
      try await reach(state)
    case .expect(let claim):
      try require(else: .falseClaim(claim)) { step in
        (try? machine.holds(claim, in: step.step.configuration)) == true
      }
    case .evaluate:
      throw .problem(.inputsForAMachine)
    }
  }

  // MARK: Single events

  /// Sends an event that a transition must take.
  private func take(_ stimulus: Stimulus, following schedule: Schedule? = nil) async throws(Stop) {
    let expected: [Expectation] = tester.monitor.expectations(for: stimulus)
    guard expected.contains(where: { $0.isTaken || $0.standing == .faulty }) else {
      let others: [Stimulus] = readings.configurations.flatMap(oracle.takenStimuli(in:))
      throw .problem(.noTransition(stimulus, others: others))
    }

    let source: [String] = readings.lastStep?.stateNames ?? []
    try await apply(stimulus, following: schedule)
    try require(else: .notTaken(stimulus, in: source), \.isTaken)
  }

  /// Sends an event that no transition may take. One that the spec excludes is not sent.
  private func reject(_ stimulus: Stimulus, following schedule: Schedule?) async throws(Stop) {
    let expected: [Expectation] = tester.monitor.expectations(for: stimulus)
    if expected.allSatisfy({ $0.standing == .excluded }) { return }

    let source: [String] = readings.lastStep?.stateNames ?? []
    try await apply(stimulus, following: schedule)
    try require(else: .notRejected(stimulus, in: source)) { !$0.isTaken }
  }

  /// Each answer needs a call that the spec has made.
  private func requireCalls(answeredBy signal: Signal) throws(Stop) {
    for event in signal.isStale ? [signal] : signal.events {
      guard let call = machine.answers[event.name]?.call else { continue }

      let exists: Bool =
        if case .stale(let place) = event.kind {
          staleCount(of: call) >= place
        } else {
          readings.configurations.contains { machine.isLive(call, in: oracle[$0]) }
        }
      guard exists else { throw .problem(.noCall(named: call, for: oracle.sending(signal))) }
    }
  }

  private func staleCount(of call: String) -> Int {
    let steps: [Expectation] = readings.steps
    let abandoned: Int = steps.flatMap(\.step.abandonedCalls).count { $0 == call }
    let answered: Int = steps.count { $0.stimulus.staleCall(of: machine) == call }
    return abandoned - answered
  }

  private func apply(_ stimulus: Stimulus, following schedule: Schedule? = nil) async throws(Stop) {
    guard !tester.leavesOut(stimulus) else { return tester.assume(stimulus) }
    if let fault = tester.monitor.expectations(for: stimulus).compactMap(\.step.fault).first {
      throw .problem(.faultyStep(stimulus, fault))
    }

    let failure: Failure?
    do {
      failure = try await tester.apply(stimulus, following: schedule)
    } catch {
      throw .halt(error)
    }
    if let failure { throw .failure(failure) }
  }

  private func require(_ wanted: [Signal], on stimulus: Stimulus) throws(Stop) {
    // A model with no outputs has none compared, but a scenario can still say that there are none.
    let shown: [Signal]? = machine.hasOutputs ? nil : tester.lastReply?.outputs
    let emitted: [Signal] = shown ?? readings.lastStep?.step.outputs ?? []
    try require(else: .wrongOutputs(stimulus, emitted: emitted, wanted: wanted)) { step in
      var expected: Step = step.step
      expected.outputs = wanted
      return expected.emits(shown ?? step.step.outputs)
    }
  }

  /// Keeps the readings whose last step passes. There must be one.
  private func require(
    else problem: ScenarioProblem, _ holds: (Expectation) -> Bool
  ) throws(Stop) {
    guard tester.narrow(to: holds) else { throw .problem(problem) }
  }

  // MARK: Steps that name no event

  /// Takes the one transition that leads to each state in turn.
  private func walk(through states: [Int]) async throws(Stop) {
    var rest: ArraySlice<Int> = states[...]
    while let state = rest.popFirst() {
      let entering: [Expectation] = try stepsOfTheOneTransition(to: state)

      // States that the same event passes through need no event of their own.
      var wanted: [Int] = [state]
      while let passed = wanted.last, let next = rest.first,
        entering.contains(where: { !isActive(passed, after: $0) && $0.enters(wanted + [next]) })
      {
        wanted.append(rest.removeFirst())
      }

      let chosen: Expectation = entering.first { $0.enters(wanted) } ?? entering[0]
      try await take(chosen.stimulus)
      try require(else: .ledElsewhere(thanTo: state)) { $0.enters(wanted) }
    }
  }

  private func stepsOfTheOneTransition(to state: Int) throws(Stop) -> [Expectation] {
    let entering: [Expectation] = readings.configurations.flatMap(oracle.takenSteps(from:))
      .filter { $0.enters([state]) }

    // The alternatives of one `or` count as one transition.
    let arrows: [Int] = entering.compactMap(\.step.route.transitions.first)
      .map { machine.transitions[$0].alternatives.lowerBound }
      .distinct
    guard arrows.count == 1 else {
      throw .problem(
        .noSingleTransition(to: state, count: arrows.count, on: entering.map(\.stimulus)))
    }
    return entering
  }

  /// Goes to a state by a shortest path.
  private func reach(_ state: Int) async throws(Stop) {
    for _ in 0..<Self.mostPlans {
      if tester.narrow(to: { isActive(state, after: $0) }) { return }
      if try await follow(shortestWay(to: state)) { return }
    }
    throw .problem(.keptAvoiding(state))
  }

  /// Returns false as soon as the implementation chooses another way.
  private func follow(_ plan: [Expectation]) async throws(Stop) -> Bool {
    for planned in plan {
      try await apply(planned.stimulus)
      let wentAsPlanned: Bool = tester.narrow { step in
        step.target == planned.target && step.step.route == planned.step.route
      }
      guard wentAsPlanned else { return false }
    }
    return true
  }

  private func shortestWay(to state: Int) throws(Stop) -> [Expectation] {
    if graph.isProof, graph.firstEntered[state] == nil { throw .problem(.noWay(to: state)) }

    let result: Oracle.SearchResult = oracle.search(
      from: readings.configurations, limit: Self.searchLimit
    ) { $0.enters([state]) }
    switch result {
    case .found(let steps): return steps
    case .unreachable where graph.testsTryEveryWay: throw .problem(.noWay(to: state))
    case .unreachable: throw .problem(.searchGaveUp(on: state, limit: nil))
    case .gaveUp: throw .problem(.searchGaveUp(on: state, limit: Self.searchLimit))
    }
  }

  private func isActive(_ state: Int, after step: Expectation) -> Bool {
    machine.isActive(state, in: step.step.configuration)
  }
}

extension Expectation {
  /// Whether it enters these states, in this order, perhaps among others.
  fileprivate func enters(_ states: [Int]) -> Bool {
    var rest: ArraySlice<Int> = states[...]
    for entered in step.route.entered where entered == rest.first {
      rest.removeFirst()
    }
    return rest.isEmpty
  }
}
