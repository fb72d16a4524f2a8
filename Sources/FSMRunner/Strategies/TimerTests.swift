import FSMAnalysis
import FSMModel

/// Tests of what happens as time passes: at each deadline and just before it, with each event
/// part-way through a timer, and after a long wait.
struct TimerTests {

  /// The deadlines that are followed after an event, and in a long wait.
  private static let deadlinesAfterAnEvent: Int = 3
  private static let deadlinesInALongWait: Int = 20
  /// Where timers repeat, the long wait is at most so many times what those deadlines took.
  private static let roundsOfRepeatingTimers: Milliseconds = 500
  /// How many configurations are searched for a way back to a timer.
  private static let mostSearched: Int = 2000

  private(set) var list: TestList
  /// The shortest of the long waits that had to be cut short for a timer that repeats.
  private(set) var cutWait: Milliseconds?
  private let oracle: Oracle
  private let longWait: Milliseconds

  init(of graph: StateGraph, oracle: Oracle, longWait: Milliseconds, limit: Int) {
    self.oracle = oracle
    self.longWait = longWait
    list = TestList(limit: limit)
    var waitedIn: Set<[Int]> = []

    for node in graph.restingNodes where list.isComplete {
      let configuration: Configuration = graph[node]
      let isNewState: Bool = waitedIn.insert(configuration.leaves).inserted
      guard isNewState || !configuration.deadlines.isEmpty else { continue }

      let way = Way(to: node, in: graph, oracle: oracle)
      if let timeLeft = way.timeLeft { addTests(ofTimerAfter: way, with: timeLeft) }
      if isNewState { addLongWaits(after: way) }
    }
  }

  private mutating func addTests(ofTimerAfter way: Way, with timeLeft: Milliseconds) {
    let partWay: Way = way.waiting(timeLeft / 2)
    let deadlines: Deadlines = partWay.configuration.deadlines
    let longest: Milliseconds = deadlines.timers.compactMap(deadlines.timeLeft(of:)).max() ?? 0
    list.add(watching(1, deadlinesAfter: way, thenWaiting: 0))

    for stimulus in partWay.nextStimuli() {
      guard let after = partWay.then(stimulus) else { continue }
      list.add(watching(Self.deadlinesAfterAnEvent, deadlinesAfter: after, thenWaiting: longest))

      // Code often checks its state when a timer runs out, so one that it forgot to cancel shows
      // only if the state has been entered again.
      for timer in deadlines.timers where after.configuration.deadlines.timeLeft(of: timer) == nil {
        guard let back = self.way(from: after, starting: timer) else { continue }
        list.add(watching(Self.deadlinesAfterAnEvent, deadlinesAfter: back, thenWaiting: 0))
      }
    }
  }

  /// Code may start a timer on any event, or notice the time only at the next one. So each event is
  /// tried before the wait, and after it.
  private mutating func addLongWaits(after way: Way) {
    let later: Way = watching(
      Self.deadlinesInALongWait, deadlinesAfter: way, thenWaiting: longWait)
    list.add(later.timeLeft == nil ? later : outlastingTimers(later, begunAfter: way))

    for stimulus in later.nextStimuli() where later.timeLeft == nil {
      if let after = later.then(stimulus) { list.add(after) }
    }

    for stimulus in way.nextStimuli() {
      if let after = way.then(stimulus), after.timeLeft == nil { list.add(after.waiting(longWait)) }
    }
  }

  /// Goes on with as long a wait as the model can follow through timers that repeat.
  private mutating func outlastingTimers(_ later: Way, begunAfter way: Way) -> Way {
    let elapsed: Milliseconds = later.path[way.path.count...].compactMap(\.event?.time).reduce(0, +)

    var time: Milliseconds = min(longWait, min(elapsed, longWait) * Self.roundsOfRepeatingTimers)
    while time > 0, later.then(.wait(time)) == nil {
      time /= 4
    }

    if time < longWait { cutWait = min(cutWait ?? .max, elapsed + time) }
    return later.waiting(time)
  }

  /// Waits to just before each of the next deadlines, and then to it. If the timers come to an end,
  /// it waits some more.
  private func watching(_ count: Int, deadlinesAfter way: Way, thenWaiting rest: Milliseconds)
    -> Way
  {
    var longer: Way = way
    for _ in 0..<count {
      guard let timeLeft = longer.timeLeft else { break }
      longer = longer.waiting(timeLeft - 1).waiting(1)
    }
    return longer.timeLeft == nil ? longer.waiting(rest) : longer
  }

  private func way(from way: Way, starting timer: Int) -> Way? {
    let result: Oracle.SearchResult = oracle.search(from: [way.end], limit: Self.mostSearched) {
      $0.step.route.timerStarts.contains { $0.timer == timer }
    }
    guard case .found(let steps) = result else { return nil }
    return steps.reduce(way) { $0?.then($1.stimulus) }
  }
}
