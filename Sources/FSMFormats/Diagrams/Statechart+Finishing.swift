import FSMModel

extension Statechart {
  /// The machine that the diagram draws.
  func finish() throws(Finding) -> MachineSpec {
    if hasOpenBlock {
      let name: Name = draft.name(of: scope)
      throw Finding(.syntax, "the block of \(name.cited) is never closed", at: name.position)
    }

    try resolveBars()
    dissolveRegions()
    try resolveForks()
    try resolveTerminals()

    let completing: Set<Int> = statesThatComplete()
    for line in lines {
      guard let source = line.source, let target = line.target else { continue }
      if line.label.defers, source == target {
        try addDeferral(line, in: source)
      } else {
        addTransition(line, from: source, to: target, completes: completing.contains(source))
      }
    }
    draft.settleRivals(infersElse: true)
    return try draft.finish()
  }

  // MARK: Regions

  /// A region that holds just one state, and has no `[*]` of its own, is that state.
  private func dissolveRegions() {
    let children = Dictionary(grouping: draft.states.indices) { draft.states[$0].parent }
    let withTerminals = Set(lines.flatMap { [$0.from, $0.to] }.compactMap(\.terminalScope))

    var dissolved: [Int] = []
    for region in regions where !withTerminals.contains(region) {
      let members: [Int] = children[region] ?? []
      guard members.count(where: { !draft.states[$0].kind.isHistory }) <= 1 else { continue }

      for member in members {
        draft.states[member].parent = draft.states[region].parent
      }
      dissolved.append(region)
    }
    if !dissolved.isEmpty { removeRegions(dissolved) }
  }

  /// Removes regions that are empty, and renumbers the states that come after them.
  private func removeRegions(_ removed: [Int]) {
    func renumbered(_ state: Int) -> Int {
      state - removed.count { $0 < state }
    }
    func renumbered(_ end: End) -> End {
      switch end {
      case .state(let state): .state(renumbered(state))
      case .terminal(let scope): .terminal(in: renumbered(scope))
      }
    }

    draft.states = draft.states.indices.filter { !removed.contains($0) }.map { draft.states[$0] }
    for index in draft.states.indices {
      draft.states[index].parent = draft.states[index].parent.map(renumbered)
    }
    for index in lines.indices {
      lines[index].from = renumbered(lines[index].from)
      lines[index].to = renumbered(lines[index].to)
    }
    forks = forks.map(renumbered)
    joins = joins.map(renumbered)
    regions = regions.filter { !removed.contains($0) }.map(renumbered)
  }

  // MARK: Transitions

  /// The parents of final states, and the parallel states that those are regions of.
  private func statesThatComplete() -> Set<Int> {
    var completing: Set<Int> = []
    for state in draft.states.indices where draft.states[state].kind == .final {
      let parent: Int = draft.parent(of: state)
      let ancestors: ArraySlice<Int> = draft.lineage(of: parent).dropFirst()
      completing.insert(parent)
      completing.formUnion(ancestors.prefix { draft.states[$0].kind == .parallel })
    }
    return completing
  }

  private func addDeferral(_ line: Line, in state: Int) throws(Finding) {
    for trigger in line.label.triggers {
      guard case .event(let name) = trigger, line.label.guardText == nil else {
        let message = "only a named event can be deferred, and with no guard"
        throw Finding(.unsupported, message, at: line.position)
      }
      draft.deferrals.append((Name(name, at: line.position), state))
    }
  }

  private func addTransition(_ line: Line, from source: Int, to target: Int, completes: Bool) {
    let label: ArrowLabel = line.label
    if label.isDoubtful, let event = label.triggers.first {
      let message = """
        what follows the slash after \(Spelling.cited(event.label)) is taken as its action; \
        escape the slash if it is part of the name
        """
      draft.warn(message, at: line.position)
    }

    if let remark = label.remark {
      draft.warn(.leftOut("the text \(Spelling.cited(remark)) after a guard", at: line.position))
    }

    // An arrow out of a history is its default.
    if draft.states[source].kind.isHistory {
      if !label.isEmpty || !draft.states[source].initial.isEmpty {
        let message =
          "a history has one plain arrow for its default; labels and earlier arrows are left out"
        draft.warn(message, at: line.position)
      }
      draft.states[source].initial = [target]
      return
    }

    var arrow = Draft.Arrow(
      source: source,
      alternatives: [label.stays ? [] : [target]],
      triggers: label.triggers.map(DraftTrigger.written),
      guardText: label.guardText,
      isElse: label.isElse,
      isOpaque: label.isOpaque,
      actions: label.actions,
      isInternal: label.isInternal,
      position: line.position)

    if draft.states[source].kind == .choice {
      makeBranch(of: &arrow, labelled: label)
    } else if label.triggers.isEmpty {
      supplyTrigger(to: &arrow, target: target, completes: completes)
    }

    // Each trigger has rivals of its own, so each gets an arrow of its own.
    for trigger in arrow.triggers {
      arrow.triggers = [trigger]
      draft.arrows.append(arrow)
    }
  }

  /// The words on a branch of a choice are its condition, with or without brackets.
  private func makeBranch(of arrow: inout Draft.Arrow, labelled label: ArrowLabel) {
    arrow.triggers = [.auto]

    let words: String = label.triggers.filter { $0 != .auto }.map(\.label).joined(separator: ", ")
    let lowercased: String = words.lowercased()
    if lowercased == "else" || lowercased == "otherwise" {
      arrow.isElse = true
    } else if arrow.guardText == nil, !words.isEmpty {
      arrow.guardText = lowercased.hasPrefix("if ") ? String(words.dropFirst("if ".count)) : words
      // "true" is the answer to a question that is not written, and not a guard that always holds.
      arrow.isOpaque = Bool(lowercased) != nil
    }
  }

  /// An arrow with no event is taken on its source's completion, on its guard coming true, or else
  /// on an event that is named after its target.
  private func supplyTrigger(to arrow: inout Draft.Arrow, target: Int, completes: Bool) {
    if completes {
      arrow.triggers = [.completion(of: arrow.source)]
    } else if let condition = arrow.guardText {
      let message = """
        the arrow \(Spelling.cited("[\(condition)]")) has no event, \
        so its condition coming true is taken as the event \(Spelling.cited(condition))
        """
      draft.warn(message, at: arrow.position)
      arrow.triggers = [.event(condition)]
      arrow.guardText = nil
    } else {
      arrow.triggers = [.event(draft.name(of: target).text)]
    }
  }
}
