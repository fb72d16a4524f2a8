import FSMModel

extension Statechart {
  /// Gives forks and joins the meaning that the language has for them: parallel regions.
  func resolveForks() throws(Finding) {
    var isWaitedOn: Set<Int> = []
    // An inner fork is usually drawn later, and has to be one state by the time that the outer one is looked at.
    for fork in forks.distinct.reversed() {
      let outgoing: [Line] = lines.filter { $0.from == .state(fork) }
      let targets: [Int] = outgoing.compactMap(\.target)
      draft.states[fork].kind = .choice
      guard targets.count > 1 else { continue }
      if outgoing.contains(where: { !$0.label.isEmpty }) {
        draft.warn(
          "the labels on the arrows out of the fork \(draft.states[fork].name.cited) are left out",
          at: outgoing[0].position)
      }
      lines.removeAll { $0.from == .state(fork) }
      if areConcurrent(targets) {
        add(
          Line(
            from: .state(fork), to: .state(targets[0]), label: ArrowLabel(),
            position: outgoing[0].position),
          from: fork, to: targets)
      } else {
        isWaitedOn.formUnion(try makeRegions(of: fork, startingAt: targets, passing: isWaitedOn))
      }
    }
    for join in joins.distinct {
      draft.states[join].kind = .choice
      let incoming: [Line] = lines.filter { $0.to == .state(join) }
      guard !isWaitedOn.contains(join), incoming.count > 1 else { continue }
      let sources: [Int] = incoming.compactMap(\.source)
      guard areConcurrent(sources) else {
        draft.warn(
          "the arrows into the join \(draft.states[join].name.cited) do not come from parallel regions, so it does not wait",
          at: incoming[0].position)
        continue
      }
      guard incoming.allSatisfy(\.label.isEmpty) else {
        throw Finding(
          .unsupported, "an arrow from a region into a join cannot have a label",
          at: incoming[0].position)
      }
      lines.removeAll { $0.to == .state(join) }
      let others: String = sources.dropFirst().map {
        "in(\(Spelling.quoted(draft.states[$0].name.text)))"
      }.joined(
        separator: " && ")
      draft.arrows.append(
        Draft.Arrow(
          source: sources[0], targets: [[join]], triggers: [.auto], test: others,
          position: incoming[0].position))
    }
  }

  private func areConcurrent(_ states: [Int]) -> Bool {
    zip(states, states.dropFirst()).allSatisfy { first, second in
      let lineage: [Int] = draft.lineage(of: second)
      return draft.lineage(of: first).first(where: lineage.contains).map {
        draft.states[$0].kind == .parallel && $0 != first && $0 != second
      } ?? false
    }
  }

  /// Makes the fork a parallel state with a region for each branch. Returns the joins at which the branches end.
  private func makeRegions(of fork: Int, startingAt targets: [Int], passing inner: Set<Int>)
    throws(Finding) -> [Int]
  {
    let (level, position): (Int?, SourcePosition) = (
      draft.states[fork].parent, draft.states[fork].name.position
    )
    func sibling(_ state: Int) -> Int? {
      draft.lineage(of: state).first { draft.states[$0].parent == level }
    }
    let isStop: (Int) -> Bool = { self.joins.contains($0) && !inner.contains($0) }
    let branches: [[Int]] = targets.map { start in
      var (members, next): ([Int], Int) = (
        [sibling(start)].compactMap { $0 }.filter { !isStop($0) }, 0
      )
      while next < members.count {
        let onward: [Int] = lines.filter { $0.source.flatMap(sibling) == members[next] }.compactMap
        {
          $0.target.flatMap(sibling)
        }
        (members, next) = ((members + onward.filter { !isStop($0) }).distinct, next + 1)
      }
      return members
    }
    let all: [Int] = branches.flatMap { $0 }
    guard all.distinct.count == all.count, !all.contains(fork), !branches.contains([]) else {
      throw Finding(
        .unsupported,
        "the branches of the fork \(draft.states[fork].name.cited) share states or lead back to it; end each one at a join",
        at: position)
    }
    var reached: [Int] = []
    for (start, members) in zip(targets, branches) {
      let region: Int = try addRegion(to: fork, at: position)
      for member in members { draft.states[member].parent = region }
      draft.states[region].initial = [start]
      var end: Int?
      for index in lines.indices {
        guard let source = lines[index].source, draft.lineage(of: source).contains(region) else {
          continue
        }
        if lines[index].to == .terminal(level ?? 0) { lines[index].to = .terminal(region) }
        guard let join = lines[index].target, isStop(join) else { continue }
        reached.append(join)
        if end == nil {
          end = try draft.addHelper(
            "\(draft.states[start].name.text) done", kind: .final, in: region, at: position)
        }
        lines[index].to = .state(end ?? 0)
      }
    }
    guard reached.distinct.count <= 1 else {
      throw Finding(
        .unsupported,
        "the branches of the fork \(draft.states[fork].name.cited) end at different joins",
        at: position)
    }
    lines += reached.prefix(1).map {
      Line(from: .state(fork), to: .state($0), label: ArrowLabel(), position: position)
    }
    return reached
  }
}

extension Statechart.Line {
  fileprivate var source: Int? { if case .state(let state) = from { state } else { nil } }
  fileprivate var target: Int? { if case .state(let state) = to { state } else { nil } }
}
