import FSMModel

/// Follows a schedule, and keeps the choices that it made.
struct Chooser {
  /// After so many choices in one request, everything runs in turn. That keeps a reply short, and
  /// lets every task run in the end.
  private static let mostChoices: Int = 1000

  private(set) var report: ScheduleReport = .init()
  private let planned: [Int]
  private var random: SeededRandom?

  init(following schedule: Schedule) {
    planned = schedule.choices
    random = schedule.seed.map { SeededRandom(seed: $0) }
  }

  mutating func choose(among options: Int) -> Int {
    let turn: Int = report.choices.count
    guard options > 1, turn < Self.mostChoices else { return 0 }

    // A schedule may have been written for code that has changed since.
    let choice: Int =
      turn < planned.count ? min(planned[turn], options - 1) : random?.below(options) ?? 0
    report.choices.append(choice)
    report.options.append(options)
    return choice
  }
}
