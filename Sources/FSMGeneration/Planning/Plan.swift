import FSMModel

/// A machine with its nesting, regions and wildcards worked out: what each cause does in each
/// combination of states, and where the machine may then come to rest.
struct Plan {
  /// What an event from outside can come to, where the machine is at rest.
  struct Move {
    let cause: DryStep.Cause
    let branches: [Branch]
    /// Where the machine may be at rest again, if it takes the event.
    let endings: [Leaves]

    var mayBeRejected: Bool { branches.contains(where: \.isRejected) }
  }

  let machine: Machine
  let start: Move
  /// The moves out of each combination in which the machine may rest.
  var moves: [Leaves: [Move]] = [:]
  /// The branches of each cause, wherever it may come up and be taken or deferred.
  var branches: [DryStep.Cause: [Leaves: [Branch]]] = [:]
  /// Each combination that is entered, if only on the way through.
  var combinations: [Leaves] = []
  /// What each history may remember.
  var memories: [Int: [[Int]]] = [:]

  var restingCombinations: [Leaves] { combinations.filter { moves[$0] != nil } }

  /// The events that are raised and that something takes or defers.
  var raisedEvents: [String] {
    let raised: [String] = allBranches.flatMap(\.raised)
    return Set(raised).filter { branches[.event($0)] != nil }.sorted()
  }

  var deferredEvents: [String] {
    machine.events.map(\.name.text).filter { event in
      branches[.event(event), default: [:]].values.joined().contains(where: \.step.isDeferred)
    }
  }

  /// The states that no path enters, leaving out those inside another such.
  var unreachableStates: [Int] {
    let entered = Set(combinations.flatMap(machine.activeStates))
    return machine.states.proper.filter { state in
      !entered.contains(state) && machine.states[state].parent.map(entered.contains) == true
    }
  }

  /// The branches of one cause, in the order of the states.
  func branchesInOrder(of cause: DryStep.Cause) -> [(leaves: Leaves, branches: [Branch])] {
    branches[cause, default: [:]]
      .map { (leaves: $0.key, branches: $0.value) }
      .sorted { $0.leaves.lexicographicallyPrecedes($1.leaves) }
  }

  private var allBranches: [Branch] {
    start.branches + branches.values.flatMap { $0.values.joined() }
  }
}

extension Machine {
  /// What an app may send it: its own events, the answers to its calls, and its timers' ends.
  var causesFromOutside: [DryStep.Cause] {
    let sent: [Event] = events.filter { $0.origin != .raised }
    return sent.map { .event($0.name.text) } + timers.indices.map(DryStep.Cause.expiry)
  }

  func parameters(of cause: DryStep.Cause) -> [TypedName] {
    guard case .event(let name) = cause else { return [] }
    return event(named: name)?.parameters ?? []
  }
}
