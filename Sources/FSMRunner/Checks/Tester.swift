import FSMModel

/// Takes a machine's implementation and its monitor through the same stimuli.
final class Tester {
  /// A failure in a batch of tests.
  struct BatchFailure {
    let failure: Failure
    let stop: Driver.Stop
  }

  private(set) var monitor: Monitor
  /// The reply to the last stimulus that was applied by itself.
  private(set) var lastReply: MachineReply?
  /// The stimuli that have been applied one at a time since the start, with the choices that were made.
  private(set) var history: ScheduledPath = []
  /// With none, the model is followed alone.
  private let implementation: Implementation?

  init(_ monitor: Monitor, implementation: Implementation?) {
    self.monitor = monitor
    self.implementation = implementation
  }

  var eventsSent: Int { implementation?.driver.eventsSent ?? 0 }

  /// An answer that the code no longer waits for is left out, as if it were not in the test.
  func apply(_ stimulus: Stimulus, following schedule: Schedule? = nil) async throws(Finding)
    -> Failure?
  {
    guard let implementation else {
      assume(stimulus)
      return nil
    }
    guard var request = monitor.calls.request(for: stimulus, to: implementation.offer.name) else {
      return nil
    }
    if let schedule, implementation.offer.takesSchedules { request = .scheduled(request, schedule) }

    let observation: Observation = try await implementation.driver.apply(stimulus, as: request)
    lastReply = observation.machineReply
    if stimulus.isStart { history.removeAll(keepingCapacity: true) }
    history.append(
      ScheduledStimulus(
        stimulus, following: lastReply?.schedule.map { Schedule($0.essentialChoices) } ?? schedule))

    if lastReply?.hasUnreadablePending == true, !monitor.oracle.machine.calls.isEmpty {
      throw Wording.unreadablePending
    }

    let failure: Failure? = monitor.judge(stimulus, observation).failure
    if case .missing(let call) = failure?.callDifference, !monitor.calls.hasBeenShownCalls {
      throw Wording.showsNoCalls(of: monitor.oracle.machine.name, suchAs: call)
    }
    return failure
  }

  /// Whether `apply` would leave a stimulus out.
  func leavesOut(_ stimulus: Stimulus) -> Bool {
    implementation.map { monitor.calls.request(for: stimulus, to: $0.offer.name) == nil } ?? false
  }

  /// Takes a step on the model alone.
  func assume(_ stimulus: Stimulus) {
    monitor.assume(stimulus)
    lastReply?.outputs = nil
  }

  /// Plays a test one stimulus at a time, as far as the spec says what should happen.
  func play(_ path: Path) async throws(Finding) -> Failure? {
    for stimulus in path {
      guard monitor.specifies(stimulus) else { break }
      if let failure = try await apply(stimulus) { return failure }
    }
    return nil
  }

  /// The same with schedules, for as long as it is known which call each answer is for.
  ///
  /// - Parameter ran: Is told how the tasks of each step were run.
  func play(_ path: ScheduledPath, ran: (ScheduleReport) -> Void = { _ in }) async throws(Finding)
    -> Failure?
  {
    for step in path {
      guard monitor.specifies(step.stimulus), monitor.calls.isSure(of: step.stimulus) else { break }
      guard !leavesOut(step.stimulus) else { continue }

      let failure: Failure? = try await apply(step.stimulus, following: step.schedule)
      ran(lastReply?.schedule ?? ScheduleReport())
      if let failure { return failure }
    }
    return nil
  }

  /// Runs tests whose every step the spec decides, as far as the first failure.
  ///
  /// - Parameter passed: Is given each step that goes as the spec says.
  func run(_ tests: [Path], passed: (Expectation) -> Void) async throws(Finding) -> BatchFailure? {
    guard monitor.oracle.machine.calls.isEmpty else {
      return try await runInTurn(tests, passed: passed)
    }
    history = []

    var failure: Failure?
    let stop: Driver.Stop? = try await implementation?.run(tests) { stimulus, observation in
      if case .differs(let found) = monitor.judge(stimulus, observation) {
        failure = found
        return false
      }
      if let step = monitor.readings.lastStep { passed(step) }
      return true
    }

    guard let stop, let failure else { return nil }
    return BatchFailure(failure: failure, stop: stop)
  }

  /// Nothing is sent ahead, as an answer needs an id from the reply before it.
  private func runInTurn(_ tests: [Path], passed: (Expectation) -> Void) async throws(Finding)
    -> BatchFailure?
  {
    for (index, test) in tests.enumerated() {
      for stimulus in test {
        if let failure = try await apply(stimulus) {
          return BatchFailure(failure: failure, stop: Driver.Stop(test: index, isInDoubt: false))
        }
        if let step = monitor.readings.lastStep { passed(step) }
      }
    }
    return nil
  }

  /// See `Readings.narrow(to:)`.
  func narrow(to isWanted: (Expectation) -> Bool) -> Bool {
    // `isWanted` may look at this tester, so it must not run while the monitor is being changed.
    var readings: Readings = monitor.readings
    let kept: Bool = readings.narrow(to: isWanted)
    monitor.readings = readings
    return kept
  }

  /// See `Driver.restart()`.
  func restart() throws(Finding) {
    try implementation?.driver.restart()
  }
}
