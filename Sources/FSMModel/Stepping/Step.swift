/// Everything that decides what a machine does next.
package struct Configuration: Hashable, Sendable {
  /// The innermost active states, in document order.
  package var leaves: [Int]
  /// What each history state remembers.
  package var history: [[Int]]
  package var values: [FSMValue]

  package init(leaves: [Int], history: [[Int]], values: [FSMValue]) {
    self.leaves = leaves
    self.history = history
    self.values = values
  }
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
  package var rules: [RuleFiring] = []

  package init() {}

  package var entered: [Int] { stages.flatMap(\.entered) }
}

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

/// The data work that a step did, in order, from which a faster form of that step can be compiled.
package struct StepTrace: Sendable {
  package enum Work: Sendable {
    case test(outcome: Bool)
    case assign(variable: Int)
    /// The value is not kept, but working it out could fail.
    case compute
  }

  package var entries:
    [(work: Work, expression: Expr, arguments: [String: FSMValue], active: [Int])] = []
  /// Whether the entries explain the step: it made no free choice, and raised no computed argument.
  package var isComplete: Bool = true
}
