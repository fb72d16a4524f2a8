/// One way in which an event, or the start, can turn out.
package struct Step: Sendable {
  package var configuration: Configuration
  package var outputs: [FSMSignal] = []
  package var route: Route = .init()
  /// Pairs of transitions that were enabled together. Either may be the one taken.
  package var overlaps: [(first: Int, second: Int)] = []
  /// Why the step could not be finished, in which case its configuration means nothing.
  package var fault: Finding?

  /// Whether a transition took the event.
  package var isHandled: Bool { !route.transitions.isEmpty }
}

/// The way that a step took through the diagram.
package struct Route: Hashable, Sendable {
  /// The states left and entered by one set of simultaneous transitions.
  package struct Stage: Hashable, Sendable {
    package var exited: [Int]
    package var entered: [Int]
  }

  package var transitions: [Int] = []
  package var stages: [Stage] = []
  /// The rules that fired in the rule sets that it consulted.
  package var rules: [RuleFiring] = []

  package init() {}

  /// Every state that was entered, in order.
  package var entered: [Int] { stages.flatMap(\.entered) }
}
