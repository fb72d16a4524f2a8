import FSMModel

extension Statechart {
  /// The machine that the diagram draws.
  func finish() throws -> MachineSpec {
    if scopes.count > 1 {
      throw Finding(
        .syntax, "the block of \(draft.states[scope].name.cited) is never closed",
        at: draft.states[scope].name.position
      )
    }
    dissolveRegions()
    try resolveForks()
    try resolveEnds()
    let finishing: Set<Int> = Set(
      draft.states.indices.filter { draft.states[$0].kind == .final }.flatMap { state in
        let parent: Int = draft.states[state].parent ?? 0
        return [parent]
          + draft.lineage(of: parent).dropFirst().prefix { draft.states[$0].kind == .parallel }
      })
    for line in lines {
      guard case .state(let source) = line.from, case .state(let target) = line.to else { continue }
      add(line, from: source, to: [target], completes: finishing.contains(source))
    }
    draft.settleRivals()
    return try draft.finish()
  }

  /// A region that holds just one state, and has no arrows of its own, is that state.
  private func dissolveRegions() {
    var gone: [Int] = []
    let children: [Int?: [Int]] = Dictionary(grouping: draft.states.indices) {
      draft.states[$0].parent
    }
    let marked: Set<Int> = Set(
      lines.flatMap { [$0.from, $0.to] }.compactMap {
        if case .terminal(let scope) = $0 { scope } else { nil }
      })
    for region in regions
    where (children[region] ?? []).count(where: { !draft.states[$0].kind.isHistory }) <= 1
      && !marked.contains(region)
    {
      for member in children[region] ?? [] {
        draft.states[member].parent = draft.states[region].parent
      }
      gone.append(region)
    }
    guard !gone.isEmpty else { return }
    func moved(_ state: Int) -> Int { state - gone.count { $0 < state } }
    func moved(_ end: End) -> End {
      switch end {
      case .state(let state): .state(moved(state))
      case .terminal(let scope): .terminal(moved(scope))
      }
    }
    draft.states = draft.states.indices.filter { !gone.contains($0) }.map { draft.states[$0] }
    for index in draft.states.indices {
      draft.states[index].parent = draft.states[index].parent.map(moved)
    }
    for index in lines.indices {
      (lines[index].from, lines[index].to) = (moved(lines[index].from), moved(lines[index].to))
    }
    (forks, joins, regions) = (
      forks.map(moved), joins.map(moved), regions.filter { !gone.contains($0) }.map(moved)
    )
  }

  /// Turns each `[*]` into an initial or a final state.
  private func resolveEnds() throws(Finding) {
    let sources: Set<Int> = Set(
      lines.compactMap { line in
        if case .state(let state) = line.from,
          line.to != .terminal(draft.states[state].parent ?? 0) || !line.label.isEmpty
        {
          state
        } else {
          nil
        }
      })
    let parents: Set<Int> = Set(draft.states.compactMap(\.parent))
    var (ends, starts): ([Int: Int], [Int: [Int]]) = ([:], [:])
    for (index, line) in lines.enumerated() {
      if case .terminal(let scope) = line.from { starts[scope, default: []].append(index) }
      guard case .terminal(let scope) = line.to else { continue }
      if case .state(let state) = line.from, line.label.isEmpty, !parents.contains(state),
        [.plain, .final].contains(draft.states[state].kind)
      {
        if sources.contains(state) {
          draft.warn(
            "\(draft.states[state].name.cited) has other ways on, and its arrow to [*] has no event, so that arrow is left out",
            at: line.position)
        } else {
          draft.states[state].kind = .final
        }
        continue
      }
      if ends[scope] == nil {
        ends[scope] = try draft.addHelper("end", kind: .final, in: scope, at: line.position)
      }
      lines[index].to = .state(ends[scope] ?? 0)
    }
    for (scope, indices) in starts.inKeyOrder { try resolveStart(of: scope, indices) }
  }

