import FSMModel
import FSMRunner

/// The way to a failure that involves time, calls or a race, with a lane for each timer and call.
///
/// It shows what the spec says happens. The finding's message says what happened instead.
package struct Timeline {
  /// A timer, or one call from when it is made until it is answered.
  struct Lane {
    enum Phase {
      case idle, running, stale
    }

    let name: String
    /// What happens to it, by the step.
    var marks: [Int: String] = [:]
    /// Each step at which its phase changes, in order.
    private(set) var turns: [(step: Int, phase: Phase)] = []

    var phase: Phase { turns.last?.phase ?? .idle }

    func phase(after step: Int) -> Phase {
      turns.last { $0.step <= step }?.phase ?? .idle
    }

    mutating func note(_ mark: String, at step: Int, becoming phase: Phase) {
      marks[step] = marks[step].map { "\($0); \(mark)" } ?? mark
      turns.append((step, phase))
    }
  }

  /// The start, an event, a wait or an answer.
  struct Moment {
    let signal: Signal?
    /// How long it has been since the start, once this is over.
    let clock: Milliseconds
    let outcome: String
  }

  /// The transitions of each step to a failure.
  private typealias Route = [[Int]]

  private static let mostForSubject: Int = 10
  /// A longer path would take too long to play again, and is no longer a story.
  private static let longestPath: Int = 2000

  let finding: Finding
  private let machine: Machine
  private(set) var moments: [Moment] = []
  /// By the timer's index.
  private(set) var timers: [Int: Lane] = [:]
  private(set) var calls: [(call: String, lane: Lane)] = []

  /// One for each of a subject's first errors that needs one.
  package static func all(of subject: SubjectResult) -> [Timeline] {
    guard let machine = subject.machine else { return [] }

    let routes: [Route] = subject.failuresWithPaths.map(\.path)
    var all: [Timeline] = []
    for finding in subject.findings where finding.isError && all.count < mostForSubject {
      let fitting: [Route?] = routes.filter { $0.count == finding.path?.count }
      let timelines = ([nil] + fitting).lazy.compactMap {
        Timeline(finding, on: machine, route: $0)
      }
      all += timelines.prefix(1)
    }
    return all
  }

  /// There is none if the spec has a choice before the last step, and the route does not settle it.
  private init?(_ finding: Finding, on machine: Machine, route: Route?) {
    let starts: [Step] = machine.starts()
    guard let path = finding.path, path.count <= Self.longestPath, starts.count == 1 else {
      return nil
    }
    self.finding = finding
    self.machine = machine

    var source: Configuration = starts[0].configuration
    add(starts, on: nil, from: nil)

    for (place, signal) in path.enumerated() {
      var ways: [Step] = machine.steps(from: source, on: signal)
      if place < path.count - 1 {
        ways.removeAll { route != nil && $0.route.transitions != route?[place] }
        guard ways.map(\.configuration).distinct.count == 1 else { return nil }
        ways = [ways[0]]
      }
      guard let first = ways.first else { return nil }

      add(ways, on: signal, from: source)
      source = first.configuration
    }

    let hasMoreThanEvents: Bool = path.contains { $0.kind != .named }
    guard finding.code == .race || hasMoreThanEvents || !timers.isEmpty || !calls.isEmpty else {
      return nil
    }
  }

  /// The lanes follow the first of the ways that a step may go.
  private mutating func add(_ ways: [Step], on signal: Signal?, from source: Configuration?) {
    noteAnswers(in: signal)
    noteTimers(in: ways[0], from: source?.deadlines ?? .none, waiting: signal?.time ?? 0)
    noteCalls(in: ways[0])

    let outcomes: [String] = ways.map { machine.summary(of: $0, from: source) }
    let outcome: String = outcomes.distinct.joined(separator: " or ")
    moments.append(Moment(signal: signal, clock: now + (signal?.time ?? 0), outcome: outcome))
  }

  private var now: Milliseconds { moments.last?.clock ?? 0 }

  // MARK: - Timers

  private mutating func noteTimers(
    in step: Step, from before: Deadlines, waiting time: Milliseconds
  ) {
    let starts = Dictionary(grouping: step.route.timerStarts, by: \.timer)
    let fired: [Int] = step.route.transitions.flatMap { machine.transitions[$0].timers }
    let exited = Set(step.route.stages.flatMap(\.exited))

    for timer in Set(before.timers).union(starts.keys) {
      let left: Milliseconds? = step.configuration.deadlines.timeLeft(of: timer)
      let isLeft: Bool = exited.contains(machine.timers[timer].state)
      var firings: Int = fired.count { $0 == timer }
      var marks: [String] = []

      if let due = before.timeLeft(of: timer) {
        if due <= time, firings > 0 || !isLeft {
          marks.append("runs out at \(Spelling.time(now + due))")
          firings -= 1
        } else if isLeft {
          marks.append("is stopped")
        } else if let left, time > 0 {
          marks.append("\(Spelling.time(left)) left")
        }
      }

      if let last = starts[timer]?.last {
        marks.append(
          "starts\(Self.times(starts[timer]?.count ?? 1)), for \(Spelling.time(last.time))")
        if firings > 0 {
          marks.append("runs out" + Self.times(firings))
        } else if left == nil {
          marks.append("ends")
        }
      }

      for mark in marks {
        let lane = Lane(name: name(ofTimer: timer))
        timers[timer, default: lane].note(
          mark, at: moments.count, becoming: left == nil ? .idle : .running)
      }
    }
  }

  private static func times(_ count: Int) -> String { count > 1 ? " \(count) times" : "" }

  private func name(ofTimer index: Int) -> String {
    let timer: Machine.Timer = machine.timers[index]
    return "after \(timer.delay) in \(machine.name(ofSource: timer.state))"
  }

  // MARK: - Calls

  private mutating func noteAnswers(in signal: Signal?) {
    guard let signal else { return }

    for event in signal.isStale ? [signal] : signal.events {
      guard let answer = machine.answers[event.name] else { continue }

      var waiting: [Int] = lanes(of: answer.call, that: event.isStale ? .stale : .running)
      if case .stale(let place) = event.kind, place <= waiting.count {
        waiting.removeFirst(max(0, place - 1))
      }
      guard let lane = waiting.first else { continue }

      let mark: String = (event.isStale ? "late " : "") + answer.result.rawValue
      calls[lane].lane.note(mark, at: moments.count, becoming: .idle)
    }
  }

  private mutating func noteCalls(in step: Step) {
    for call in step.calls {
      var lane = Lane(name: "call \(calls.count + 1): \(call)")
      lane.note("made", at: moments.count, becoming: .running)
      calls.append((call.name, lane))
    }
    for call in step.abandonedCalls {
      guard let oldest = lanes(of: call, that: .running).first else { continue }
      calls[oldest].lane.note("goes stale", at: moments.count, becoming: .stale)
    }
  }

  private func lanes(of call: String, that phase: Lane.Phase) -> [Int] {
    calls.indices.filter { calls[$0].call == call && calls[$0].lane.phase == phase }
  }
}
