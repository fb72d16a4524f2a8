import CSimulation
import FSMModel

/// Puts into words what each task did in one request, in the order in which they did it.
final class Trace: @unchecked Sendable {
  enum Place: Equatable {
    case mainActor
    case actor(ObjectIdentifier, type: String)
    case noActor
  }

  /// The event for which a task, or the task that started it, was made.
  @TaskLocal static var origin: String?

  private static let mostLines: Int = 1000
  private static let outsideActors: String = "runs outside any actor"

  private var deeds: [(task: UInt64, deed: String)] = []
  private var givenNames: [UInt64: String] = [:]
  private var origins: [UInt64: String] = [:]
  private var places: [UInt64: Place] = [:]
  /// The actors that have been met, by the names of their types.
  private var actors: [String: [ObjectIdentifier]] = [:]

  /// Tasks with no name are numbered in the order in which they were made.
  var lines: [ScheduleReport.Line] {
    var names: [UInt64: String] = givenNames
    let unnamed: [UInt64] = deeds.map(\.task).distinct.sorted().filter { givenNames[$0] == nil }
    for (place, task) in unnamed.enumerated() {
      names[task] = "task \(place + 1)" + (origins[task].map { " of \($0)" } ?? "")
    }
    return deeds.map { ScheduleReport.Line(task: names[$0.task] ?? "", deed: $0.deed) }
  }

  /// Gives the current task a name, after which the tasks that it starts are called too.
  @MainActor func run(as name: String, _ work: @MainActor () async -> Void) async {
    givenNames[fsmcheck_current_task()] = name
    await Self.$origin.withValue(name) { await work() }
  }

  /// Notes what the current task does.
  func note(_ deed: String) {
    let task: UInt64 = fsmcheck_current_task()
    note(deed, by: task)
    origins[task] = Self.origin ?? origins[task]
  }

  /// A sleep leaves its actor first, which is not worth a line.
  func noteSleep(for duration: Duration) {
    let task: UInt64 = fsmcheck_current_task()
    if let last = deeds.lastIndex(where: { $0.task == task }),
      deeds[last].deed == Self.outsideActors
    {
      deeds.remove(at: last)
    }
    note("sleeps for \(duration.spelled)")
  }

  /// Notes where the current task has gone on after an `await`.
  func noteResuming(in place: Place) {
    let task: UInt64 = fsmcheck_current_task()
    note(task, runningIn: place)
    origins[task] = Self.origin ?? origins[task]
  }

  /// Notes a job of the main actor, which may be the whole of a task that awaits nothing.
  func noteMainActorJob(_ job: UnownedJob) {
    note(
      fsmcheck_task_of_job(unsafeBitCast(job, to: UnsafeMutableRawPointer.self)),
      runningIn: .mainActor)
  }

  /// There is no line if the task has been in that place since the last one.
  private func note(_ task: UInt64, runningIn place: Place) {
    guard task != deeds.last?.task || place != places[task] else { return }

    places[task] = place
    switch place {
    case .mainActor: note("runs on the main actor", by: task)
    case .actor(let identity, let type):
      note("runs on \(name(of: identity, whichIs: type))", by: task)
    case .noActor: note(Self.outsideActors, by: task)
    }
  }

  private func note(_ deed: String, by task: UInt64) {
    if deeds.count < Self.mostLines { deeds.append((task, deed)) }
  }

  private func name(of actor: ObjectIdentifier, whichIs type: String) -> String {
    if actors[type]?.contains(actor) != true { actors[type, default: []].append(actor) }

    let place: Int = actors[type]?.firstIndex(of: actor) ?? 0
    return place == 0 ? type : "\(type) \(place + 1)"
  }
}

extension Duration {
  /// As a spec would write it, where a spec could.
  var spelled: String {
    let milliseconds: Double = self / .milliseconds(1)
    return Milliseconds(exactly: milliseconds).map(Spelling.time) ?? description
  }
}
