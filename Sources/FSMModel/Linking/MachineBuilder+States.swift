extension MachineBuilder {
  // MARK: Mentions

  func resolve(_ reference: StateReference, in part: MachinePart) throws -> Int {
    try tree.resolve(reference, placed: part.placed)
  }

  /// Resolves states that are entered together, which must lie in different regions.
  func resolve(together references: [StateReference], in part: MachinePart) throws -> [Int] {
    let states: [Int] = try references.map { try resolve($0, in: part) }

    for (index, later) in states.enumerated() {
      for earlier in states[..<index] where !areInDifferentRegions(earlier, later) {
        let message = """
          \(tree[earlier].name.cited) and \(tree[later].name.cited) are not in different \
          parallel regions; for a choice, write 'or'
          """
        throw Finding(.type, message, at: references[index].position)
      }
    }
    return states
  }

  func areInDifferentRegions(_ one: Int, _ other: Int) -> Bool {
    let innermostShared: Int? = tree.lineage(of: one).first { tree.isAtOrInside(other, $0) }
    guard let innermostShared, innermostShared != one, innermostShared != other else {
      return false
    }
    return tree[innermostShared].kind == .parallel
  }

  // MARK: What a state's block says

  func resolveStates(of part: MachinePart) {
    for (state, written) in zip(part.placed, part.spec.states) {
      attempt {
        try addActions(of: written, to: state, in: part)
        try setInitialStates(of: state, from: written, in: part)
      }
    }
  }

  /// The state that runs a machine is also that machine's outermost state, so both have actions for
  /// it. Those of the inner machine are added later, and run last on entry and first on exit.
  private func addActions(of written: StateSpec, to state: Int, in part: MachinePart) throws {
    let entry: [Action] = try resolve(written.entry, with: part.checker)
    let exit: [Action] = try resolve(written.exit, with: part.checker)
    tree.nodes[state].entry += entry
    tree.nodes[state].exit.insert(contentsOf: exit, at: 0)
  }

  private func setInitialStates(
    of state: Int,
    from written: StateSpec,
    in part: MachinePart
  ) throws {
    // The machine that a state runs says where it starts.
    if written.runs != nil, written.initial.isEmpty { return }

    let initial: [Int] =
      if written.kind.isHistory {
        try defaultStates(ofHistory: state, from: written, in: part)
      } else {
        try initialStates(of: state, from: written, in: part)
      }
    tree.nodes[state].initial = initial
  }

  private func initialStates(
    of state: Int,
    from written: StateSpec,
    in part: MachinePart
  ) throws -> [Int] {
    let named: [Int] = try resolve(together: written.initial, inside: state, in: part)
    guard named.isEmpty else {
      if written.kind == .parallel {
        let message = "a parallel state starts all its regions, so it takes no 'initial'"
        throw Finding(.syntax, message, at: written.initial[0].position)
      }
      return named
    }

    // A state starts in its first child by default, but a machine has to say where it starts.
    let children: [Int] = tree[state].children
    if state == part.root, children.count > 1 {
      let line = "initial \(tree.spelling(of: children[0]))"
      let message = "\(part.spec.name.cited) has no initial state; add a line such as '\(line)'"
      throw Finding(.syntax, message, at: part.spec.name.position)
    }
    return written.kind == .plain ? Array(children.prefix(1)) : []
  }

  private func resolve(
    together references: [StateReference],
    inside holder: Int,
    in part: MachinePart
  ) throws -> [Int] {
    let states: [Int] = try resolve(together: references, in: part)

    for (state, reference) in zip(states, references) where !tree.contains(state, in: holder) {
      let message = "\(tree[state].name.cited) is not inside \(tree[holder].name.cited)"
      throw Finding(.type, message, at: reference.position)
    }
    return states
  }

  // MARK: Histories

  /// Where the spec says that a history leads the first time.
  private func defaultStates(
    ofHistory history: Int,
    from written: StateSpec,
    in part: MachinePart
  ) throws -> [Int] {
    let parent: Int = tree[history].parent ?? StateTree.root
    let named: [Int] = try resolve(together: written.initial, inside: parent, in: part)

    let leadsToHistoryBesideIt: Bool = named.contains(where: tree[parent].histories.contains)
    if tree[parent].isLeaf || leadsToHistoryBesideIt {
      let message = "the history \(written.name.cited) needs a state beside it to lead to"
      throw Finding(.type, message, at: written.name.position)
    }
    return named
  }

  /// A history with no default leads where entering its parent does.
  func giveHistoriesDefaults() {
    for state in tree.indices where tree[state].kind.isHistory && tree[state].initial.isEmpty {
      let parent: Int = tree[state].parent ?? StateTree.root
      tree.nodes[state].initial = statesEnteredWithoutHistory(in: tree[parent])
    }
  }

  private func statesEnteredWithoutHistory(in parent: StateTree.Node) -> [Int] {
    if parent.kind == .parallel { return parent.children }

    let initial: [Int] = parent.initial.filter { !parent.histories.contains($0) }
    return initial.isEmpty ? Array(parent.children.prefix(1)) : initial
  }
}
