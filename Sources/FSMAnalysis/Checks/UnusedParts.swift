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

  /// The transitions that no path takes. A `*` is of use if it is taken from any state.
  var deadTransitions: [Finding] {
    let taken: [Int] = machine.transitions.indices.filter { firstTaken[$0] != nil }
    let usefulWildcards = Set(taken.compactMap { machine.transitions[$0].wildcard })

    var found: [Finding] = []
    for (index, transition) in machine.transitions.enumerated() where firstTaken[index] == nil {
      if let wildcard = transition.wildcard, usefulWildcards.contains(wildcard) { continue }

      let spelling: String = machine.spelling(ofTransition: index)
      let message = "'\(spelling)' can never be taken: \(whyDead(transition))"
      found.append(Finding(.deadTransition, message, at: transition.position))
    }
    return found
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
    if !isEverActiveAtRest(transition.source) {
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

  private func isEverActiveAtRest(_ state: Int) -> Bool {
    packing.controls.values.contains { machine.activeStates($0.leaves).contains(state) }
  }
}
