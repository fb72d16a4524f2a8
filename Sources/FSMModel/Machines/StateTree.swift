/// A machine's states in document order: each comes straight before those inside it, and 0 is the machine.
package struct StateTree: Sendable, RandomAccessCollection {
  package struct Node: Sendable {
    package let name: Name
    package let kind: StateKind
    package let parent: Int?
    /// The states directly inside it, without its histories.
    package internal(set) var children: [Int] = []
    package internal(set) var histories: [Int] = []
    package internal(set) var initial: [Int] = []
    package internal(set) var entry: [Action] = []
    package internal(set) var exit: [Action] = []
    /// The machine that it runs, whose states are inside it.
    package internal(set) var runs: String?
    /// One past the last state inside it.
    package internal(set) var end: Int = 0

    package var isLeaf: Bool { children.isEmpty }
  }

  var nodes: [Node] = []
  private var byName: [String: [Int]] = [:]

  package var startIndex: Int { 0 }
  package var endIndex: Int { nodes.count }
  package subscript(state: Int) -> Node { _read { yield nodes[state] } }

  /// The states that coverage counts.
  package var proper: [Int] { indices.dropFirst().filter { !nodes[$0].kind.isPseudo } }
  package var isFlat: Bool { nodes.allSatisfy { ($0.parent ?? 0) == 0 } }

  /// Adds a state as the last one inside `parent`, which must not be closed yet.
  mutating func append(_ name: Name, kind: StateKind, parent: Int?) -> Int {
    let state: Int = nodes.count
    nodes.append(Node(name: name, kind: kind, parent: parent, end: state + 1))
    guard let parent else { return state }
    byName[name.text, default: []].append(state)
    if kind.isHistory {
      nodes[parent].histories.append(state)
    } else {
      nodes[parent].children.append(state)
    }
    for ancestor in ancestors(of: state) { nodes[ancestor].end = state + 1 }
    return state
  }

  /// Whether `state` is somewhere inside `ancestor`.
  package func contains(_ state: Int, in ancestor: Int) -> Bool {
    state > ancestor && state < nodes[ancestor].end
  }

  /// From the parent outward.
  package func ancestors(of state: Int) -> [Int] {
    Array(sequence(first: state) { nodes[$0].parent }.dropFirst())
  }

  /// The names from just inside `scope` down to the state.
  package func path(of state: Int, within scope: Int = 0) -> [String] {
    ([state] + ancestors(of: state)).prefix { $0 != scope }.reversed().map { nodes[$0].name.text }
  }

  /// Its name if that is unique, and its whole path if not.
  package func uniquePath(of state: Int) -> [String] {
    (byName[nodes[state].name.text]?.count ?? 1) == 1 ? [nodes[state].name.text] : path(of: state)
  }

  /// The name that adapters and reports use.
  package func name(of state: Int) -> String { uniquePath(of: state).joined(separator: ".") }

  /// The name as a spec writes it.
  package func spelling(of state: Int) -> String { Spelling.path(uniquePath(of: state)) }

  /// The states that a path could mean, looking outward from `scope` before looking anywhere.
  package func matches(_ path: [String], scope: Int = 0, root: Int = 0) -> [Int] {
    let found: [(state: Int, holder: Int)] = (path.last.flatMap { byName[$0] } ?? []).compactMap {
      state in
      var holder: Int = state
      for name in path.reversed() {
        guard holder > root, nodes[holder].name.text == name, let parent = nodes[holder].parent
        else { return nil }
        holder = parent
      }
      return contains(state, in: root) ? (state, holder) : nil
    }
    guard found.count > 1 else { return found.map(\.state) }
    for level in [scope] + ancestors(of: scope) {
      if let direct = found.first(where: { $0.holder == level }) { return [direct.state] }
      let inside: [Int] = found.map(\.state).filter { contains($0, in: level) }
      if !inside.isEmpty { return inside }
    }
    return []
  }

  /// The states that an adapter's name could mean, where a dot may be part of a name or join two.
  package func matches(dotted name: String) -> [Int] {
    let whole: [Int] = matches([name])
    guard whole.isEmpty else { return whole }
    let split: [Int] = matches(
      name.split(separator: ".", omittingEmptySubsequences: false).map(String.init))
    return split.isEmpty ? indices.dropFirst().filter { self.name(of: $0) == name } : split
  }

  /// The one state that a spec's mention means.
  package func resolve(_ reference: StateReference, scope: Int = 0, root: Int = 0) throws(Finding)
    -> Int
  {
    let name = Name(reference.path.joined(separator: "."), at: reference.position)
    var found: [Int] = matches(reference.path, scope: scope, root: root)
    if found.isEmpty { found = matches([name.text], scope: scope, root: root) }
    if found.count == 1 { return found[0] }
    if found.isEmpty {
      throw .unknown("state", name, among: indices.dropFirst().lazy.map(self.name))
    }
    let choices: String = found.prefix(8).map(spelling).joined(separator: " or ")
    throw Finding(.unknownName, "\(name.cited) is ambiguous; write \(choices)", at: name.position)
  }
}
