import FSMModel

/// Shrinks and replays a failure in which events were sent together, or tasks ran out of turn.
struct RaceInvestigator {
  enum Outcome {
    case race(Fault)
    /// The same goes wrong when everything happens in turn.
    case notARace(Failure)
  }

  /// The events that may be spent on one failure.
  private static let budget: Int = 50_000
  /// How often the shrunk failure is replayed, each time on a fresh process.
  private static let replays: Int = 3
  private static let mostSearched: Int = 20_000

  private let tester: Tester
  private let lastEvent: Int
  private var failure: Failure
  private var path: ScheduledPath
  private var tried: Set<ScheduledPath> = []

  /// - Parameter failure: What the tester has just seen.
  init(_ failure: Failure, tester: Tester) {
    self.failure = failure
    self.tester = tester
    path = tester.history
    lastEvent = tester.eventsSent + Self.budget
  }

  private var oracle: Oracle { tester.monitor.oracle }

  mutating func investigate() async throws(Finding) -> Outcome {
    try tester.restart()
    // Every try at a hang costs the whole timeout.
    if case .hung = failure.breakdown { return .race(fault(schedules: [])) }

    while try await takeASimplerPath() {}
    guard path.contains(where: \.isConcurrent) else { return .notARace(failure) }

    var schedules: [ScheduleReport] = []
    for _ in 0..<Self.replays {
      try tester.restart()
      schedules = []
      let replay: Failure? = try await tester.play(traced) { schedules.append($0) }
      guard failure.isRepeated(by: replay) else { return .race(inconsistency(with: replay)) }
    }
    return .race(fault(schedules: schedules))
  }

  private var traced: ScheduledPath {
    path.map { step in
      var schedule: Schedule = step.schedule ?? Schedule()
      schedule.isTraced = step.isConcurrent
      return ScheduledStimulus(step.stimulus, following: schedule)
    }
  }

  private func fault(schedules: [ScheduleReport]) -> Fault {
    let stimulus: Stimulus = path.last(where: \.isConcurrent)?.stimulus ?? .start
    let events: [String] = stimulus.event?.events.map(\.name).sorted() ?? []
    return Fault(key: .race(events), failure: failure, schedules: schedules)
  }

  private func inconsistency(with replay: Failure?) -> Fault {
    var fault: Fault = fault(schedules: [])
    fault.otherResult = replay?.observation ?? .machine(tester.lastReply ?? MachineReply())
    return fault
  }

  // MARK: Shrinking

  private mutating func takeASimplerPath() async throws(Finding) -> Bool {
    for simpler in shorterPaths + plainerPaths where tester.eventsSent < lastEvent {
      guard tried.insert(simpler).inserted, let found = try await tester.play(simpler) else {
        continue
      }
      failure = found
      path = tester.history
      return true
    }
    return false
  }

  /// With a shortest way in place of a beginning, or with a step or two left out.
  private var shorterPaths: [ScheduledPath] {
    var paths: [ScheduledPath] = []
    for step in failure.earlierSteps.indices.dropFirst().reversed() where step < path.count {
      guard let way = shortestWay(to: failure.earlierSteps[step].target), way.count <= step else {
        continue
      }
      paths.append(way + path[(step + 1)...])
    }

    for first in path.indices.dropFirst() {
      paths += (1...2).map { Array(path[..<first] + path[first...].dropFirst($0)) }
    }
    return paths
  }

  /// With a pair sent in turn, or with fewer tasks run out of turn.
  private var plainerPaths: [ScheduledPath] {
    path.indices.flatMap { index in
      plainerForms(of: path[index]).map { path[..<index] + $0 + path[(index + 1)...] }
    }
  }

  private func plainerForms(of step: ScheduledStimulus) -> [ScheduledPath] {
    guard step.isConcurrent else { return [] }
    var forms: [ScheduledPath] = []

    if step.stimulus.isTogether, let events = step.stimulus.event?.events {
      let inTurn: ScheduledPath = events.map { ScheduledStimulus(oracle.sending($0)) }
      // A pair that fails in turn as well has an ordinary fault.
      forms += [inTurn, inTurn.reversed()]
    }

    let choices: [Int] = step.schedule?.choices ?? []
    var schedules: [[Int]] = choices.indices.map { Array(choices[..<$0]) }
    for index in choices.indices where choices[index] > 0 {
      schedules.append(choices[..<index] + [0] + choices[(index + 1)...])
    }
    return forms + schedules.map { [ScheduledStimulus(step.stimulus, following: Schedule($0))] }
  }

  private func shortestWay(to target: ConfigurationID) -> ScheduledPath? {
    guard target != oracle.initial else { return [path[0]] }
    let result: Oracle.SearchResult = oracle.search(
      from: [oracle.initial], limit: Self.mostSearched
    ) {
      $0.target == target
    }
    guard case .found(let steps) = result else { return nil }
    return [path[0]] + steps.map { ScheduledStimulus($0.stimulus) }
  }
}
