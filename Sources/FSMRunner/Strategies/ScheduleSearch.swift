import FSMModel

/// Goes through the schedules of one step of a test, those with the fewest tasks out of turn first.
///
/// Most races need only one or two, so they are met early (Emmi, Qadeer and Rakamarić,
/// "Delay-bounded scheduling", 2011).
struct ScheduleSearch {
  /// How many schedules are tried in order, and how many seeded ones follow if there are more.
  static let mostInOrder: Int = 256
  static let mostSeeded: Int = 64

  private(set) var runs: Int = 0
  private let path: ScheduledPath
  private let step: Int
  /// The beginnings of the schedules that are still to be tried.
  private var queue: ArraySlice<[Int]> = [[]]
  private var hasLeftSomeOut: Bool = false

  /// - Parameter step: Its index in the path. By default it is the last.
  init(of path: Path, at step: Int? = nil) {
    self.path = path.map { ScheduledStimulus($0) }
    self.step = step ?? path.count - 1
  }

  var stimulus: Stimulus { path[step].stimulus }

  /// Whether every schedule has been tried.
  var isExhausted: Bool { queue.isEmpty && !hasLeftSomeOut }

  var isOver: Bool { isExhausted || runs >= Self.mostInOrder + Self.mostSeeded }

  /// Plays the test with the next schedule.
  mutating func runNext(on tester: Tester, random: inout SeededRandom) async throws(Finding)
    -> Failure?
  {
    let beginning: [Int]? = queue.popFirst()
    var test: ScheduledPath = path
    test[step].schedule = beginning.map { Schedule($0) } ?? Schedule(seededBy: &random)
    runs += 1

    var report = ScheduleReport()
    let failure: Failure? = try await tester.play(test) { ran in
      if !ran.options.isEmpty { report = ran }
    }
    if let beginning { queueSchedules(partingFrom: report, after: beginning.count) }
    return failure
  }

  private mutating func queueSchedules(partingFrom report: ScheduleReport, after fixed: Int) {
    for place in report.options.indices.dropFirst(fixed) {
      for choice in 1..<report.options[place] {
        guard runs + queue.count < Self.mostInOrder else {
          hasLeftSomeOut = true
          return
        }
        queue.append(report.choices[..<place] + [choice])
      }
    }
  }
}

extension Schedule {
  /// A seed fits in 31 bits, which every language's JSON can hold.
  init(seededBy random: inout SeededRandom) {
    self.init(seed: random.below(Int(Int32.max)))
  }
}
