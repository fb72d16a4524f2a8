/// The most that a length of time can be: at most so long, or else less than that.
struct TimeBound: Hashable, Comparable, Sendable {
  static let zero: TimeBound = .atMost(0)

  let time: Milliseconds
  /// Whether the time itself is too long.
  let isStrict: Bool

  static func atMost(_ time: Milliseconds) -> TimeBound {
    TimeBound(time: time, isStrict: false)
  }

  static func lessThan(_ time: Milliseconds) -> TimeBound {
    TimeBound(time: time, isStrict: true)
  }

  /// The longest whole number of milliseconds that keeps to it.
  var longest: Milliseconds { isStrict ? time - 1 : time }

  static func + (left: TimeBound, right: TimeBound) -> TimeBound {
    TimeBound(time: left.time + right.time, isStrict: left.isStrict || right.isStrict)
  }

  static func < (left: TimeBound, right: TimeBound) -> Bool {
    left.time == right.time ? left.isStrict && !right.isStrict : left.time < right.time
  }
}
