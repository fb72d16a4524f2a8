import FSMModel

extension Statechart {
  /// The states that one arrow out of a fork leads through.
  private struct Branch {
    let start: Int
    let members: [Int]
  }

  /// A bar that several arrows enter is a join, and any other a fork. One that several also leave
  /// is a join that leads to a fork.
  func resolveBars() throws(Finding) {
    for bar in bars.distinct {
      let outgoing: [Int] = lines.indices.filter { lines[$0].source == bar }
      guard lines.count(where: { $0.target == bar }) > 1 else {
        forks.append(bar)
        continue
      }

      joins.append(bar)
      guard outgoing.count > 1 else { continue }

      let name: Name = draft.name(of: bar)
      let fork: Int = try draft.addUniqueState(
        name.text, in: draft.parent(of: bar), at: name.position)
      forks.append(fork)
      for index in outgoing {
        lines[index].from = .state(fork)
      }
      lines.append(Line(from: .state(bar), to: .state(fork), position: name.position))
    }
  }

  /// Gives forks and joins the meaning that the language has for them: parallel regions.
  func resolveForks() throws(Finding) {
    // The joins that nothing has been made to wait at yet.
    var openJoins = Set(joins)

    // An inner fork is usually drawn later, and has to be one state by the time that the outer one
    // is looked at.
    for fork in forks.distinct.reversed() {
      if let join = try resolveFork(fork, endingAt: openJoins) {
        openJoins.remove(join)
      }
    }
    for join in joins.distinct {
      draft.states[join].kind = .choice
      if openJoins.contains(join) { try resolveJoin(join) }
    }
  }

  // MARK: Forks

  /// Returns the join that the fork's completion now leads to, if any.
  private func resolveFork(_ fork: Int, endingAt openJoins: Set<Int>) throws(Finding) -> Int? {
    draft.states[fork].kind = .choice

    let outgoing: [Line] = lines.filter { $0.source == fork }
    let targets: [Int] = outgoing.compactMap(\.target)
    guard targets.count > 1 else { return nil }
    let position: SourcePosition = outgoing[0].position

    if outgoing.contains(where: { !$0.label.isEmpty }) {
      let cited: String = draft.name(of: fork).cited
      draft.warn("the labels on the arrows out of the fork \(cited) are left out", at: position)
    }
    lines.removeAll { $0.source == fork }

    guard areConcurrent(targets) else {
      return try makeRegions(of: fork, startingAt: targets, endingAt: openJoins)
    }
    draft.arrows.append(
      Draft.Arrow(source: fork, alternatives: [targets], triggers: [.auto], position: position))
    return nil
  }

  /// Makes the fork a parallel state with a region for each branch. Returns the join at which the
  /// branches end, if any.
  private func makeRegions(
    of fork: Int, startingAt targets: [Int], endingAt openJoins: Set<Int>
  ) throws(Finding) -> Int? {
    let branches: [Branch] = targets.map { branch(of: fork, from: $0, endingAt: openJoins) }
    let members: [Int] = branches.flatMap(\.members)
    let areApart: Bool = members.distinct.count == members.count && !members.contains(fork)
    guard areApart, branches.allSatisfy({ !$0.members.isEmpty }) else {
      throw refusal(ofFork: fork, "share states or lead back to it; end each one at a join")
    }

    var reached: Set<Int> = []
    for branch in branches {
      reached.formUnion(try makeRegion(of: fork, for: branch, endingAt: openJoins))
    }
    guard reached.count <= 1 else { throw refusal(ofFork: fork, "end at different joins") }
    guard let join = reached.first else { return nil }

    lines.append(
      Line(from: .state(fork), to: .state(join), position: draft.name(of: fork).position))
    return join
  }

  /// Follows the arrows from `start` through the fork's siblings, as far as a join.
  private func branch(of fork: Int, from start: Int, endingAt openJoins: Set<Int>) -> Branch {
    let level: Int? = draft.states[fork].parent
    var members: [Int] = []

    func sibling(holding state: Int) -> Int? {
      draft.lineage(of: state).first { draft.states[$0].parent == level }
    }
    func reach(_ state: Int) {
      guard let member = sibling(holding: state), !openJoins.contains(member) else { return }
      if !members.contains(member) { members.append(member) }
    }

    reach(start)
    var next = 0
    while next < members.count {
      for line in lines where line.source.flatMap(sibling) == members[next] {
        if let target = line.target { reach(target) }
      }
      next += 1
    }
    return Branch(start: start, members: members)
  }

  /// Moves a branch into a region, in which its arrows to a join lead to a final state instead.
  /// Returns those joins.
  private func makeRegion(
    of fork: Int, for branch: Branch, endingAt openJoins: Set<Int>
  ) throws(Finding) -> Set<Int> {
    let position: SourcePosition = draft.name(of: fork).position
    let region: Int = try addRegion(to: fork, at: position)
    draft.states[region].initial = [branch.start]
    for member in branch.members {
      draft.states[member].parent = region
    }

    let own: [Int] = lines.indices.filter { index in
      guard let source = lines[index].source else { return false }
      return draft.contains(source, in: region)
    }
    for index in own where lines[index].to == .terminal(in: draft.parent(of: fork)) {
      lines[index].to = .terminal(in: region)
    }

    let joining: [Int] = own.filter { lines[$0].target.map(openJoins.contains) ?? false }
    let reached = Set(joining.compactMap { lines[$0].target })
    guard !reached.isEmpty else { return [] }

    let name = "\(draft.name(of: branch.start).text) done"
    let end: Int = try draft.addUniqueState(name, kind: .final, in: region, at: position)
    for index in joining {
      lines[index].to = .state(end)
    }
    return reached
  }

  private func refusal(ofFork fork: Int, _ cause: String) -> Finding {
    let name: Name = draft.name(of: fork)
    let message = "the branches of the fork \(name.cited) \(cause)"
    return Finding(.unsupported, message, at: name.position)
  }

  // MARK: Joins

  /// Makes the arrows from regions into a join one transition, which waits for all their sources.
  private func resolveJoin(_ join: Int) throws(Finding) {
    let incoming: [Line] = lines.filter { $0.target == join }
    guard incoming.count > 1 else { return }
    let sources: [Int] = incoming.compactMap(\.source)
    let position: SourcePosition = incoming[0].position

    guard areConcurrent(sources) else {
      let message = """
        the arrows into the join \(draft.name(of: join).cited) \
        do not come from parallel regions, so it does not wait
        """
      draft.warn(message, at: position)
      return
    }
    guard incoming.allSatisfy(\.label.isEmpty) else {
      let message = "an arrow from a region into a join cannot have a label"
      throw Finding(.unsupported, message, at: position)
    }
    lines.removeAll { $0.target == join }

    let others: [String] = sources.dropFirst().map { source in
      "in(\(Spelling.quoted(draft.name(of: source).text)))"
    }
    let arrow = Draft.Arrow(
      source: sources[0], alternatives: [[join]], triggers: [.auto],
      guardText: others.joined(separator: " && "), position: position)
    draft.arrows.append(arrow)
  }

  /// Whether each state is in a different region of a parallel state from the next.
  private func areConcurrent(_ states: [Int]) -> Bool {
    zip(states, states.dropFirst()).allSatisfy { first, second in
      let lineage: [Int] = draft.lineage(of: second)
      guard let common = draft.lineage(of: first).first(where: lineage.contains) else {
        return false
      }
      return draft.states[common].kind == .parallel && common != first && common != second
    }
  }
}
