// Which states a microstep leaves and enters.
extension Macrostep {
  mutating func enterInitialStates() throws(Finding) {
    var entering: Set<Int> = []
    addWithDescendants(StateTree.root, to: &entering)
    try enter(entering, after: [])
  }

  /// Takes one microstep: the exit actions, the transitions' own, and then the entry actions.
  mutating func take(_ selected: [Int]) throws(Finding) {
    step.route.transitions += selected

    let domains: [Int?] = selected.map(domain)
    for case let domain? in domains {
      look(.exits(inside: domain))
    }
    let leaving: [Int] = evaluator.active.reversed().filter { state in
      zip(selected, domains).contains { isLeft(state, by: $0, in: $1) }
    }
    try leave(leaving)

    for transition in selected {
      try perform(machine.transitions[transition].actions)
    }

    var entering: Set<Int> = []
    for (transition, domain) in zip(selected, domains) {
      guard let domain else { continue }
      add(machine.transitions[transition].targets, inside: domain, to: &entering)
    }
    entering.subtract(evaluator.active)
    if !entering.isEmpty {
      try enter(entering, after: leaving)
    }
  }

  // MARK: Leaving

  /// The active states that a transition would leave.
  func statesLeft(by transition: Int) -> [Int] {
    let domain: Int? = domain(of: transition)
    return evaluator.active.filter { isLeft($0, by: transition, in: domain) }
  }

  private func isLeft(_ state: Int, by transition: Int, in domain: Int?) -> Bool {
    guard let domain, states.contains(state, in: domain) else { return false }
    guard machine.transitions[transition].semantics == .xstate4 else { return true }
    return !isSpared(state, by: machine.transitions[transition], in: domain)
  }

  /// XState 4 leaves a region alone if a transition neither starts nor ends in it. An internal one
  /// does not leave what holds its targets either.
  private func isSpared(_ state: Int, by transition: Machine.Transition, in domain: Int) -> Bool {
    let targets: [Int] = followingHistories(transition.targets)
    let ends: [Int] = targets + [transition.source]

    func stays(_ state: Int) -> Bool {
      state == domain
        || transition.isInternal && targets.contains { states.contains($0, in: state) }
    }
    func isSparedRegion(_ region: Int) -> Bool {
      guard let parent = states[region].parent, states[parent].kind == .parallel else {
        return false
      }
      return stays(parent) && !ends.contains { states.isAtOrInside($0, region) }
    }
    return stays(state) || states.lineage(of: state).contains(where: isSparedRegion)
  }

  /// The innermost state that a transition stays inside. One to `self` has none, as it leaves and
  /// enters nothing.
  private func domain(of transition: Int) -> Int? {
    let targets: [Int] = followingHistories(machine.transitions[transition].targets)
    guard !targets.isEmpty else { return nil }

    let source: Int = machine.transitions[transition].source
    let mayBeParallel: Bool = machine.transitions[transition].semantics != .scxml
    func canBeDomain(_ state: Int) -> Bool {
      (mayBeParallel || states[state].kind != .parallel)
        && targets.allSatisfy { states.contains($0, in: state) }
    }

    if machine.transitions[transition].isInternal, canBeDomain(source) { return source }
    return states.ancestors(of: source).first(where: canBeDomain) ?? StateTree.root
  }

  /// Leaves states in the order given, which must be from the inside outward.
  private mutating func leave(_ leaving: [Int]) throws(Finding) {
    // Histories must see what was active before anything is left.
    for state in leaving {
      rememberActiveStates(in: state)
    }

    for state in leaving {
      try perform(states[state].exit)
      if machine.isAsynchronous { stopTimersAndCalls(of: state) }
      if states[state].runs != nil {
        resetMachine(runBy: state)
      }
      evaluator.active.removeAll { $0 == state }
    }
  }

  // MARK: Histories

  private mutating func rememberActiveStates(in state: Int) {
    for marker in states[state].histories {
      guard let slot = machine.histories.firstIndex(of: marker) else { continue }

      let isDeep: Bool = states[marker].kind == .deepHistory
      history[slot] = isDeep ? activeLeaves(in: state) : activeChildren(of: state)
      if notes(.remember(history: marker, states: history[slot])) {
        dryRun?.memories[marker] = history[slot]
      }
    }
  }

