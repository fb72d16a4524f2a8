extension MachineBuilder {
  /// Expands each arrow into one transition for every source, event and alternative.
  mutating func addTransitions(of part: Part) {
    // `*` leaves out the states that always have a transition of their own, so those are found first.
    var certain: [Int: [Trigger]] = [:]
    for arrow in part.spec.transitions where arrow.condition.alwaysHolds {
      guard case .states(let sources) = arrow.sources else { continue }
      for source in sources.compactMap({ try? resolve($0, in: part) }) {
        certain[source, default: []] += arrow.triggers.map(\.trigger)
      }
    }
    for arrow in part.spec.transitions {
      var sources: [Int] = []
      var alternatives: [[Int]] = []
      attempt { sources = try $0.sources(of: arrow, in: part) }
      for targets in arrow.alternatives {
        attempt { alternatives.append(try $0.resolve(together: targets, in: part)) }
      }
      for (written, position) in arrow.triggers {
        attempt { builder in
          let trigger: Trigger = try builder.register(written, at: position, in: part)
          var free: [Int] = sources
          if case .everyState = arrow.sources {
            free.removeAll { source in
              ([source] + builder.tree.ancestors(of: source)).contains {
                certain[$0]?.contains { $0.covers(trigger) } == true
              }
            }
          }
          try builder.add(arrow, from: free, to: alternatives, on: trigger, in: part)
        }
      }
    }
  }

  private func sources(of arrow: TransitionSpec, in part: Part) throws -> [Int] {
    switch arrow.sources {
    case .machine: return [part.root]
    case .everyState(let scope):
      return part.placed.dropFirst().sorted().filter {
        tree.contains($0, in: part.placed[scope]) && (tree[$0].isLeaf || tree[$0].runs != nil)
          && tree[$0].kind != .final && !tree[$0].kind.isPseudo
      }
    case .states(let references):
      return try references.map { reference in
        let state: Int = try resolve(reference, in: part)
        guard tree[state].kind != .final, !tree[state].kind.isHistory else {
          let kind: String = tree[state].kind.rawValue
          throw Finding(
            .type,
            "\(tree[state].name.cited) is a \(kind) state, which takes no transitions of its own",
            at: reference.position)
        }
        return state
      }
    }
  }

  /// Notes the event that a trigger names. `done.state.X` is respelt as the machine will raise it.
  private mutating func register(_ trigger: Trigger, at position: SourcePosition, in part: Part)
    throws -> Trigger
  {
    guard case .event(let name) = trigger, name.hasPrefix(StateTree.donePrefix),
      !events.isDeclared(name)
    else {
      events.use(trigger, at: position)
      return trigger
    }
    let rest = String(name.dropFirst(StateTree.donePrefix.count))
    let path: [String] = rest.split(separator: ".").map(String.init)
    let state: Int =
      try tree.matches(dotted: rest).first {
        tree.contains($0, in: part.root) && tree.name(of: $0) == rest
      }
      ?? tree.resolve(StateReference(path, at: position), scope: part.root, root: part.root)
    let done: Trigger = .event(tree.doneEvent(of: state))
    events.raised.insert(done.label)
    events.use(done, at: position)
    return done
  }

  private mutating func add(
    _ arrow: TransitionSpec, from sources: [Int], to alternatives: [[Int]], on trigger: Trigger,
    in part: Part
  ) throws {
    var checker: TypeChecker = part.checker
    if case .event(let name) = trigger { checker.arguments = events.parameters(of: name) }

    var condition: Condition = arrow.condition
    attempt { _ in condition.test = try arrow.condition.test.map(checker.condition) }
    let actions: [Action] = try resolve(arrow.actions, checker)
    guard transitions.count + sources.count * alternatives.count <= Limits.elements else {
      throw tooMany("transition", at: arrow.position)
    }
    let wildcard: Int? = if case .everyState = arrow.sources { transitions.count } else { nil }
    for source in sources {
      let siblings: Range<Int> = transitions.count..<transitions.count + alternatives.count
      transitions += alternatives.map {
        Machine.Transition(
          source: source, targets: $0, trigger: trigger, condition: condition, actions: actions,
          isInternal: arrow.isInternal || source == part.root, isOrdered: part.spec.isOrdered,
          alternatives: siblings,
          wildcard: wildcard, position: arrow.position)
      }
    }
  }
}

extension Trigger {
  /// Whether everything that sets `other` off sets this off too.
  fileprivate func covers(_ other: Trigger) -> Bool {
    if case .event(let name) = other { matches(name) } else { self == other }
  }
}
