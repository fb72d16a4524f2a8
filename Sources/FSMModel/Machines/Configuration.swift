/// Everything that decides what a machine does next.
package struct Configuration: Hashable, Sendable {
  /// The innermost active states, in document order.
  package var leaves: [Int]
  /// What each history state remembers.
  package var history: [[Int]]
  /// Each variable's value.
  package var values: [Value]
  /// The events that are kept for later, oldest first.
  package var deferred: [Signal]
  /// The timers that are running.
  package var deadlines: Deadlines = .none
  /// The calls that await an answer and are not stale, in the order of their indices.
  package var liveCalls: [Int] = []

  package init(leaves: [Int], history: [[Int]], values: [Value], deferred: [Signal] = []) {
    self.leaves = leaves
    self.history = history
    self.values = values
    self.deferred = deferred
  }

  /// The same whatever times its timers have left.
  package var ignoringTimes: Configuration {
    var result: Configuration = self
    result.deadlines = deadlines.timers.reduce(.none) { $0.starting($1, for: 0) }
    return result
  }

  /// The same with no timer running, which is all that an event can see.
  package var untimed: Configuration {
    var untimed: Configuration = self
    untimed.deadlines = .none
    return untimed
  }
}

extension Machine {
  /// No state is active yet, nothing is remembered, and the variables have their initial values.
  var configurationBeforeStart: Configuration {
    Configuration(
      leaves: [],
      history: Array(repeating: [], count: histories.count),
      values: variables.map(\.initial)
    )
  }

  /// What may happen to an event that no transition takes in this configuration.
  package func policy(for event: String, in configuration: Configuration) -> UnhandledPolicy {
    let exception: Exception? = exceptions.last { exception in
      exception.event == event && isActive(exception.state, in: configuration)
    }
    return exception?.policy ?? unhandled
  }

  /// What may set off a transition, or be kept for later, while these states are the innermost.
  package func triggers(in leaves: [Int]) -> [Trigger] {
    activeStates(leaves).flatMap(triggers(of:))
  }

  /// What may set off a state's own transitions, or be kept by it for later.
  package func triggers(of state: Int) -> [Trigger] {
    outgoing[state].map { transitions[$0].trigger } + states[state].deferred.map(Trigger.event)
  }

  /// Whether a call of this name awaits an answer, and is not stale.
  package func isLive(_ call: String, in configuration: Configuration) -> Bool {
    configuration.liveCalls.contains { calls[$0].name == call }
  }

  package func isActive(_ state: Int, in configuration: Configuration) -> Bool {
    configuration.leaves.contains { states.isAtOrInside($0, state) }
  }

  /// Whether the machine has come to one of its outermost final states.
  package func isFinished(_ leaves: [Int]) -> Bool {
    guard leaves.count == 1 else { return false }

    let leaf: Int = leaves[0]
    return states[leaf].kind == .final && states[leaf].parent == StateTree.root
  }

  /// The leaves with all their ancestors, in document order.
  package func activeStates(_ leaves: [Int]) -> [Int] {
    // The usual case needs no set and no sorting.
    if leaves.count == 1 {
      return states.ancestors(of: leaves[0]).reversed() + leaves
    }
    return Set(leaves + leaves.flatMap(states.ancestors)).sorted()
  }

  package func holds(_ expression: Expr, in configuration: Configuration) throws(Finding) -> Bool {
    var evaluator: Evaluator = evaluator(in: configuration)
    return try evaluator.holds(expression)
  }

  func evaluator(in configuration: Configuration) -> Evaluator {
    Evaluator(values: configuration.values, active: activeStates(configuration.leaves))
  }

  /// The variables that exist in a configuration, by name.
  package func data(in configuration: Configuration) -> [String: Value] {
    var data: [String: Value] = [:]
    for (variable, value) in zip(variables, configuration.values) {
      let exists: Bool = isActive(variable.owner, in: configuration)
      if exists, data[variable.name] == nil {
        data[variable.name] = value
      }
    }
    return data
  }
}
