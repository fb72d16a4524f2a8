import Foundation

/// Sees to it that an interrupt leaves no child running and no report half written.
enum Interrupts {
  static let signals: [Int32] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT]

  // A signal handler can reach only globals, and can take no lock.
  nonisolated(unsafe) private static let groups: UnsafeMutableBufferPointer<pid_t> = {
    let groups: UnsafeMutableBufferPointer<pid_t> = .allocate(capacity: 1024)
    groups.initialize(repeating: 0)
    return groups
  }()
  nonisolated(unsafe) private static var isDeferring: Bool = false
  nonisolated(unsafe) private static var pending: Int32 = 0

  static func install() {
    _ = groups
    signal(SIGPIPE, SIG_IGN)
    // A parent that starts programs from a worker thread passes on that thread's blocked signals.
    var wanted = sigset_t()
    for number in signals {
      signal(number) { Interrupts.handle($0) }
      sigaddset(&wanted, number)
    }
    sigprocmask(SIG_UNBLOCK, &wanted, nil)
  }

  static func watch(_ group: pid_t) {
    if let free = groups.firstIndex(of: 0) { groups[free] = group }
  }

  static func forget(_ group: pid_t) {
    if let place = groups.firstIndex(of: group) { groups[place] = 0 }
  }

  /// Lets `work` finish before an interrupt takes effect.
  static func deferring<Result, Failure>(_ work: () throws(Failure) -> Result) throws(Failure)
    -> Result
  {
    isDeferring = true
    defer {
      isDeferring = false
      if pending != 0 { handle(pending) }
    }
    return try work()
  }

  private static func handle(_ number: Int32) {
    guard !isDeferring else {
      pending = number
      return
    }
    for group in groups where group != 0 {
      kill(-group, SIGKILL)
      waitpid(group, nil, 0)
    }
    _exit(128 + number)
  }
}
