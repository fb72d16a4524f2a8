import FSMModel

/// The earliest times at which the steps of a path can happen in their order.
///
/// Each timer bounds the time between its start and the steps that it outlasts. Those bounds are
/// relaxed until all hold (Bellman, 1958).
struct Timetable {
  /// The start, a step, or with no input a point at which a path ends.
  struct Moment {
    var input: Signal?
    /// The timers that run afterwards.
    var running: [Int]
    var starts: [Route.TimerStart] = []
    /// The timers that have an exact time left when it comes.
    var timeLeft: [Int: Milliseconds] = [:]
  }

  /// One step of a test, with the moments that it stands for.
  struct Entry {
    let signal: Signal
    var moments: Range<Int>
  }

  /// One moment comes at least so long after another. The gap may be negative.
  private struct Constraint {
    let later: Int
    let earlier: Int
    let gap: Milliseconds
  }

  /// A timer that only measures a requirement's time. It holds no event back.
  static let stopwatch: Int = -1

  /// After this many rounds, it is taken that some timers have to run out together.
  private static let roundsToAvoidTies: Int = 16

  private let moments: [Moment]

  init(_ moments: [Moment]) {
    self.moments = moments
  }

  var entries: [Entry] {
    let times: [Milliseconds] = times
    var entries: [Entry] = []

    for index in moments.indices.dropFirst() {
      let gap: Milliseconds = times[index] - times[index - 1]
      if gap > 0 { entries.append(Entry(signal: .wait(gap), moments: index..<index)) }

      guard let input = moments[index].input else { continue }
      if input.expiringTimer == nil {
        entries.append(Entry(signal: input, moments: index..<index + 1))
      } else if let wait = entries.last {
        entries[entries.count - 1].moments = wait.moments.lowerBound..<index + 1
      }
    }
    return entries
  }

  /// Timers that are due together may run out in any order, so a path keeps them apart if it can.
  private var times: [Milliseconds] {
    solve(constraints(allowingTies: false), rounds: Self.roundsToAvoidTies)
      ?? solve(constraints(allowingTies: true), rounds: moments.count + 1)
      ?? moments.map { _ in 0 }
  }

  private func solve(_ constraints: [Constraint], rounds: Int) -> [Milliseconds]? {
    var times: [Milliseconds] = moments.map { _ in 0 }

    for _ in 0..<rounds {
      let before: [Milliseconds] = times
      for constraint in constraints + constraints.reversed() {
        let earliest: Milliseconds = times[constraint.earlier] + constraint.gap
        times[constraint.later] = max(times[constraint.later], earliest)
      }
      if times == before { return times }
    }
    return nil
  }

  private func constraints(allowingTies: Bool) -> [Constraint] {
    var constraints: [Constraint] = []
    var started: [Int: (moment: Int, time: Milliseconds)] = [:]

    for (index, moment) in moments.enumerated() {
      if index > 0 { constraints.append(Constraint(later: index, earlier: index - 1, gap: 0)) }
      let mayTie: Bool = allowingTies && moment.input?.expiringTimer != nil

      for timer in index > 0 ? moments[index - 1].running : [] {
        guard let start = started[timer] else { continue }
        let least: Milliseconds =
          moment.timeLeft[timer] ?? (mayTie || timer == Self.stopwatch ? 0 : 1)
        constraints.append(Constraint(later: start.moment, earlier: index, gap: least - start.time))
        if moment.timeLeft[timer] != nil {
          constraints.append(
            Constraint(later: index, earlier: start.moment, gap: start.time - least))
        }
      }

      for start in moment.starts {
        started[start.timer] = (index, start.time)
      }
    }
    return constraints
  }
}
