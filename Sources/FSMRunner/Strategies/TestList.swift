import FSMAnalysis
import FSMModel

/// Tests that are kept for as long as they fit in a number of events.
struct TestList {
  private(set) var tests: [Path] = []
  /// Whether all have fitted so far.
  private(set) var isComplete: Bool = true
  /// What the summary is to say of them.
  private(set) var notes: [String] = []
  private var eventsLeft: Int
  private var seen: Set<Path> = []

  init(limit: Int) {
    eventsLeft = limit
  }

  mutating func add(_ way: Way) {
    guard isComplete, seen.insert(way.path).inserted else { return }
    eventsLeft -= way.path.count - 1
    isComplete = eventsLeft >= 0 && !Task.isCancelled
    if isComplete { tests.append(way.path) }
  }
}

extension TestList {
  /// The tests of timers, if the adapter has a clock, and then those of stale calls.
  static func ofTimersAndCalls(
    in graph: StateGraph, oracle: Oracle, longWait: Milliseconds, limit: Int
  ) -> TestList {
    let hasCalls: Bool = !graph.machine.calls.isEmpty
    var list = TestList(limit: 0)

    if oracle.offer?.hasClock == true {
      let tests = TimerTests(
        of: graph, oracle: oracle, longWait: longWait, limit: hasCalls ? limit / 2 : limit
      )
      list = tests.list
      list.notes = tests.cutWait.map { [Wording.note(onWaitThroughTimers: $0)] } ?? []
    }
    if hasCalls {
      let stale: TestList = StaleCallTests(of: graph, oracle: oracle, limit: limit / 2).list
      list.tests += stale.tests
      list.isComplete = list.isComplete && stale.isComplete
    }
    return list
  }
}
