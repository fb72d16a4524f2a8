import Foundation

/// Sees to it that a signal leaves no child running and no report half written.
///
/// A signal handler may do next to nothing, so it only wakes a thread that does the rest.
enum Interrupts {
  private struct State {
    var processGroups: Set<pid_t> = []
    var mayWindDown: Bool = false
    var signal: Int32?
  }

  private static let signals: [Int32] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT]
  /// The seconds that a command gets to say how far it got.
  private static let windingDownTime: TimeInterval = 5

  /// Guards `state`. Holding it also keeps the process from being ended.
  private static let lock: NSRecursiveLock = .init()
  nonisolated(unsafe) private static var state: State = .init()
  /// The pipe through which the handler passes on a signal's number.
  nonisolated(unsafe) private static var wakeUpPipe: (reading: Int32, writing: Int32) = (0, 0)

  /// The signal that is ending the process, if one is.
  static var signal: Int32? { lock.withLock { state.signal } }

  /// What a shell reports for a process that a signal ended.
  static func exitCode(for signal: Int32) -> Int32 { 128 + signal }

  /// - Parameter cancel: Tells the command to stop, if it has asked to wind down by itself.
  static func install(cancel: @escaping @Sendable () -> Void) {
    Foundation.signal(SIGPIPE, SIG_IGN)

    var ends: [Int32] = [0, 0]
    guard pipe(&ends) == 0 else { return }
    for end in ends {
      _ = fcntl(end, F_SETFD, FD_CLOEXEC)
    }
    wakeUpPipe = (reading: ends[0], writing: ends[1])

    var handled = sigset_t()
    for number in signals {
      Foundation.signal(number) { Interrupts.passOn($0) }
      sigaddset(&handled, number)
    }
    // A parent that starts programs from a worker thread passes on that thread's blocked signals.
    sigprocmask(SIG_UNBLOCK, &handled, nil)

    Thread.detachNewThread { endProcess(on: waitForSignal(), cancel: cancel) }
  }

  /// From now on a signal cancels the command's task, which has a little time to finish.
  static func allowWindingDown() {
    lock.withLock { state.mayWindDown = true }
  }

  static func watch(_ processGroup: pid_t) {
    lock.withLock { _ = state.processGroups.insert(processGroup) }
  }

  static func forget(_ processGroup: pid_t) {
    lock.withLock { _ = state.processGroups.remove(processGroup) }
  }

  /// Lets `work` finish before a signal takes effect.
  static func deferring<Result, Failure>(_ work: () throws(Failure) -> Result) throws(Failure)
    -> Result
  {
    lock.lock()
    defer { lock.unlock() }
    return try work()
  }

  private static func passOn(_ signal: Int32) {
    var number = UInt8(signal)
    _ = write(wakeUpPipe.writing, &number, 1)
  }

  /// Later signals are never read: `timeout` and `make` both send one twice.
  private static func waitForSignal() -> Int32 {
    var number: UInt8 = 0
    while read(wakeUpPipe.reading, &number, 1) != 1 {}
    return Int32(number)
  }

  private static func endProcess(on signal: Int32, cancel: () -> Void) -> Never {
    let mayWindDown: Bool = lock.withLock {
      state.signal = signal
      return state.mayWindDown
    }
    if mayWindDown {
      cancel()
      Thread.sleep(forTimeInterval: windingDownTime)
    }

    lock.lock()
    for group in state.processGroups {
      kill(-group, SIGKILL)
      waitpid(group, nil, 0)
    }
    _exit(exitCode(for: signal))
  }
}
