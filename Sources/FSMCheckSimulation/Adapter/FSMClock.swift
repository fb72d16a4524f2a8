/// A clock whose time passes only when a test waits, and then takes no real time.
public struct FSMClock: Clock {
  /// A time on this clock.
  public struct Instant: InstantProtocol {
    /// How long after the start of the instance it is.
    public let offset: Duration

    /// The instant that is so much later.
    public func advanced(by duration: Duration) -> Instant {
      Instant(offset: offset + duration)
    }

    /// How much later another instant is.
    public func duration(to other: Instant) -> Duration {
      other.offset - offset
    }

    /// Whether the first is the earlier.
    public static func < (left: Instant, right: Instant) -> Bool {
      left.offset < right.offset
    }
  }

  let simulation: Simulation

  /// The time that tests have waited since the instance was made.
  public var now: Instant { Instant(offset: simulation.now) }

  /// This clock is exact.
  public var minimumResolution: Duration { .zero }

  /// Suspends until a test has waited for long enough, or the task is cancelled.
  @concurrent public func sleep(until deadline: Instant, tolerance: Duration? = nil) async throws {
    try await simulation.sleep(until: deadline.offset)
  }
}

extension FSMClock: CustomReflectable {
  /// Has no parts, so that a state which holds the clock does not show the simulation as its data.
  public var customMirror: Mirror { Mirror(self, children: [], displayStyle: .struct) }
}
