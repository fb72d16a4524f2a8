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

  /// The calls that it made, in order.
  package var calls: [Signal] = []
  /// The names of the calls that it made stale, in order.
  package var abandonedCalls: [String] = []
  /// Whether it is a wait or an answer, which no machine can turn down.
  package var isInevitable: Bool = false
  /// Whether it cannot happen here, as the answer to a call that was not made cannot.
  package var isImpossible: Bool = false
  /// Whether timers ran out together so often that its outputs may come in any order.
  package var hasUnorderedOutputs: Bool = false
  /// Whether timers ran out together, so that it may have passed its states in another order.
  package var hasUnorderedStates: Bool = false

  /// Whether a transition took the event, it was kept for one, or it needed none.
  package var isHandled: Bool { !route.transitions.isEmpty || isDeferred || isInevitable }

  /// Whether these are its outputs.
  package func emits(_ actual: [Signal]) -> Bool {
    guard hasUnorderedOutputs else { return outputs.describe(actual) }
    return actual.count == outputs.count && actual.removing(describedBy: outputs).isEmpty
  }

  /// Goes on with a step that starts where this one ends.
  mutating func append(_ next: Step) {
    configuration = next.configuration
    outputs += next.outputs
    calls += next.calls
    abandonedCalls += next.abandonedCalls
    overlaps += next.overlaps
    route.append(next.route)
    fault = next.fault
    bound = next.bound
    isImpossible = next.isImpossible
    if next.hasUnorderedOutputs { hasUnorderedOutputs = true }
    if next.hasUnorderedStates { hasUnorderedStates = true }
  }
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

  package struct TimerStart: Hashable, Sendable {
    package let timer: Int
    package let time: Milliseconds

    package init(_ timer: Int, for time: Milliseconds) {
      self.timer = timer
      self.time = time
    }
  }

  package var transitions: [Int] = []
  package var stages: [Stage] = []
  /// The rules that fired in the rule sets that it consulted.
  package var rules: [RuleFiring] = []
  /// The entries and outputs in their order, if a requirement of the machine needs them.
  package var marks: [Mark] = []

  package var timerStarts: [TimerStart] = []

  package init() {}

  /// Every state that was entered, in order.
  package var entered: [Int] { stages.flatMap(\.entered) }

  fileprivate mutating func append(_ next: Route) {
    transitions += next.transitions
    stages += next.stages
    rules += next.rules
    marks += next.marks
    timerStarts += next.timerStarts
  }
}
