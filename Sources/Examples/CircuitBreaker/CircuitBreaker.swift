/// Stops calling a service that keeps failing, and tries it again later.
package struct CircuitBreaker {
  package enum State { case closed, open, halfOpen }
  package enum Event: CaseIterable { case success, failure, coolDown }

  package private(set) var state: State = .closed
  package private(set) var failures: Int = 0

  package init() {}

  /// Returns false for an event that cannot happen in this state.
  package mutating func record(_ event: Event) -> Bool {
    switch (state, event) {
    case (.closed, .failure) where failures < 2: failures += 1
    case (.closed, .failure), (.halfOpen, .failure): (state, failures) = (.open, 0)
    case (.closed, .success), (.halfOpen, .success): (state, failures) = (.closed, 0)
    case (.open, .coolDown): state = .halfOpen
    default: return false
    }
    return true
  }
}
