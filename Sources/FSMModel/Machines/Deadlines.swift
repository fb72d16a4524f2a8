/// The timers that are running, with how long each may have left.
///
/// In a test each has one exact time. A search keeps all the times that some path allows, as bounds
/// on their differences (Dill, 1989), so that its work does not depend on how long a timer is.
package struct Deadlines: Hashable, Sendable {
  package static let none: Deadlines = .init(timers: [], bounds: [.zero])

  /// The place of the present moment, which is like a timer with no time left.
  private static let now: Int = 0
  /// With no more than this left of a timer, an event is known to come a whole millisecond before
  /// it. With more it only comes some time before, or else each turn of a loop would give times
  /// that differ by one more millisecond.
  private static let countedTime: TimeBound = .atMost(16)

  /// In ascending order. Each has the place that is one more than its index.
  package let timers: [Int]
  /// For each two places, the most by which the first deadline can come after the second. No bound
  /// can be made tighter, so that equal sets of times are equal values.
  private var bounds: [TimeBound]

  private init(timers: [Int], bounds: [TimeBound]) {
    self.timers = timers
    self.bounds = bounds
  }

  private init(timers: [Int], bound: (_ later: Int, _ earlier: Int) -> TimeBound) {
    let places: ClosedRange<Int> = 0...timers.count
    self.init(timers: timers, bounds: places.flatMap { later in places.map { bound(later, $0) } })
  }

  package var isEmpty: Bool { timers.isEmpty }

  /// The longest that it can be until a timer runs out.
  package var next: Milliseconds? {
    places.dropFirst().map { self[$0, Self.now].longest }.min()
  }

  /// The most time that a timer can have left, if it is running.
  package func timeLeft(of timer: Int) -> Milliseconds? {
    place(of: timer).map { self[$0, Self.now].longest }
  }

  /// Whether the time between any two deadlines is known exactly.
  package var areInStep: Bool {
    places.dropFirst(2).allSatisfy { self[$0, 1] + self[1, $0] == .zero }
  }

  /// Exact times at the extremes: for each deadline, with the others as late and as early as they
  /// can be. The first has every deadline at its latest.
  package var extremes: [Deadlines] {
    guard let whole = inWholeMilliseconds else { return [] }

    let late: [Deadlines] = places.map { pivot in exactly { whole[$0, pivot].time } }
    let early: [Deadlines] = places.map { pivot in exactly { -whole[pivot, $0].time } }
    return (late + early).distinct
  }

  /// Whether it has all the times that another has.
  package func includes(_ other: Deadlines) -> Bool {
    timers == other.timers && zip(bounds, other.bounds).allSatisfy(>=)
  }

  // MARK: Timers

  package func starting(_ timer: Int, for time: Milliseconds) -> Deadlines {
    let all: [Int] = (timers.filter { $0 != timer } + [timer]).sorted()

    // The new deadline is the present moment, moved on.
    let origins: [(place: Int, shift: Milliseconds)] =
      [(Self.now, 0)] + all.map { $0 == timer ? (Self.now, time) : (place(of: $0) ?? Self.now, 0) }
    return Deadlines(timers: all) { later, earlier in
      let shift: Milliseconds = origins[later].shift - origins[earlier].shift
      return self[origins[later].place, origins[earlier].place] + .atMost(shift)
    }
  }

  package func stopping(where isStopped: (Int) -> Bool) -> Deadlines {
    guard timers.contains(where: isStopped) else { return self }
    let kept: [Int] = timers.filter { !isStopped($0) }
    let origins: [Int] = [Self.now] + kept.compactMap(place(of:))
    return Deadlines(timers: kept) { self[origins[$0], origins[$1]] }
  }

  // MARK: Time

  /// The times after a wait that passes no deadline.
  package func after(_ time: Milliseconds) -> Deadlines {
    var later: Deadlines = self
    for place in places.dropFirst() {
      later[place, Self.now] = self[place, Self.now] + .atMost(-time)
      later[Self.now, place] = self[Self.now, place] + .atMost(time)
    }
    return later
  }

  /// The times after any wait, up to and including the next deadline.
  package var afterAnyWait: Deadlines {
    guard !isEmpty else { return self }
    var later: Deadlines = self
    for place in places.dropFirst() {
      later[Self.now, place] = places.dropFirst().map { self[$0, place] }.min() ?? .zero
    }
    return later
  }

  /// The times at which an event can come. There are none if a timer has to run out first.
  package var whileNoneIsDue: Deadlines? { whileNoneIsDue(of: timers) }

  package func whileNoneIsDue(of some: [Int]) -> Deadlines? {
    some.compactMap(place(of:)).reduce(self) { kept, place in
      let gap: TimeBound = self[place, Self.now] <= Self.countedTime ? .atMost(-1) : .lessThan(0)
      return kept?.keeping(Self.now, after: place, within: gap)
    }
  }

  /// The times at which a timer runs out. There are none if it cannot be the next to.
  package func whenDue(_ timer: Int) -> Deadlines? {
    place(of: timer).flatMap { keeping($0, after: Self.now, within: .zero) }
  }

  // MARK: Bounds

  private var places: ClosedRange<Int> { 0...timers.count }

  private func place(of timer: Int) -> Int? {
    timers.firstIndex(of: timer).map { $0 + 1 }
  }

  private subscript(later: Int, earlier: Int) -> TimeBound {
    get { bounds[later * (timers.count + 1) + earlier] }
    set { bounds[later * (timers.count + 1) + earlier] = newValue }
  }

  private func exactly(_ deadline: (_ place: Int) -> Milliseconds) -> Deadlines {
    Deadlines(timers: timers) { .atMost(deadline($0) - deadline($1)) }
  }

  /// The times that a test can bring about, if there are any.
  private var inWholeMilliseconds: Deadlines? {
    var whole: Deadlines? = self
    for later in places {
      for earlier in places {
        whole = whole?.keeping(later, after: earlier, within: .atMost(self[later, earlier].longest))
      }
    }
    return whole
  }

  /// The times that keep to one more bound, if there are any.
  private func keeping(_ later: Int, after earlier: Int, within most: TimeBound) -> Deadlines? {
    guard most < self[later, earlier] else { return self }
    guard most + self[earlier, later] >= .zero else { return nil }
    return Deadlines(timers: timers) { first, second in
      min(self[first, second], self[first, later] + most + self[earlier, second])
    }
  }
}