  private func resolveStart(of written: Int, _ indices: [Int]) throws(Finding) {
    let targets: [Int] = indices.compactMap {
      if case .state(let state) = lines[$0].to { state } else { nil }
    }
    guard let first = targets.first else { return }
    let scope: Int =
      draft.lineage(of: first).dropFirst().contains(written)
      ? written : draft.states[first].parent ?? 0
    let (label, position): (ArrowLabel, SourcePosition) = (
      lines[indices[0]].label, lines[indices[0]].position
    )
    guard scope == written else {
      return draft.warn(
        "\(draft.states[first].name.cited) is not inside \(draft.states[written].name.cited), as an id means one state in the whole diagram, so this initial arrow is left out",
        at: position)
    }
    for index in indices where !lines[index].label.triggers.isEmpty {
      draft.warn(
        "the label \(Spelling.cited(lines[index].label.triggers[0].label)) of an initial arrow is taken to describe the start, and is not an event",
        at: lines[index].position)
      lines[index].label.triggers = []
    }
    guard draft.states[scope].kind != .parallel else { return }
    if targets.distinct.count == 1, label.test == nil, label.deeds.isEmpty || scope == 0 {
      draft.states[scope].initial = [first]
      for deed in label.deeds {
        if case .script(let text) = deed, text.contains("="), !text.hasPrefix("emit ") {
          draft.setup.append((text, position))
        } else {
          draft.states[0].entry.append(deed)
        }
      }
      return
    }
    if targets.count > 1, indices.allSatisfy({ lines[$0].label.test == nil }) {
      draft.warn(
        "\(draft.states[scope].name.cited) has several initial arrows, so it may start at any of them",
        at: position)
    }
    let choice: Int = try draft.addHelper("start", kind: .choice, in: scope, at: position)
    draft.states[scope].initial = [choice]
    for index in indices { lines[index].from = .state(choice) }
  }

  func add(_ line: Line, from source: Int, to targets: [Int], completes: Bool = false) {
    let label: ArrowLabel = line.label
    if label.isDoubtful, let event = label.triggers.first {
      draft.warn(
        "what follows the slash after \(Spelling.cited(event.label)) is taken as its action; escape the slash if it is part of the name",
        at: line.position)
    }
    guard !draft.states[source].kind.isHistory else {
      draft.states[source].initial = targets
      return
    }
    var arrow = Draft.Arrow(
      source: source, targets: [label.stays ? [] : targets], triggers: label.triggers,
      test: label.test,
      isElse: label.isElse, isOpaque: label.isOpaque,
      deeds: label.deeds, isInternal: label.isInternal, position: line.position)
    if draft.states[source].kind == .choice {
      // The words on a branch are its condition, with or without brackets.
      let words: String = label.triggers.filter { $0 != .auto }.map(\.label).joined(separator: ", ")
      arrow.triggers = [.auto]
      if ["else", "otherwise"].contains(words.lowercased()) {
        arrow.isElse = true
      } else if arrow.test == nil, !words.isEmpty {
        (arrow.test, arrow.isOpaque) = (
          words.lowercased().hasPrefix("if ") ? String(words.dropFirst(3)) : words,
          Bool(words.lowercased()) != nil
        )
      }
    } else if label.triggers.isEmpty, completes {
      arrow.triggers = [draft.completion(of: source)]
    } else if label.triggers.isEmpty, let test = label.test {
      draft.warn(
        "the arrow \(Spelling.cited("[\(test)]")) has no event, so its condition coming true is taken as the event \(Spelling.cited(test))",
        at: line.position)
      (arrow.triggers, arrow.test) = ([.event(test)], nil)
    } else if label.triggers.isEmpty {
      arrow.triggers = [.event(draft.states[targets[0]].name.text)]
    }
    draft.arrows += arrow.triggers.map { trigger in
      var single: Draft.Arrow = arrow
      single.triggers = [trigger]
      return single
    }
  }
}
