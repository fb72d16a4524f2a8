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
  /// With none, the model is followed alone.
  private let implementation: Implementation?

  init(_ monitor: Monitor, implementation: Implementation?) {
    self.monitor = monitor
    self.implementation = implementation
  }

  var eventsSent: Int { implementation?.driver.eventsSent ?? 0 }

  func apply(_ stimulus: Stimulus) async throws(Finding) -> Failure? {
    guard let implementation else {
      monitor.assume(stimulus)
      return nil
    }

    let observation: Observation = try await implementation.apply(stimulus)
    lastReply = observation.machineReply
    return monitor.judge(stimulus, observation).failure
  }

  /// Plays a test one stimulus at a time, as far as the spec says what should happen.
  func play(_ path: Path) async throws(Finding) -> Failure? {
    for stimulus in path {
      guard monitor.specifies(stimulus) else { break }
      if let failure = try await apply(stimulus) { return failure }
    }
    return nil
  }

  /// Runs tests whose every step the spec decides, as far as the first failure.
  ///
  /// - Parameter passed: Is given each step that goes as the spec says.
  func run(_ tests: [Path], passed: (Expectation) -> Void) async throws(Finding) -> BatchFailure? {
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
