import FSMCheck
import FSMModel

/// The tasks that wait for the world: for the answer to a call, or for its clock.
struct Waiters {
  typealias Continuation = UnsafeContinuation<CallResult, any Error>

  enum Key: Hashable, Comparable {
    case call(id: Int)
    case sleep(id: Int)
  }

  /// The calls that await an answer, oldest first.
  fileprivate(set) var calls: [PendingCall] = []
  /// The types of the errors that failed calls have thrown.
  var failureTypes: Set<ObjectIdentifier> = []
  fileprivate var lastCallID: Int = 0
  fileprivate var lastSleepID: Int = 0
  fileprivate var continuations: [Key: Continuation] = [:]
}

extension Simulation {
  /// How often what is left of an instance is woken, and for how many jobs, so that it can end.
  private static let endingRounds: Int = 3
  private static let endingJobs: Int = 10_000

  /// Whether this thread is running this simulation. If it is running none, the caller has strayed.
  var isCurrent: Bool {
    let current: Simulation? = Simulation.current
    if current == nil { executors.noteStray() }
    return current === self
  }

  func call(_ call: Signal) async throws -> CallResult {
    try await mayWait()

    waiters.lastCallID += 1
    let id: Int = waiters.lastCallID
    waiters.calls.append(PendingCall(id: id, call: call))

    trace?.note("calls \(call)")
    return try await suspend(as: .call(id: id))
  }

  func answer(call id: Int, with result: CallResult) throws {
    guard let continuation = removeWaiter(.call(id: id)) else {
      throw AdapterMisuse.noPendingCall(id)
    }
    continuation.resume(returning: result)
  }

  func sleep(until deadline: Duration) async throws {
    try await mayWait()

    waiters.lastSleepID += 1
    let id: Int = waiters.lastSleepID
    let delay: Duration = deadline - now
    setTimer(after: delay, for: id) { [unowned self] in
      removeWaiter(.sleep(id: id))?.resume(returning: .success)
    }

    trace?.noteSleep(for: delay)
    _ = try await suspend(as: .sleep(id: id))
  }

  /// Whether an error is one that a wait for the world may have thrown.
  ///
  /// Code is free to hand such an error on to its caller, so it is no fault when `send` throws it.
  func isTheWorldsDoing(_ error: any Error) -> Bool {
    error is CancellationError || waiters.failureTypes.contains(ObjectIdentifier(type(of: error)))
  }

  /// Ends the tasks that can be made to end, since a suspended task keeps all that it holds.
  ///
  /// Each wait for the world throws, and each plain sleep returns. Nothing is cancelled, as a loop
  /// round `try? await Task.sleep` would then spin.
  func end() throws {
    for _ in 0..<Self.endingRounds {
      for key in waiters.continuations.keys.sorted() { cancel(key) }
      fireAllTimers()
      try settle(within: Self.endingJobs)
    }
  }

  /// Never returns to code that has escaped or outlived its instance, which might try for ever.
  private func mayWait() async throws {
    if !isCurrent { await withUnsafeContinuation { (_: UnsafeContinuation<Void, Never>) in } }
    try Task.checkCancellation()
  }

  private func suspend(as key: Waiters.Key, on actor: isolated (any Actor)? = #isolation)
    async throws -> CallResult
  {
    try await withTaskCancellationHandler {
      // This keeps the closure on the actor. In a hop, a cancellation would find nothing to end.
      _ = actor
      return try await withUnsafeThrowingContinuation { waiters.continuations[key] = $0 }
    } onCancel: {
      if isCurrent { cancel(key) }
    }
  }

  private func cancel(_ key: Waiters.Key) {
    if case .sleep(let id) = key { cancelTimer(for: id) }
    removeWaiter(key)?.resume(throwing: CancellationError())
  }

  private func removeWaiter(_ key: Waiters.Key) -> Waiters.Continuation? {
    if case .call(let id) = key { waiters.calls.removeAll { $0.id == id } }
    return waiters.continuations.removeValue(forKey: key)
  }
}
