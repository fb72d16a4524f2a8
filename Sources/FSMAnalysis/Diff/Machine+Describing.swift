import FSMModel

extension Machine {
  /// A state's declaration on one line.
  package func describe(state: Int) -> String {
    let node: StateTree.Node = states[state]
    let parent: Int = node.parent ?? 0

    var notes: [String] = []
    if parent != 0 {
      notes.append("in \(states.spelling(of: parent))")
    }
    if states[parent].initial.contains(state) {
      notes.append("initial")
    }
    notes += node.entry.clauses.map { "entry \($0)" }
    notes += node.exit.clauses.map { "exit \($0)" }
    notes += node.calls.map { "calls \(calls[$0].template)" }
    notes += node.deferred.map { "defer \(Spelling.dottedName($0))" }

    let declaration = "\(node.kind.rawValue) \(states.spelling(of: state))"
    guard !notes.isEmpty else { return declaration }
    return "\(declaration) (\(notes.joined(separator: "; ")))"
  }
}
