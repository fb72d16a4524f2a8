/// Stops calling a service that keeps failing, and tries it again later.
package struct CircuitBreaker {
  package enum State { case closed, open, halfOpen }
  package enum Event: CaseIterable { case success, failure, coolDown }

  /// How many failures in a row open the circuit.
  private static let failureLimit: Int = 3

  package private(set) var state: State = .closed
  package private(set) var failures: Int = 0

  package init() {}

  /// Returns false for an event that cannot happen in this state.
  package mutating func record(_ event: Event) -> Bool {
    switch (state, event) {
    case (.closed, .failure) where failures + 1 < Self.failureLimit:
      failures += 1
    case (.closed, .failure), (.halfOpen, .failure):
      enter(.open)
    case (.closed, .success), (.halfOpen, .success):
      enter(.closed)
    case (.open, .coolDown):
      enter(.halfOpen)
    default:
      return false
    }
    return true
  }

  private mutating func enter(_ next: State) {
    state = next
    failures = 0
  }
}
