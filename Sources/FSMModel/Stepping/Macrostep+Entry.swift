extension Macrostep {
  private var states: StateTree { machine.states }

  mutating func enterInitialStates() throws(Finding) {
    var entering: Set<Int> = []
    add(0, to: &entering)
    try enter(entering, after: [])
  }

  /// Runs the exit actions, the transitions' own, and then the entry actions.
  mutating func take(_ selected: [Int]) throws(Finding) {
    step.route.transitions += selected
    let domains: [Int?] = selected.map(domain)
    let leaving: [Int] = evaluator.active.reversed().filter { state in
      domains.contains { $0.map { states.contains(state, in: $0) } ?? false }
    }
    for state in leaving { remember(state) }
    for state in leaving {
      try perform(states[state].exit)
      if states[state].runs != nil { resetMachine(runBy: state) }
      evaluator.active.removeAll { $0 == state }
    }
    for index in selected { try perform(machine.transitions[index].actions) }
    var entering: Set<Int> = []
    for case (let index, let domain?) in zip(selected, domains) {
      add(machine.transitions[index].targets, inside: domain, to: &entering)
    }
    if !entering.isEmpty { try enter(entering, after: leaving) }
  }

  func statesLeft(by index: Int) -> [Int] {
    domain(of: index).map { domain in evaluator.active.filter { states.contains($0, in: domain) } }
      ?? []
  }

  /// The innermost state that a transition stays inside.
  private func domain(of index: Int) -> Int? {
    let source: Int = machine.transitions[index].source
    let targets: [Int] = effective(machine.transitions[index].targets)
    guard !targets.isEmpty else { return nil }
    let candidates: [Int] =
      (machine.transitions[index].isInternal ? [source] : []) + states.ancestors(of: source)
    return candidates.first { state in
      states[state].kind != .parallel && targets.allSatisfy { states.contains($0, in: state) }
    } ?? 0
  }

  /// The targets, with each history replaced by where it leads.
  private func effective(_ targets: [Int]) -> [Int] {
    targets.flatMap { states[$0].kind.isHistory ? effective(recalled($0)) : [$0] }
  }

  private func recalled(_ marker: Int) -> [Int] {
    let remembered: [Int] = machine.histories.firstIndex(of: marker).map { history[$0] } ?? []
    return remembered.isEmpty ? states[marker].initial : remembered
  }

  private mutating func remember(_ state: Int) {
    for marker in states[state].histories {
      guard let slot = machine.histories.firstIndex(of: marker) else { continue }
      history[slot] = evaluator.active.filter {
        states[marker].kind == .deepHistory
          ? states[$0].isLeaf && states.contains($0, in: state) : states[$0].parent == state
      }
    }
  }

  /// Adds the targets, what entering them leads to, and their ancestors inside `domain`.
  private func add(_ targets: [Int], inside domain: Int, to entering: inout Set<Int>) {
    let actual: [Int] = effective(targets)
    for target in actual { add(target, to: &entering) }
    for target in actual {
      for ancestor in states.ancestors(of: target).prefix(while: { $0 != domain }) {
        entering.insert(ancestor)
        addMissingRegions(of: ancestor, to: &entering)
      }
    }
  }

  private func add(_ state: Int, to entering: inout Set<Int>) {
    entering.insert(state)
    if states[state].kind == .parallel {
      addMissingRegions(of: state, to: &entering)
    } else if !states[state].isLeaf {
      add(states[state].initial, inside: state, to: &entering)
    }
  }

  private func addMissingRegions(of state: Int, to entering: inout Set<Int>) {
    guard states[state].kind == .parallel else { return }
    for region in states[state].children
    where !entering.contains(where: { $0 == region || states.contains($0, in: region) }) {
      add(region, to: &entering)
    }
  }

  private mutating func enter(_ entering: Set<Int>, after exited: [Int]) throws(Finding) {
    let ordered: [Int] = entering.sorted()
    step.route.stages.append(Route.Stage(exited: exited, entered: ordered))
    for state in ordered {
      evaluator.active.insert(
        state, at: evaluator.active.firstIndex { $0 > state } ?? evaluator.active.count)
      try perform(states[state].entry)
      guard states[state].kind == .final, let parent = states[state].parent, parent != 0 else {
        continue
      }
      let finished: [Int] =
        [parent]
        + states.ancestors(of: parent).prefix { states[$0].kind == .parallel && isDone($0) }
      for done in finished where states[done].kind != .parallel || isDone(done) {
        queue.append(FSMSignal(states.doneEvent(of: done)))
      }
    }
  }

  private func isDone(_ state: Int) -> Bool {
    if states[state].kind == .parallel { return states[state].children.allSatisfy(isDone) }
    return ([state] + states[state].children).contains {
      states[$0].kind == .final && evaluator.active.contains($0)
    }
  }
}

extension StateTree {
  package static let donePrefix: String = "done.state."

  /// The event that is raised when a state's work is over.
  package func doneEvent(of state: Int) -> String { Self.donePrefix + name(of: state) }
}
