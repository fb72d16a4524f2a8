/// A machine's states in document order: each comes straight before those inside it.
///
/// A state goes by its index. The states inside one have the indices between its own and its `end`.
package struct StateTree: Sendable {
  package struct Node: Sendable {
    package let name: Name
    package let kind: StateKind
    /// Only the machine itself has none.
    package let parent: Int?
    /// The states directly inside it, without its histories.
    package internal(set) var children: [Int] = []
    package internal(set) var histories: [Int] = []
    /// Where entering it leads; for a history, where it leads the first time.
    package internal(set) var initial: [Int] = []
    package internal(set) var entry: [Action] = []
    package internal(set) var exit: [Action] = []
    /// The events that it keeps for later.
    package internal(set) var deferred: [String] = []
    /// Its timers and calls, by their indices in the machine.
    package internal(set) var timers: [Int] = []
    package internal(set) var calls: [Int] = []
    /// The machine that it runs, whose states are inside it.
    package internal(set) var runs: String?
    /// One past the last state inside it.
    package internal(set) var end: Int = 0

    package var isLeaf: Bool { children.isEmpty }
  }

  /// The machine itself, as the outermost state.
  package static var root: Int { 0 }

  /// How the name of every `doneEvent` starts.
  package static let donePrefix: String = "done.state."

  var nodes: [Node] = []
  /// The states of each name, without the machine itself.
  private(set) var statesByName: [String: [Int]] = [:]

  /// Adds a state as the last one inside `parent`, and returns it. No state outside `parent` may
  /// have been added since `parent` was.
  mutating func append(_ name: Name, kind: StateKind, parent: Int?) -> Int {
    let state: Int = nodes.count
    nodes.append(Node(name: name, kind: kind, parent: parent, end: state + 1))
    guard let parent else { return state }

    statesByName[name.text, default: []].append(state)
    if kind.isHistory {
      nodes[parent].histories.append(state)
    } else {
      nodes[parent].children.append(state)
    }
    for ancestor in ancestors(of: state) {
      nodes[ancestor].end = state + 1
    }
    return state
  }

  // MARK: Nesting

  /// The states that coverage counts.
  package var proper: [Int] {
    indices.dropFirst().filter { !nodes[$0].kind.isPseudo }
  }

  /// Whether no state has another inside it.
  package var isFlat: Bool {
    nodes.dropFirst().allSatisfy { $0.parent == Self.root }
  }

  /// Whether `state` is somewhere inside `ancestor`.
  package func contains(_ state: Int, in ancestor: Int) -> Bool {
    state > ancestor && state < nodes[ancestor].end
  }

  /// Whether `state` is `other`, or somewhere inside it.
  package func isAtOrInside(_ state: Int, _ other: Int) -> Bool {
    state == other || contains(state, in: other)
  }

  /// From the parent outward.
  package func ancestors(of state: Int) -> [Int] {
    Array(lineage(of: state).dropFirst())
  }

  /// The state itself, then its ancestors from the parent outward.
  package func lineage(of state: Int) -> some Sequence<Int> {
    sequence(first: state) { nodes[$0].parent }
  }

  // MARK: Names

  /// The names from just inside `scope` down to the state.
  package func path(of state: Int, within scope: Int = root) -> [String] {
    let outward: [Int] = lineage(of: state).prefix { $0 != scope }
    return outward.reversed().map { nodes[$0].name.text }
  }

  /// Its name if that is unique, and its whole path if not.
  package func uniquePath(of state: Int) -> [String] {
    let name: String = nodes[state].name.text
    let isShared: Bool = statesByName[name, default: []].count > 1
    return isShared ? path(of: state) : [name]
  }

  /// The name that adapters and reports use.
  package func name(of state: Int) -> String {
    uniquePath(of: state).joined(separator: ".")
  }

  /// The name as a spec writes it.
  package func spelling(of state: Int) -> String {
    Spelling.path(uniquePath(of: state))
  }

  /// The event that is raised when a state's work is over.
  package func doneEvent(of state: Int) -> String {
    Self.donePrefix + name(of: state)
  }
}

extension StateTree: RandomAccessCollection {
  package var startIndex: Int { 0 }
  package var endIndex: Int { nodes.count }

  package subscript(state: Int) -> Node {
    // Stepping reads nodes all the time, and `get` would copy each one.
    _read { yield nodes[state] }
  }
}
