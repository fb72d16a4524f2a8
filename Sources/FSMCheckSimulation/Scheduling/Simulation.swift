import FSMCheck
import FSMModel
import Foundation

/// Runs the tasks of one instance, one job at a time and in virtual time.
///
/// Only the thread that is running it may touch it, except to read `now`.
final class Simulation: @unchecked Sendable {
  /// Code that runs more jobs than this at one instant is taken never to come to rest.
  private static let mostJobs: Int = 1_000_000
  /// The same, for the timers that fire in one wait.
  private static let mostWakings: Int = 10_000_000

  let executors: Executors
  var waiters: Waiters = .init()
  private(set) var trace: Trace?

  private var ready: ReadyJobs<UnownedJob> = .init()
  private var timers: Timers = .init()

  private var chooser: Chooser?
  /// How many timers have fired in this request.
  private var wakings: Int = 0
  private let clockLock: NSLock = .init()
  private var time: Duration = .zero

  init(on executors: Executors) {
    self.executors = executors
  }

  /// How long it is since the start.
  var now: Duration { clockLock.withLock { time } }

  /// The shortest wait in which a timer runs out.
  var nextWaking: Milliseconds? {
    guard let deadline = timers.earliest else { return nil }

    let milliseconds: Double = ((deadline - time) / .milliseconds(1)).rounded(.up)
    return milliseconds <= Double(Limits.longestTime) ? Milliseconds(milliseconds) : nil
  }

  /// Does something, and then runs what comes of it until everything is at rest.
  ///
  /// - Returns: How the tasks were run, if there was a schedule to follow.
  @discardableResult
  @MainActor func run(following schedule: Schedule? = nil, _ body: () throws -> Void) throws
    -> ScheduleReport?
  {
    chooser = schedule.map(Chooser.init)
    wakings = 0
    trace = schedule?.isTraced == true ? Trace() : nil

    try inControl {
      try body()
      try settle()
    }

    var report: ScheduleReport? = chooser?.report
    report?.trace = trace?.lines ?? []
    report?.wakings = wakings
    return report
  }

  // MARK: Jobs

  /// Starts a task on the main actor.
  ///
  /// Actors take their jobs by priority, so this does not inherit whichever the caller has.
  /// - Parameter name: What a trace calls it.
  func spawn(as name: String? = nil, _ work: @escaping @MainActor () async -> Void) {
    if let name, let trace {
      Task(priority: .medium) { @MainActor in await trace.run(as: name, work) }
    } else {
      Task(priority: .medium, operation: work)
    }
  }

  func enqueue(_ job: UnownedJob, in lane: Lane) {
    ready.append(job, to: lane)
  }

  func settle(within mostJobs: Int = mostJobs) throws {
    for _ in 0..<mostJobs {
      guard runNextJob() || fireDueTimer() else { return }
    }
    throw Restlessness(
      "its tasks were still running after \(Spelling.grouped(mostJobs)) turns, with no time passing"
    )
  }

  private func runNextJob() -> Bool {
    let options: Int = ready.options
    guard options > 0 else { return false }

    let (job, lane) = ready.remove(option: chooser?.choose(among: options) ?? 0)
    if lane == .main { trace?.noteMainActorJob(job) }
    executors.run(job, in: lane)
    return true
  }

  // MARK: Time

  func setTimer(after delay: Duration, for sleep: Int? = nil, _ fire: @escaping () -> Void) {
    timers.insert(Timers.Timer(deadline: time + max(delay, .zero), sleep: sleep, fire: fire))
  }

  func cancelTimer(for sleep: Int) {
    timers.remove(for: sleep)
  }

  func wait(_ duration: Duration) throws {
    let end: Duration = time + duration
    try settle()

    while let deadline = timers.earliest, deadline <= end {
      try Task.checkCancellation()
      guard wakings <= Self.mostWakings else {
        throw Restlessness(
          "its timers woke it more than \(Spelling.grouped(Self.mostWakings)) times in one wait")
      }

      advance(to: deadline)
      try settle()
    }
    advance(to: end)
  }

  /// Moves the clock on past the timers that are set, and fires each of them once.
  func fireAllTimers() {
    let horizon: Duration = time + .milliseconds(Limits.longestTime)
    for timer in timers.removeAll() where timer.deadline <= horizon {
      advance(to: timer.deadline)
      timer.fire()
    }
  }

  /// Timers with one deadline fire one at a time, and each comes to rest before the next. So one
  /// can still cancel another, as in a spec.
  private func fireDueTimer() -> Bool {
    guard let deadline = timers.earliest, deadline <= time else { return false }

    wakings += 1
    let options: Int = chooser == nil ? 1 : timers.tiedCount
    timers.remove(option: chooser?.choose(among: options) ?? 0).fire()
    return true
  }

  private func advance(to instant: Duration) {
    clockLock.withLock { time = instant }
    showTime()
  }
}
