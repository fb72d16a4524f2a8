/// The nesting of a machine's states as written, for spelling a mention so that it is unambiguous elsewhere.
package struct StateOutline {
  private var tree: StateTree = .init()
  private var placed: [Int]
  private let inside: [Int?: [Int]]

  package init(_ spec: MachineSpec) {
    placed = Array(repeating: 0, count: spec.states.count)
    inside = Dictionary(grouping: spec.states.indices) { spec.states[$0].parent }
    var stack: [Int] = [0]
    while let state = stack.popLast() {
      let written: StateSpec = spec.states[state]
      placed[state] = tree.append(
        written.name, kind: written.kind, parent: written.parent.map { placed[$0] })
      stack += children(of: state).reversed()
    }
  }

  package func children(of state: Int) -> [Int] { inside[state] ?? [] }

  package func uniquePath(of state: Int) -> [String] { tree.uniquePath(of: placed[state]) }

  package func contains(_ reference: StateReference) -> Bool {
    (try? tree.resolve(reference)) != nil
  }

  /// The same state, mentioned from the block of `scope`. A mention of nothing here stays as it is.
  package func reference(_ original: StateReference, seenFrom scope: Int) -> StateReference {
    guard
      let state = original.known.map({ placed[$0] })
        ?? (try? tree.resolve(original, scope: placed[original.scope]))
    else {
      return original
    }
    let isInside: Bool = scope != 0 && tree.contains(state, in: placed[scope])
    return StateReference(
      isInside ? tree.path(of: state, within: placed[scope]) : tree.uniquePath(of: state),
      at: original.position)
  }
}
