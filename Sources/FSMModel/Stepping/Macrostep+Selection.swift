extension Macrostep {
  /// The transitions that an event sets off together, or with no event the `auto` ones.
  mutating func select(on event: FSMSignal?) throws(Finding) -> [Int] {
    let leaves: [Int] = self.leaves
    guard !machine.isFinished(leaves) else { return [] }
    evaluator.arguments = event?.arguments ?? [:]
    var own: [Int] = []
    var fallbacks: [Int] = []
    // Regions share ancestors, and an ancestor makes each free choice once.
    var asked: [(state: Int, isWildcard: Bool, answer: Int?)] = []
    for leaf in leaves {
      search: for isWildcard in [false, true] {
        var level: Int? = leaf
        while let state = level {
          if let earlier = asked.first(where: { $0.state == state && $0.isWildcard == isWildcard })
          {
            if earlier.answer != nil { break search }
          } else {
            let answer: Int? = try pick(in: state, on: event?.name, isWildcard: isWildcard)
            if leaves.count > 1 { asked.append((state, isWildcard, answer)) }
            if let answer {
              if isWildcard { fallbacks.append(answer) } else { own.append(answer) }
              break search
            }
          }
          level = machine.states[state].parent
        }
      }
    }
    return own.count + fallbacks.count > 1 ? withoutConflicts(own + fallbacks) : own + fallbacks
  }

  /// The transition that one state takes, if any.
  private mutating func pick(in state: Int, on event: String?, isWildcard: Bool) throws(Finding)
    -> Int?
  {
    let arrows: [Int] = machine.outgoing[state].filter {
      machine.transitions[$0].alternatives.lowerBound == $0
        && (machine.transitions[$0].wildcard != nil) == isWildcard
        && machine.transitions[$0].trigger.matches(event)
    }
    guard !arrows.isEmpty else { return nil }
    let hasElse: Bool = arrows.contains { machine.transitions[$0].condition.isElse }
    for isElse in [false, true] {
      var enabled: [Int] = []
      var certain: Int?
      for index in arrows where machine.transitions[index].condition.isElse == isElse {
        let transition: Machine.Transition = machine.transitions[index]
        if certain != nil, transition.isOrdered { break }
        if let test = transition.condition.test, try !holds(test) { continue }
        enabled += transition.alternatives
        guard transition.condition.assumption == nil else { continue }
        if let certain { step.overlaps.append((certain, index)) } else { certain = index }
      }
      let mustTakeOne: Bool =
        certain != nil || machine.states[state].kind == .choice && (isElse || !hasElse)
      let chosen: Int = choices.choose(among: enabled.count + (mustTakeOne ? 0 : 1))
      if chosen < enabled.count { return enabled[chosen] }
    }
    return nil
  }

  /// Of two transitions that would leave the same state, the inner one wins, and otherwise the earlier.
  private mutating func withoutConflicts(_ candidates: [Int]) -> [Int] {
    var kept: [(index: Int, exits: Set<Int>)] = []
    for index in candidates {
      let transition: Machine.Transition = machine.transitions[index]
      // A `*` is one arrow however many regions it applies in: each counts as taken, but it acts once.
      if let wildcard = transition.wildcard,
        let twin = kept.first(where: { machine.transitions[$0.index].wildcard == wildcard })
      {
        if machine.transitions[twin.index].targets == transition.targets {
          step.route.transitions.append(index)
        }
        continue
      }
      let exits: Set<Int> = Set(statesLeft(by: index))
      let rivals: [Int] = kept.filter { !$0.exits.isDisjoint(with: exits) }.map(\.index)
      let wins: Bool = rivals.allSatisfy {
        transition.wildcard == nil
          && machine.states.contains(transition.source, in: machine.transitions[$0].source)
      }
      if wins { kept = kept.filter { !rivals.contains($0.index) } + [(index, exits)] }
    }
    return kept.map(\.index)
  }
}
