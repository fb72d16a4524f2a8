import FSMModel

/// The only code that talks to a connection. It turns stimuli into observations.
///
/// Whatever the implementation does, a crash included, is an observation. What is thrown is the
/// adapter's fault, or the cancellation of the task.
final class Driver {
  /// Where a batch of tests was stopped.
  struct Stop {
    /// The test's index in its batch.
    let test: Int
    /// Whether a later stimulus may be the one to blame. A process that dies can take with it
    /// replies that it had not flushed.
    let isInDoubt: Bool
  }

  /// How long an adapter may take to exit when it is about to be started again.
  private static let restartPatience: Duration = .milliseconds(300)
  /// How long it may take at the end of a run, when a sanitizer may have a report to write.
  private static let closingPatience: Duration = .seconds(3)

  private let connections: [any Connection]
  private var uncleanExit: UncleanExit?
  /// The events and rule inputs that have been answered.
  private(set) var eventsSent: Int = 0
  /// The stimulus whose reply is being waited for, or was when the task was cancelled.
  private(set) var awaited: Stimulus?

  init(_ connections: [any Connection]) {
    self.connections = connections
  }

  /// Asks what the adapter serves.
  func offers() async throws(Finding) -> [SubjectOffer] {
    try checkCancellation()
    let connection: any Connection = connections[0]
    connection.enqueue(.hello)

    let reply: AdapterReply
    do {
      reply = try await connection.nextReply()
    } catch {
      throw Wording.noAnswerToHello(try breakdown(from: error))
    }

    guard case .subjects(let offers) = reply else {
      throw Wording.uselessAnswerToHello(reply, log: connection.log)
    }
    guard offers.map(\.name).distinct.count == offers.count else {
      throw Wording.twoSubjectsOfOneName(log: connection.log)
    }
    return offers
  }

  /// Does one thing to a subject, and waits for what comes of it.
  func apply(_ stimulus: Stimulus, to subject: String) async throws(Finding) -> Observation {
    try await apply(stimulus, as: stimulus.request(to: subject))
  }

  /// The same, where the request says more than the stimulus does.
  func apply(_ stimulus: Stimulus, as request: AdapterRequest) async throws(Finding) -> Observation
  {
    connections[0].enqueue(request)
    if let observation = try observationNow(of: stimulus, from: connections[0], on: #isolation) {
      return observation
    }
    return try await observation(of: stimulus, from: connections[0])
  }

  /// Sends a whole batch ahead of its replies, with its tests spread over the connections.
  ///
  /// `goesOn` is shown each observation in the order of the tests, whichever connection it came
  /// from. Once it says no, or the implementation breaks down, the rest is dropped. So nothing
  /// depends on the number of connections.
  func run(
    _ tests: [Path], on subject: String, while goesOn: (Stimulus, Observation) -> Bool
  ) async throws(Finding) -> Stop? {
    for (index, test) in tests.enumerated() {
      let connection: any Connection = connection(forTest: index)
      for stimulus in test {
        connection.enqueue(stimulus.request(to: subject))
      }
    }

    var isFinished = false
    defer {
      if !isFinished { abandon() }
    }

    for (index, test) in tests.enumerated() {
      let connection: any Connection = connection(forTest: index)
      for (step, stimulus) in test.enumerated() {
        let seen: Observation
        if let ready = try observationNow(of: stimulus, from: connection, on: #isolation) {
          seen = ready
        } else {
          seen = try await observation(of: stimulus, from: connection)
        }
        if goesOn(stimulus, seen), !seen.isBreakdown { continue }

        let wasSentAhead: Bool = index < tests.count - 1 || step < test.count - 1
        return Stop(test: index, isInDoubt: wasSentAhead && seen.breakdown?.kind == .died)
      }
    }
    isFinished = true
    return nil
  }

  /// Makes the next stimulus go to a fresh process, where there is one to be had.
  ///
  /// It throws if the old process turns out to have broken the protocol. What was observed of that
  /// process then means nothing, so a failure is believed only after a restart.
  func restart() throws(Finding) {
    try hangUp(patience: Self.restartPatience)
  }

