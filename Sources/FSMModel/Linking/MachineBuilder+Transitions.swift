extension MachineBuilder {
  /// For each state, the triggers on which it always has a transition of its own.
  private typealias UnguardedTriggers = [Int: [Trigger]]

  /// Expands each arrow into one transition for every source, event and alternative.
  func addTransitions(of part: MachinePart) {
    // `*` leaves out the states that always have a transition of their own, so those are found
    // first.
    let unguarded: UnguardedTriggers = unguardedTriggers(in: part)
    for arrow in part.spec.transitions {
      expand(arrow, in: part, unguarded: unguarded)
    }
  }

  private func expand(_ arrow: TransitionSpec, in part: MachinePart, unguarded: UnguardedTriggers) {
    let allSources: [Int] = attempt { try sources(of: arrow, in: part) } ?? []
    let alternatives: [[Int]] = arrow.alternatives.compactMap { targets in
      attempt { try resolve(together: targets, in: part) }
    }

    for (written, position) in arrow.triggers {
      attempt {
        let trigger: Trigger = try resolve(written, at: position, in: part)
        if part.timers(standingFor: trigger).isEmpty { events.noteUse(of: trigger, at: position) }

        var sources: [Int] = allSources
        if arrow.sources.isWildcard {
          sources.removeAll { alwaysTakes(trigger, in: $0, unguarded: unguarded) }
        }
        try add(arrow, from: sources, to: alternatives, on: trigger, in: part)
      }
    }
  }

  private func add(
    _ arrow: TransitionSpec,
    from sources: [Int],
    to alternatives: [[Int]],
    on trigger: Trigger,
    in part: MachinePart
  ) throws {
    var checker: TypeChecker = part.checker
    if case .event(let name) = trigger {
      checker.arguments = events.parameters(of: name)
    }

    // A mistake in the guard does not hide one in the actions.
    var condition: Condition = arrow.condition
    attempt { condition.test = try arrow.condition.test.map(checker.condition) }
    let actions: [Action] = try resolve(arrow.actions, with: checker)
    let delay: Delay? = try arrow.delay.map { try resolve($0, in: part) }
    let declaredTimers: [Int] = part.timers(standingFor: trigger)

    guard transitions.count + sources.count * alternatives.count <= Limits.elements else {
      throw Finding.machineHasTooMany("transition", at: arrow.position)
    }

    // The twins that a `*` stands for share the index of the first of them.
    let wildcard: Int? = arrow.sources.isWildcard ? transitions.count : nil
    for source in sources {
      let first: Int = transitions.count
      let ownTimer: Int? = delay.map { timer(of: source, after: $0) }
      transitions += alternatives.map { targets in
        Machine.Transition(
          source: source,
          targets: targets,
          trigger: self.trigger(of: declaredTimers, from: source) ?? trigger,
          timers: ownTimer.map { [$0] } ?? declaredTimers,
          condition: condition,
          actions: actions,
          isInternal: arrow.isInternal || source == part.root,
          isOrdered: part.spec.isOrdered,
          semantics: part.spec.semantics,
          alternatives: first..<first + alternatives.count,
          wildcard: wildcard,
          position: arrow.position
        )
      }
    }
  }

  // MARK: Sources

  private func sources(of arrow: TransitionSpec, in part: MachinePart) throws -> [Int] {
    switch arrow.sources {
    case .machine:
      return [part.root]
    case .everyState(let scope):
      let ownStates: [Int] = part.placed.dropFirst().sorted()
      return ownStates.filter { tree.contains($0, in: part.placed[scope]) && isWildcardSource($0) }
    case .states(let references):
      return try references.map { try source($0, in: part) }
    }
  }

  private func source(_ reference: StateReference, in part: MachinePart) throws -> Int {
    let state: Int = try resolve(reference, in: part)

    let kind: StateKind = tree[state].kind
    if kind == .final || kind.isHistory {
      let name: String = tree[state].name.cited
      let message = "\(name) is a \(kind.rawValue) state, which takes no transitions of its own"
      throw Finding(.type, message, at: reference.position)
    }
    return state
  }

  /// `*` stands for a part's innermost states, but not for final states or marks on the diagram.
  private func isWildcardSource(_ state: Int) -> Bool {
    let isInnermost: Bool = tree[state].isLeaf || tree[state].runs != nil
    return isInnermost && tree[state].kind != .final && !tree[state].kind.isPseudo
  }

  private func unguardedTriggers(in part: MachinePart) -> UnguardedTriggers {
    var unguarded: UnguardedTriggers = [:]
    for arrow in part.spec.transitions where arrow.condition.alwaysHolds {
      guard case .states(let references) = arrow.sources else { continue }

      for reference in references {
        // A wrong mention is reported when its arrow is expanded.
        guard let source = try? resolve(reference, in: part) else { continue }
        unguarded[source, default: []] += arrow.triggers.map(\.trigger)
      }
    }
    return unguarded
  }

  /// Whether the state, or one round it, has an unguarded transition for this trigger.
  private func alwaysTakes(
    _ trigger: Trigger,
    in state: Int,
    unguarded: UnguardedTriggers
  ) -> Bool {
    tree.lineage(of: state).contains { level in
      unguarded[level, default: []].contains { $0.covers(trigger) }
    }
  }

  // MARK: Triggers

  /// Respells `done.state.X` as the machine will raise it. Other triggers stay as they are.
  private func resolve(
    _ trigger: Trigger,
    at position: SourcePosition,
    in part: MachinePart
  ) throws -> Trigger {
    guard
      case .event(let name) = trigger,
      name.hasPrefix(StateTree.donePrefix),
      !events.isDeclared(name)
    else { return trigger }

    let stateName = Name(String(name.dropFirst(StateTree.donePrefix.count)), at: position)
    let doneEvent: String = tree.doneEvent(of: try state(named: stateName, in: part))
    events.noteRaised(doneEvent)
    return .event(doneEvent)
  }

  /// The state that has exactly this name in reports, or else the one that it means as a mention.
  private func state(named name: Name, in part: MachinePart) throws -> Int {
    let exact: Int? = tree.matches(dotted: name.text).first { state in
      tree.contains(state, in: part.root) && tree.name(of: state) == name.text
    }
    if let exact { return exact }

    let path: [String] = name.text.split(separator: ".").map(String.init)
    return try resolve(StateReference(path, at: name.position), in: part)
  }
}
