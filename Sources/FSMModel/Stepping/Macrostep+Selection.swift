// Which transitions a microstep takes.
extension Macrostep {
  /// How an arrow's source is written. `*` applies only where no named source has a transition.
  private enum SourceKind {
    case named, wildcard
  }

  /// What came of looking for a transition from one leaf outward.
  private enum Search {
    case found(transition: Int)
    /// An ancestor has one, which was found from another region.
    case alreadyFound
    case nothing
  }

  /// That a state was asked for a transition. Regions share ancestors, and an ancestor makes each
  /// free choice once.
  private struct Answer {
    let state: Int
    let kind: SourceKind
    let hasTransition: Bool
  }

  /// A transition that no other has beaten so far, with the states that it would leave.
  private struct Contender {
    let transition: Int
    let exits: Set<Int>
  }

  /// The transitions that an event sets off together, or with no event the `auto` ones.
  mutating func select(on event: Signal?) throws(Finding) -> [Int] {
    look(expiringTimer.map(StepTrace.Look.reactionsToExpiry) ?? .reactions(to: event?.name))
    let leaves: [Int] = self.leaves
    guard !machine.isFinished(leaves) else { return [] }
    evaluator.arguments = event?.arguments ?? [:]

    // With one leaf no state is asked twice, so the answers need not be kept.
    var answers: [Answer]? = leaves.count > 1 ? [] : nil
    var named: [Int] = []
    var wildcards: [Int] = []
    for leaf in leaves {
      switch try search(.named, from: leaf, on: event?.name, answers: &answers) {
      case .found(let transition):
        named.append(transition)
      case .alreadyFound:
        break
      case .nothing:
        let fallback: Search = try search(.wildcard, from: leaf, on: event?.name, answers: &answers)
        if case .found(let transition) = fallback {
          wildcards.append(transition)
        }
      }
    }

    let candidates: [Int] = named + wildcards
    for candidate in candidates {
      look(.targets(ofTransition: candidate))
    }
    guard candidates.count > 1 else { return candidates }
    return withoutConflicts(event == nil ? candidates : withoutHidden(candidates))
  }

  /// Asks a leaf and then its ancestors, until one of them has a transition.
  private mutating func search(
    _ kind: SourceKind,
    from leaf: Int,
    on event: String?,
    answers: inout [Answer]?
  ) throws(Finding) -> Search {
    var next: Int? = leaf
    while let state = next {
      next = machine.states[state].parent

      if let earlier = answers?.first(where: { $0.state == state && $0.kind == kind }) {
        if earlier.hasTransition { return .alreadyFound }
        continue
      }

      let transition: Int? = try pick(kind, in: state, on: event)
      answers?.append(Answer(state: state, kind: kind, hasTransition: transition != nil))
      if let transition { return .found(transition: transition) }
    }
    return .nothing
  }

  // MARK: Within one state

  /// The transition that one state takes, if any.
  private mutating func pick(
    _ kind: SourceKind,
    in state: Int,
    on event: String?
  ) throws(Finding) -> Int? {
    let arrows: [Int] = machine.outgoing[state].filter { index in
      startsArrow(index) && sourceKind(of: index) == kind && isSetOff(index, by: event)
    }
    guard !arrows.isEmpty else { return nil }

    // A choice state must be left, so its last chance is taken even if that is only a `maybe`.
    let isChoice: Bool = machine.states[state].kind == .choice
    let hasElse: Bool = arrows.contains { machine.transitions[$0].condition.isElse }
    if let chosen = try choose(among: arrows, isElse: false, isLastChance: isChoice && !hasElse) {
      return chosen
    }
    return try choose(among: arrows, isElse: true, isLastChance: isChoice)
  }

  private func isSetOff(_ transition: Int, by event: String?) -> Bool {
    if let expiringTimer { return machine.transitions[transition].timers.contains(expiringTimer) }
    return machine.transitions[transition].trigger.matches(event)
  }

  /// An arrow's `or` alternatives share a guard, so the first of them stands for the arrow.
  private func startsArrow(_ transition: Int) -> Bool {
    machine.transitions[transition].alternatives.lowerBound == transition
  }

  private func sourceKind(of transition: Int) -> SourceKind {
    machine.transitions[transition].wildcard == nil ? .named : .wildcard
  }

  /// Tests either the ordinary arrows or the `else` ones, and makes a free choice among the
  /// transitions that are enabled.
  private mutating func choose(
    among arrows: [Int],
    isElse: Bool,
    isLastChance: Bool
  ) throws(Finding) -> Int? {
    var enabled: [Int] = []
    var firstCertain: Int?
    for index in arrows where machine.transitions[index].condition.isElse == isElse {
      let arrow: Machine.Transition = machine.transitions[index]
      if firstCertain != nil, arrow.isOrdered || dryRun != nil { break }
      if let test = arrow.condition.test, try !holds(test) { continue }
      enabled += arrow.alternatives

      guard arrow.condition.assumption == nil else { continue }
      if let firstCertain {
        step.overlaps.append((first: firstCertain, second: index))
      } else {
        firstCertain = index
      }
    }

    // Where every enabled arrow is a `maybe`, taking none of them is one more option.
    let mustTakeOne: Bool = firstCertain != nil || isLastChance
    let optionCount: Int = mustTakeOne ? enabled.count : enabled.count + 1
    let chosen: Int = choices.choose(among: optionCount)
    return chosen < enabled.count ? enabled[chosen] : nil
  }

  // MARK: Between regions

  /// In XState, a state is asked only if none of its regions takes the event.
  private func withoutHidden(_ candidates: [Int]) -> [Int] {
    candidates.filter { candidate in
      guard machine.transitions[candidate].semantics != .scxml else { return true }
      let source: Int = machine.transitions[candidate].source
      return !candidates.contains { states.contains(machine.transitions[$0].source, in: source) }
    }
  }

  /// Of two transitions that would leave the same state, the inner one wins, and otherwise the
  /// earlier.
  private mutating func withoutConflicts(_ candidates: [Int]) -> [Int] {
    var kept: [Contender] = []
    for candidate in candidates {
      // A `*` is one arrow however many regions it applies in: each counts as taken, but it acts
      // once.
      if let twin = twin(of: candidate, among: kept) {
        if machine.transitions[twin].targets == machine.transitions[candidate].targets {
          step.route.transitions.append(candidate)
        }
        continue
      }

      let exits = Set(statesLeft(by: candidate))
      let rivals: [Int] = kept.filter { !$0.exits.isDisjoint(with: exits) }.map(\.transition)
      if rivals.allSatisfy({ beats(candidate, $0) }) {
        kept.removeAll { rivals.contains($0.transition) }
        kept.append(Contender(transition: candidate, exits: exits))
      }
    }
    return kept.map(\.transition)
  }

  /// The transition that the same `*` stands for in another region.
  private func twin(of transition: Int, among kept: [Contender]) -> Int? {
    guard let wildcard = machine.transitions[transition].wildcard else { return nil }
    return kept.first { machine.transitions[$0.transition].wildcard == wildcard }?.transition
  }

  private func beats(_ later: Int, _ earlier: Int) -> Bool {
    guard sourceKind(of: later) == .named else { return false }

    let laterSource: Int = machine.transitions[later].source
    let earlierSource: Int = machine.transitions[earlier].source
    return states.contains(laterSource, in: earlierSource)
  }
}
