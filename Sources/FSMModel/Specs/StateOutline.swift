/// The nesting of a machine's states as written, for spelling a mention so that it is unambiguous
/// elsewhere. States go by their indices in the spec.
package struct StateOutline {
  private var tree: StateTree = .init()
  /// Where each of the spec's states went in the tree.
  private var placed: [Int]
  private let childrenByState: [[Int]]

  package init(_ spec: MachineSpec) {
    placed = Array(repeating: StateTree.root, count: spec.states.count)
    childrenByState = spec.childrenByState()

    // A spec may list its states in any order, but a tree is built in document order.
    var stack: [Int] = [StateTree.root]
    while let state = stack.popLast() {
      let written: StateSpec = spec.states[state]
      let parent: Int? = written.parent.map { placed[$0] }
      placed[state] = tree.append(written.name, kind: written.kind, parent: parent)
      stack += children(of: state).reversed()
    }
  }

  package func children(of state: Int) -> [Int] {
    childrenByState[state]
  }

  /// Its name if that is unique, and its whole path if not.
  package func uniquePath(of state: Int) -> [String] {
    tree.uniquePath(of: placed[state])
  }

  /// Whether the mention means exactly one state, when it is read at the top of the machine.
  package func contains(_ reference: StateReference) -> Bool {
    (try? tree.resolve(reference)) != nil
  }

  /// The same state, mentioned from the block of `scope`. A mention of nothing here stays as it is.
  package func reference(_ original: StateReference, seenFrom scope: Int) -> StateReference {
    guard let state = try? tree.resolve(original, placed: placed) else { return original }

    let block: Int = placed[scope]
    let isInsideBlock: Bool = scope != StateTree.root && tree.contains(state, in: block)
    let path: [String] =
      isInsideBlock ? tree.path(of: state, within: block) : tree.uniquePath(of: state)
    return StateReference(path, at: original.position)
  }
}
