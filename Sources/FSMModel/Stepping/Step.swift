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
  package var route: Route = Route()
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

  package var entries: [(work: Work, expression: Expr, arguments: [String: FSMValue], active: [Int])] = []
  /// Whether the entries explain the step: it made no free choice, and raised no computed argument.
  package var isComplete: Bool = true
}

extension Machine {
  /// Every way in which the machine can start.
  package func starts() -> [Step] { outcomes(from: nil, on: nil) }

  /// Every way in which an event can turn out. An event that no transition takes gives one step that changes nothing.
  package func steps(from configuration: Configuration, on event: FSMSignal) -> [Step] {
    outcomes(from: configuration, on: event)
  }

  /// The same for an event from outside the spec, which is not taken if its arguments do not fit.
  package func steps(from configuration: Configuration, onForeign event: FSMSignal) -> [Step] {
    var admitted: FSMSignal = event
    for parameter in self.event(named: event.name)?.parameters ?? [] {
      guard let value = parameter.type.admit(event.arguments[parameter.name.text] ?? .null) else {
        return [Step(configuration: configuration)]
      }
      admitted.arguments[parameter.name.text] = value
    }
    return steps(from: configuration, on: admitted)
  }

  /// The data work of the first way in which an event can turn out.
  package func trace(from configuration: Configuration, on event: FSMSignal) -> StepTrace {
    var run: Macrostep = Macrostep(self, from: configuration, choices: Choices())
    run.trace = StepTrace()
    let step: Step? = run.finish(event)
    var trace: StepTrace = run.trace ?? StepTrace()
    if step == nil || step?.fault != nil || run.choices.made > 0 { trace.isComplete = false }
    return trace
  }

  /// The innermost states that a step entered and left again.
  package func statesPassed(by route: Route) -> [Int] {
    route.stages.indices.flatMap { index in
      route.stages[index].entered.filter { state in
        states[state].isLeaf && !states[state].kind.isPseudo
          && route.stages[(index + 1)...].contains { $0.exited.contains(state) }
      }
    }
  }

  private func outcomes(from configuration: Configuration?, on event: FSMSignal?) -> [Step] {
    var steps: [Step] = []
    var choices: Choices = Choices()
    var work: Int = 0
    for _ in 0..<Limits.alternatives where work < 10 * Limits.microsteps {
      var run: Macrostep = Macrostep(self, from: configuration, choices: choices)
      if let step = run.finish(event) { steps.append(step) }
      // One way that never ends is enough to know, and the others may be as long.
      if steps.last?.fault?.code == .autoLoop { return steps }
      (choices, work) = (run.choices, work + run.step.route.transitions.count)
      guard choices.advance() else { return steps.isEmpty ? [run.failed(run.endlessLoop)] : steps }
    }
    let cause: String = "one event can turn out in too many ways to follow them all"
    return steps + [
      Macrostep(self, from: configuration, choices: choices).failed(Finding(.limit, cause, at: name.position))
    ]
  }
}

/// Walks through every sequence of free choices, by replaying a step with the last choice moved on.
struct Choices {
  private var plan: [(taken: Int, of: Int)] = []
  private(set) var made: Int = 0

  mutating func choose(among count: Int) -> Int {
    guard count > 1 else { return 0 }
    if made == plan.count { plan.append((0, count)) }
    made += 1
    return plan[made - 1].taken
  }

  mutating func advance() -> Bool {
    made = 0
    while let last = plan.popLast() {
      if last.taken + 1 < last.of {
        plan.append((last.taken + 1, last.of))
        return true
      }
    }
    return false
  }
}
