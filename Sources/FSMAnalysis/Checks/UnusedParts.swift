import FSMModel

extension StateGraph {
  /// The states that no path enters. What lies inside an unreachable state goes without saying.
  var unreachableStates: [Finding] {
    let outermost: [Int] = machine.states.proper.filter { state in
      !isReached(state) && isReached(machine.states[state].parent ?? 0)
    }
    let incoming: [Int: [Int]] = incomingTransitions()

    return outermost.map { state in
      let cause: String = whyUnreachable(by: incoming[state] ?? [])
      return Finding(
        .unreachableState,
        "\(cited(state: state)) can never be reached: \(cause)",
        at: machine.states[state].name.position)
    }
  }

  var deadTransitions: [Finding] {
    untakenTransitions.map { index in
      let transition: Machine.Transition = machine.transitions[index]
      let spelling: String = machine.spelling(ofTransition: index)
      let message = "'\(spelling)' can never be taken: \(whyDead(transition))\(caveatOnBounds)"
      return Finding(.deadTransition, message, at: transition.position)
    }
  }

  /// What can be said of unused parts where some arguments were not tried.
  ///
  /// A state that no arrow leads to is out of reach all the same. Anything else that is unused lies
  /// behind a transition that was not taken from a state that was reached.
  var transitionsNotFound: [Finding] {
    let reached: [Int] = machine.states.indices.filter(isReached)
    let withinReach: Set<Int> = machine.statesWithinReach(of: reached)
    let cutOff: Set<SourcePosition?> = Set(
      machine.states.proper.filter { !withinReach.contains($0) }
        .map { machine.states[$0].name.position })

    let frontier: [Int] = untakenTransitions.filter { isReached(machine.transitions[$0].source) }
    let notFound: [Finding] = frontier.map { index in
      .notFound(
        "no way to take '\(machine.spelling(ofTransition: index))' was found",
        sampling: sampled, at: machine.transitions[index].position)
    }
    return unreachableStates.filter { cutOff.contains($0.position) } + notFound
  }

  /// The transitions that no path takes. A `*` is of use if it is taken from any state.
  private var untakenTransitions: [Int] {
    let taken: [Int] = machine.transitions.indices.filter { firstTaken[$0] != nil }
    let usefulWildcards = Set(taken.compactMap { machine.transitions[$0].wildcard })

    return machine.transitions.indices.filter { index in
      let isOfUsefulWildcard: Bool =
        machine.transitions[index].wildcard.map(usefulWildcards.contains) ?? false
      return firstTaken[index] == nil && !isOfUsefulWildcard
    }
  }

  /// Whether some path enters the state.
  func isReached(_ state: Int) -> Bool {
    firstEntered[state] != nil
  }

  /// For each state, the transitions that lead to it or to a state inside it.
  private func incomingTransitions() -> [Int: [Int]] {
    var incoming: [Int: [Int]] = [:]
    for (index, transition) in machine.transitions.enumerated() {
      for target in transition.targets {
        for state in [target] + machine.states.ancestors(of: target) {
          incoming[state, default: []].append(index)
        }
      }
    }
    return incoming
  }

  private func whyUnreachable(by incoming: [Int]) -> String {
    guard let first = incoming.first else { return "no transition leads to it" }

    let noun: String = incoming.count == 1 ? "transition" : "transitions"
    let line: Int = machine.transitions[first].position.line
    return "the \(noun) to it, as on line \(line), can never be taken"
  }

  private func whyDead(_ transition: Machine.Transition) -> String {
    if !isReached(transition.source) {
      return "\(cited(state: transition.source)) is never reached"
    }
    if transition.condition.isElse {
      return "another transition is always enabled"
    }
    if transition.condition.test != nil {
      let cause = "its guard is never true there"
      return mayComeSecond(transition) ? "\(cause), or another transition comes first" : cause
    }
    if !statesAtRest.contains(transition.source) {
      return "\(cited(state: transition.source)) is always left at once"
    }
    return "another transition always comes first, or its event never happens there"
  }

  /// Whether a transition of an inner state, or an earlier one of its own, could win over it.
  private func mayComeSecond(_ transition: Machine.Transition) -> Bool {
    guard machine.states[transition.source].isLeaf else { return true }

    let onSameTrigger: Int = machine.outgoing[transition.source].count { other in
      machine.transitions[other].trigger == transition.trigger
    }
    return transition.isOrdered && onSameTrigger > 1
  }
}