  private func activeLeaves(in state: Int) -> [Int] {
    evaluator.active.filter { states[$0].isLeaf && states.contains($0, in: state) }
  }

  private func activeChildren(of state: Int) -> [Int] {
    evaluator.active.filter { states[$0].parent == state }
  }

  /// The targets, with each history replaced by where it leads.
  private func followingHistories(_ targets: [Int]) -> [Int] {
    targets.flatMap { target in
      states[target].kind.isHistory ? followingHistories(recalled(by: target)) : [target]
    }
  }

  /// What a history remembers, or its default if it remembers nothing.
  private func recalled(by marker: Int) -> [Int] {
    guard let slot = machine.histories.firstIndex(of: marker) else { return states[marker].initial }
    let memory: [Int] = dryRun?.memory(of: marker) ?? history[slot]
    return memory.isEmpty ? states[marker].initial : memory
  }

  // MARK: Finding the states to enter

  /// Adds the targets, what entering them leads to, and their ancestors inside `domain`.
  private func add(_ written: [Int], inside domain: Int, to entering: inout Set<Int>) {
    let targets: [Int] = followingHistories(written)
    for target in targets {
      addWithDescendants(target, to: &entering)
    }

    // Only now is it known which regions have no target in them.
    for target in targets {
      for ancestor in states.ancestors(of: target) {
        guard ancestor != domain else { break }
        entering.insert(ancestor)
        addMissingRegions(of: ancestor, to: &entering)
      }
    }
    addMissingRegions(of: domain, to: &entering)
  }

  private func addWithDescendants(_ state: Int, to entering: inout Set<Int>) {
    entering.insert(state)
    if states[state].kind == .parallel {
      addMissingRegions(of: state, to: &entering)
    } else if !states[state].isLeaf {
      add(states[state].initial, inside: state, to: &entering)
    }
  }

  /// Starts the regions of a parallel state that are neither active nor being entered yet.
  private func addMissingRegions(of state: Int, to entering: inout Set<Int>) {
    guard states[state].kind == .parallel else { return }

    for region in states[state].children {
      let isEntered: Bool = entering.contains { states.isAtOrInside($0, region) }
      if !isEntered, !evaluator.active.contains(region) {
        addWithDescendants(region, to: &entering)
      }
    }
  }

  // MARK: Entering

  private mutating func enter(_ entering: Set<Int>, after exited: [Int]) throws(Finding) {
    let inDocumentOrder: [Int] = entering.sorted()
    step.route.stages.append(Route.Stage(exited: exited, entered: inDocumentOrder))

    for state in inDocumentOrder {
      let place: Int = evaluator.active.firstIndex { $0 > state } ?? evaluator.active.endIndex
      evaluator.active.insert(state, at: place)

      if machine.keepsMarks { step.route.marks.append(.entered(state)) }
      try perform(states[state].entry)
      if machine.isAsynchronous { try startTimersAndCalls(of: state) }
      if states[state].kind == .final {
        raiseDoneEvents(afterEntering: state)
      }
    }
  }

  /// Raises `done.state` for a final state's parent, and for each parallel state round that whose
  /// regions are now all done.
  private mutating func raiseDoneEvents(afterEntering final: Int) {
    guard let parent = states[final].parent, parent != StateTree.root else { return }
    look(.finals)

    if isDone(parent) {
      raiseDoneEvent(of: parent)
    }
    for ancestor in states.ancestors(of: parent) {
      guard states[ancestor].kind == .parallel, isDone(ancestor) else { break }
      raiseDoneEvent(of: ancestor)
    }
  }

  private mutating func raiseDoneEvent(of state: Int) {
    let event: String = states.doneEvent(of: state)
    if !notes(.complete(event: event)) { queue.append(Signal(event)) }
  }

  private func isDone(_ state: Int) -> Bool {
    if states[state].kind == .parallel {
      return states[state].children.allSatisfy(isDone)
    }
    return isActiveAndFinal(state) || states[state].children.contains(where: isActiveAndFinal)
  }

  private func isActiveAndFinal(_ state: Int) -> Bool {
    states[state].kind == .final && evaluator.active.contains(state)
  }
}