  /// What to report for a finding that stopped a subject's tests: a broken protocol, if a restart
  /// shows one, and otherwise the finding itself.
  func rootCause(of finding: Finding) -> Finding {
    do {
      try restart()
      return finding
    } catch {
      return error.code == .interrupted ? finding : error
    }
  }

  /// Ends the adapter, and returns what there is to say about how it ended.
  func close() -> [Finding] {
    do {
      try hangUp(patience: Self.closingPatience)
    } catch {
      return error.code == .interrupted ? [] : [error]
    }
    return uncleanExit.map { [Wording.uncleanExit($0)] } ?? []
  }

  private func connection(forTest index: Int) -> any Connection {
    connections[index % connections.count]
  }

  private func abandon() {
    for connection in connections {
      connection.abandon()
    }
  }

  private func hangUp(patience: Duration) throws(Finding) {
    // All of them exit at once, so that the wait is not multiplied by the number of jobs.
    for connection in connections {
      connection.closeInput()
    }
    let deadline: ContinuousClock.Instant = .now + patience

    var firstFailure: ConnectionFailure?
    for connection in connections {
      do {
        let exit: UncleanExit? = try connection.hangUp(by: deadline)
        uncleanExit = uncleanExit ?? exit
      } catch {
        firstFailure = firstFailure ?? error
      }
    }
    if let firstFailure {
      _ = try breakdown(from: firstFailure)
    }
  }

  // MARK: From replies to observations

  private func observationNow(
    of stimulus: Stimulus, from connection: any Connection, on actor: (any Actor)?
  ) throws(Finding) -> Observation? {
    try checkCancellation()
    guard let reply = connection.replyNow(on: actor) else { return nil }
    return try observation(of: stimulus, in: reply, from: connection)
  }

  private func observation(
    of stimulus: Stimulus, from connection: any Connection
  ) async throws(Finding) -> Observation {
    awaited = stimulus
    defer {
      if !Task.isCancelled { awaited = nil }
    }

    let reply: AdapterReply
    do {
      reply = try await connection.nextReply()
    } catch {
      let breakdown: Breakdown = try breakdown(from: error)
      count(stimulus)
      return .breakdown(breakdown)
    }
    // Code that is cancelled may throw or give up half-way, and neither is a fault.
    try checkCancellation()
    return try observation(of: stimulus, in: reply, from: connection)
  }

  private func observation(
    of stimulus: Stimulus, in reply: AdapterReply, from connection: any Connection
  ) throws(Finding) -> Observation {
    count(stimulus)
    if case .send = stimulus, case .machine(let shown) = reply { return .machine(shown) }

    switch (stimulus, reply) {
    case (_, .unusable(let cause)): throw Wording.adapterFault(cause)
    case (_, .restless(let cause)): return .breakdown(.restless(cause))
    case (.start, .error(let error)): throw Wording.cannotStartInstance(error, log: connection.log)
    case (_, .error(let error)): return .breakdown(.threw(error))
    case (.evaluate, .rules(let shown)): return .rules(shown)
    case (.evaluate, _): throw Wording.answerWithoutOutcomes(log: connection.log)
    case (_, .machine(let shown)): return .machine(shown)
    default: return .machine(MachineReply())
    }
  }

  /// The failure as the implementation's breakdown. One that is not its fault is thrown.
  private func breakdown(from failure: ConnectionFailure) throws(Finding) -> Breakdown {
    // The signal that ends a run may end the adapter too.
    try checkCancellation()
    switch failure {
    case .died(let ending, let log): return .died(ending: ending, log: log)
    case .timedOut(let seconds, let log): return .hung(seconds: seconds, log: log)
    case .unusable(let finding): throw finding
    case .brokeProtocol(let breach, let log): throw Wording.breach(breach, log: log)
    case .cancelled: throw Wording.interrupted
    }
  }

  private func count(_ stimulus: Stimulus) {
    if !stimulus.isStart { eventsSent += 1 }
  }

  private func checkCancellation() throws(Finding) {
    if Task.isCancelled { throw Wording.interrupted }
  }
}
