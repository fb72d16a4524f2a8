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

  package static let mostForSubject: Int = 10
  /// A longer path would take too long to play again, and is no longer a story.
  private static let longestPath: Int = 2000

  let finding: Finding
  private let machine: Machine
  private(set) var moments: [Moment] = []
  /// By the timer's index.
  private(set) var timers: [Int: Lane] = [:]
  private(set) var calls: [(call: String, lane: Lane)] = []
  /// Whether the spec allows other ways through the steps before the last.
  private(set) var isOneOfSeveral: Bool = false

  /// One for each of a subject's first errors that needs one.
  package static func all(of subject: SubjectResult) -> [Timeline] {
    guard let machine = subject.machine else { return [] }

    let routes: [[[Int]]] = subject.failuresWithPaths.map(\.path)
    var all: [Timeline] = []
    for finding in subject.findings where finding.isError && all.count < mostForSubject {
      if let timeline = Timeline(finding, on: machine, routes: routes) { all.append(timeline) }
    }
    return all
  }

  /// - Parameter routes: The transitions of each step of known failures, which settle a choice.
  private init?(_ finding: Finding, on machine: Machine, routes: [[[Int]]]) {
    guard let path = finding.path, path.count <= Self.longestPath, var step = machine.starts().first
    else { return nil }
    self.finding = finding
    self.machine = machine
    add(step, on: nil, from: nil)

    let hints: [[[Int]]] = routes.filter { $0.count == path.count }
    for (place, signal) in path.enumerated() {
      let source: Configuration = step.configuration
      let ways: [Step] = machine.steps(from: source, on: signal)
      let hinted: Step? = ways.first { way in hints.contains { $0[place] == way.route.transitions }
      }
      guard let next = hinted ?? ways.first else { return nil }

      if hinted == nil, ways.count > 1, place < path.count - 1 { isOneOfSeveral = true }
      step = next
      add(step, on: signal, from: source, orElse: place == path.count - 1 ? ways : [])
    }

    let hasMoreThanEvents: Bool = path.contains { $0.kind != .named }
    guard finding.code == .race || hasMoreThanEvents || !timers.isEmpty || !calls.isEmpty else {
      return nil
    }
  }

  private mutating func add(
    _ step: Step, on signal: Signal?, from source: Configuration?, orElse others: [Step] = []
  ) {
    noteAnswers(in: signal)
    noteTimers(in: step, from: source, waiting: signal?.time)
    noteCalls(in: step)

    let outcomes: [String] = ([step] + others).map { machine.summary(of: $0, from: source) }
    let (clock, overflows) = now.addingReportingOverflow(signal?.time ?? 0)
    let outcome: String = outcomes.distinct.joined(separator: " or ")
    moments.append(Moment(signal: signal, clock: overflows ? .max : clock, outcome: outcome))
  }

  private var now: Milliseconds { moments.last?.clock ?? 0 }

  // MARK: - Timers

  private mutating func noteTimers(
    in step: Step, from source: Configuration?, waiting: Milliseconds?
  ) {
    let before: Deadlines = source?.deadlines ?? .none
    let fired: Set<Int> = Set(step.route.transitions.flatMap { machine.transitions[$0].timers })
    let starts = Dictionary(grouping: step.route.timerStarts, by: \.timer)

    for timer in Set(before.timers).union(starts.keys) {
      var lane: Lane = timers[timer] ?? Lane(name: name(ofTimer: timer))
      let left: Milliseconds? = step.configuration.deadlines.timeLeft(of: timer)

      if let due = before.timeLeft(of: timer) {
        let isDue: Bool = waiting.map { due <= $0 } ?? false
        if fired.contains(timer), isDue {
          lane.note("runs out at \(Spelling.time(now + due))", at: moments.count, becoming: .idle)
        } else if left == nil || starts[timer] != nil {
          lane.note("ends", at: moments.count, becoming: .idle)
        }
      }

      if let starts = starts[timer], let last = starts.last {
        let times: String = starts.count > 1 ? " \(starts.count) times" : ""
        let mark = "starts\(times), for \(Spelling.time(last.time))"
        lane.note(mark, at: moments.count, becoming: left == nil ? .idle : .running)
        if left == nil { lane.note("ends", at: moments.count, becoming: .idle) }
      } else if let left, waiting != nil {
        lane.note("\(Spelling.time(left)) left", at: moments.count, becoming: .running)
      }
      timers[timer] = lane
    }
  }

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
      var lane = Lane(name: "call \(call)")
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
