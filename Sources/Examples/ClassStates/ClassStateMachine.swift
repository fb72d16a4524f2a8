/// One state of a `ClassStateMachine`, in the shape of GameplayKit's `GKState`.
open class ClassState {
  package fileprivate(set) weak var machine: ClassStateMachine?

  public init() {}

  open func isValidNextState(_ next: ClassState.Type) -> Bool { false }
  open func willExit(to next: ClassState) {}
  open func didEnter(from previous: ClassState?) {}
}

/// A machine with one object for each state and no events: it is told which state to enter.
package final class ClassStateMachine {
  package private(set) var currentState: ClassState?
  /// Told of each state as it is entered.
  package var observer: ((ClassState) -> Void)?
  private let states: [ClassState]

  package init(states: [ClassState]) {
    self.states = states
    for state in states {
      state.machine = self
    }
  }

  package func state<Wanted: ClassState>(_ type: Wanted.Type) -> Wanted? {
    states.lazy.compactMap { $0 as? Wanted }.first
  }

  /// Returns false if there is no such state, or the current one does not allow it.
  @discardableResult
  package func enter(_ wanted: ClassState.Type) -> Bool {
    guard let next = states.first(where: { type(of: $0) == wanted }) else { return false }
    if let currentState, !currentState.isValidNextState(wanted) { return false }

    let previous: ClassState? = currentState
    previous?.willExit(to: next)
    currentState = next
    observer?(next)
    next.didEnter(from: previous)
    return true
  }
}
