/// What is to happen at later times.
struct Timers {
  struct Timer {
    let deadline: Duration
    /// The id of the sleep that it ends, where that can be cancelled.
    let sleep: Int?
    let fire: () -> Void
  }

  /// The latest first, and of those with one deadline the newest first.
  private var timers: [Timer] = []

  var earliest: Duration? { timers.last?.deadline }

  /// How many have the earliest deadline.
  var tiedCount: Int {
    earliest.map { timers.count - firstIndex(dueBy: $0) } ?? 0
  }

  mutating func insert(_ timer: Timer) {
    timers.insert(timer, at: firstIndex(dueBy: timer.deadline))
  }

  /// Takes one of those with the earliest deadline, which are counted from the oldest.
  mutating func remove(option: Int) -> Timer {
    timers.remove(at: timers.count - 1 - option)
  }

  mutating func remove(for sleep: Int) {
    if let index = timers.lastIndex(where: { $0.sleep == sleep }) { timers.remove(at: index) }
  }

  /// Takes them all, the earliest first.
  mutating func removeAll() -> [Timer] {
    defer { timers = [] }
    return timers.reversed()
  }

  private func firstIndex(dueBy time: Duration) -> Int {
    var range: Range<Int> = timers.indices
    while !range.isEmpty {
      let middle: Int = range.lowerBound + range.count / 2
      range =
        timers[middle].deadline > time ? middle + 1..<range.upperBound : range.lowerBound..<middle
    }
    return range.lowerBound
  }
}
