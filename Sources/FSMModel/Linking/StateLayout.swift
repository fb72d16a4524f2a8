/// Lays out a machine's states in one tree, with those of the machines that it runs.
struct StateLayout {
  /// A part whose states are being placed.
  private struct OpenPart {
    /// Its place in `parts`.
    let index: Int
    let spec: MachineSpec
    let childrenByState: [[Int]]
    /// The names of the machines from the outermost one down to this one.
    let running: [String]
  }

  private(set) var tree: StateTree = .init()
  /// The machine itself comes first.
  private(set) var parts: [MachinePart] = []
  private let linker: Linker

  /// Reports states that share a name, and throws on whatever makes the rest impossible to place.
  init(of spec: MachineSpec, linker: Linker) throws {
    self.linker = linker
    let root: Int = tree.append(spec.name, kind: .plain, parent: nil)
    try placeMachine(spec, at: root, runBy: [], depth: 0)
  }

  private mutating func placeMachine(
    _ spec: MachineSpec,
    at root: Int,
    runBy callers: [String],
    depth: Int
  ) throws {
    guard spec.states.count > 1 else {
      throw Finding(.syntax, "\(spec.name.cited) has no states", at: spec.name.position)
    }
    guard parts.count < Limits.runs else {
      let limit: String = Spelling.count(Limits.runs, "machine")
      let message = "this runs more than \(limit), with all that they run"
      throw Finding(.tooLarge, message, at: tree[StateTree.root].name.position)
    }

    let part = OpenPart(
      index: parts.count,
      spec: spec,
      childrenByState: spec.childrenByState(),
      running: callers + [spec.name.text]
    )
    parts.append(MachinePart(spec: spec, placed: Array(repeating: root, count: spec.states.count)))
    try placeChildren(of: StateTree.root, in: part, depth: depth)
  }

  /// Places everything inside the state that has the index `parent` in its spec.
  private mutating func placeChildren(of parent: Int, in part: OpenPart, depth: Int) throws {
    let children: [Int] = part.childrenByState[parent]
    linker.diagnostics.requireDistinct(children.map { part.spec.states[$0].name }, "state")

    for child in children {
      let state: Int = try placeState(child, inside: parent, in: part, depth: depth)
      try placeChildren(of: child, in: part, depth: depth + 1)

      if let name = part.spec.states[child].runs {
        tree.nodes[state].runs = name.text
        let inner: MachineSpec = try machine(named: name, runBy: part.running)
        try placeMachine(inner, at: state, runBy: part.running, depth: depth + 1)
      }
    }
  }

  /// Adds one state to the tree, and returns its index there.
  private mutating func placeState(
    _ index: Int,
    inside parent: Int,
    in part: OpenPart,
    depth: Int
  ) throws -> Int {
    let written: StateSpec = part.spec.states[index]
    guard depth < Limits.nesting else { throw Finding.tooDeep(at: written.name.position) }
    guard tree.count <= Limits.elements else {
      throw Finding.machineHasTooMany("state", at: part.spec.name.position)
    }

    let mayHoldStates: Bool = written.kind.mayHoldStates && written.runs == nil
    guard mayHoldStates || part.childrenByState[index].isEmpty else {
      let message = "\(written.name.cited) cannot have states of its own inside it"
      throw Finding(.syntax, message, at: written.name.position)
    }

    let placedParent: Int = parts[part.index].placed[parent]
    let state: Int = tree.append(written.name, kind: written.kind, parent: placedParent)
    parts[part.index].placed[index] = state
    return state
  }

  /// The machine that a `runs` names, if it can be run there.
  private func machine(named name: Name, runBy callers: [String]) throws -> MachineSpec {
    guard let spec = linker.machineSpecs[name.text] else {
      throw Finding.unknown("machine", name, among: linker.machineSpecs.keys)
    }

    if let start = callers.firstIndex(of: name.text) {
      let circle: String = (callers[start...] + [name.text]).joined(separator: " runs ")
      throw Finding(.type, "\(name.cited) would run itself: \(circle)", at: name.position)
    }

    guard spec.origin != .implementation else {
      let message = "\(name.cited) comes from the implementation, so no other machine can run it"
      throw Finding(.unsupported, message, at: name.position)
    }
    return spec
  }
}

extension Finding {
  /// The finding for a machine with more states or transitions than `Limits.elements`.
  static func machineHasTooMany(_ noun: String, at position: SourcePosition) -> Finding {
    let limit: String = Spelling.count(Limits.elements, noun)
    return Finding(.tooLarge, "this machine has more than \(limit)", at: position)
  }
}
