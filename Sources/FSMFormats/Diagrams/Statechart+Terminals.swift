import FSMModel

extension Statechart {
  /// Turns each `[*]` into an initial or a final state.
  func resolveTerminals() throws(Finding) {
    try resolveEnds()

    var startsByScope: [Int: [Int]] = [:]
    for (index, line) in lines.enumerated() {
      guard let scope = line.from.terminalScope else { continue }
      startsByScope[scope, default: []].append(index)
    }
    for (scope, starts) in startsByScope.inKeyOrder {
      try resolveStarts(starts, of: scope)
    }
  }

  // MARK: Arrows to [*]

  /// An arrow to `[*]` with no label makes a plain leaf final. Any other leads to a final state
  /// that is added for it.
  private func resolveEnds() throws(Finding) {
    let leadingOn: Set<Int> = statesWithWaysOn()
    let parents = Set(draft.states.compactMap(\.parent))
    var endsByScope: [Int: Int] = [:]

    func canBeFinal(_ state: Int) -> Bool {
      !parents.contains(state) && [.plain, .final].contains(draft.states[state].kind)
    }
    func end(of scope: Int, at position: SourcePosition) throws(Finding) -> Int {
      if let end = endsByScope[scope] { return end }
      let end: Int = try draft.addUniqueState("end", kind: .final, in: scope, at: position)
      endsByScope[scope] = end
      return end
    }

    for (index, line) in lines.enumerated() {
      guard let scope = line.to.terminalScope else { continue }

      guard let source = line.source, line.label.isEmpty, canBeFinal(source) else {
        lines[index].to = .state(try end(of: scope, at: line.position))
        continue
      }

      if leadingOn.contains(source) {
        let message = """
          \(draft.name(of: source).cited) has other ways on, \
          and its arrow to [*] has no event, so that arrow is left out
          """
        draft.warn(message, at: line.position)
      } else {
        draft.states[source].kind = .final
      }
    }
  }

  /// The states with an arrow that does more than mark them as final.
  private func statesWithWaysOn() -> Set<Int> {
    var states: Set<Int> = []
    for line in lines {
      guard let source = line.source else { continue }
      let marksFinal: Bool = line.label.isEmpty && line.to.terminalScope == draft.parent(of: source)
      if !marksFinal { states.insert(source) }
    }
    return states
  }

  // MARK: Arrows from [*]

  /// `starts` are the indices of the lines from the `[*]` in `scope`.
  private func resolveStarts(_ starts: [Int], of scope: Int) throws(Finding) {
    let targets: [Int] = starts.compactMap { lines[$0].target }
    guard let target = targets.first else { return }
    let first: Line = lines[starts[0]]

    guard draft.contains(target, in: scope) else {
      let message = """
        \(draft.name(of: target).cited) is not inside \(draft.name(of: scope).cited), \
        as an id means one state in the whole diagram, so this initial arrow is left out
        """
      draft.warn(message, at: first.position)
      return
    }

    dropEvents(from: starts)
    guard draft.states[scope].kind != .parallel else { return }

    let isUnconditional: Bool = targets.distinct.count == 1 && first.label.guardText == nil
    if isUnconditional, first.label.actions.isEmpty || scope == Draft.root {
      draft.states[scope].initial = [target]
      addActionsToMachineStart(of: first)
      return
    }

    if targets.count > 1, starts.allSatisfy({ lines[$0].label.guardText == nil }) {
      let message = """
        \(draft.name(of: scope).cited) has several initial arrows, so it may start at any of them
        """
      draft.warn(message, at: first.position)
    }
    let choice: Int = try draft.addStartChoice(to: scope, at: first.position)
    for index in starts {
      lines[index].from = .state(choice)
    }
  }

  private func dropEvents(from starts: [Int]) {
    for index in starts {
      guard let event = lines[index].label.triggers.first else { continue }
      let message = """
        the label \(Spelling.cited(event.label)) of an initial arrow \
        is taken to describe the start, and is not an event
        """
      draft.warn(message, at: lines[index].position)
      lines[index].label.triggers = []
    }
  }

  /// On the machine's own initial arrow, an assignment gives a variable its first value.
  private func addActionsToMachineStart(of line: Line) {
    for action in line.label.actions {
      if case .script(let text) = action, text.contains("="), !text.hasPrefix("emit ") {
        draft.setup.append(LocatedText(text, at: line.position))
      } else {
        draft.states[Draft.root].entry.append(action)
      }
    }
  }
}
