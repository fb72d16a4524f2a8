/// One way in which an event, or the start, can turn out.
package struct Step: Sendable {
  package var configuration: Configuration
  package var outputs: [Signal] = []
  package var route: Route = .init()
  /// Pairs of transitions that were enabled together. Either may be the one taken.
  package var overlaps: [(first: Int, second: Int)] = []
  /// Why the step could not be finished, in which case its configuration means nothing.
  package var fault: Finding?
  /// Why tests and searches do not take it. It then changes nothing.
  package var bound: Bound?
  /// Whether the event was kept for later.
  package var isDeferred: Bool = false

  /// Whether a transition took the event, or it was kept for one.
  package var isHandled: Bool { !route.transitions.isEmpty || isDeferred }
}

/// The way that a step took through the diagram.
package struct Route: Hashable, Sendable {
  /// The states left and entered by one set of simultaneous transitions.
  package struct Stage: Hashable, Sendable {
    package var exited: [Int]
    package var entered: [Int]
  }

  /// Something on the way that a requirement can wait for.
  package enum Mark: Hashable, Sendable {
    case entered(Int)
    /// An output, with those of its arguments that are the same every time.
    case emitted(Signal)
  }

  package var transitions: [Int] = []
  package var stages: [Stage] = []
  /// The rules that fired in the rule sets that it consulted.
  package var rules: [RuleFiring] = []
  /// The entries and outputs in their order, if a requirement of the machine needs them.
  package var marks: [Mark] = []

  package init() {}

  /// Every state that was entered, in order.
  package var entered: [Int] { stages.flatMap(\.entered) }
}
