import FSMModel

/// The states and transitions that were added, removed and changed between two machines, matched by name.
package struct StructureDiff {
  /// An index in the old machine, the new one, or both.
  package struct Pair {
    package var old: Int?
    package var new: Int?
    package var isChanged: Bool = false
  }

  package let old: Machine
  package let new: Machine
  package let states: [Pair]
  package let transitions: [Pair]

  package init(_ old: Machine, _ new: Machine) {
    (self.old, self.new) = (old, new)
    states = Self.match(
      [old, new].map { machine in
        machine.states.indices.dropFirst().map {
          ($0, [machine.describe(state: $0), machine.states.name(of: $0)])
        }
      })
    transitions = Self.match(
      [old, new].map { machine in
        machine.transitions.enumerated().map { index, transition in
          let origin: String =
            "\(transition.source == 0 ? "" : machine.states.name(of: transition.source))\n\(transition.trigger)"
          return (
            index,
            [machine.describe(transition: index), "\(origin)\n\(transition.condition)", origin]
          )
        }
      })
  }

  /// Pairs off items by their first key, then those that are left by their second, and so on.
  private static func match(_ sides: [[(index: Int, keys: [String])]]) -> [Pair] {
    var (before, after): ([(index: Int, keys: [String])], [(index: Int, keys: [String])]) = (
      sides[0], sides[1]
    )
    var pairs: [Pair] = []
    for level in 0..<(before.first?.keys.count ?? 0) {
      var waiting: [String: ArraySlice<Int>] = Dictionary(grouping: before) { $0.keys[level] }
        .mapValues {
          $0.map(\.index)[...]
        }
      after.removeAll { item in
        guard let twin = waiting[item.keys[level]]?.popFirst() else { return false }
        pairs.append(Pair(old: twin, new: item.index, isChanged: level > 0))
        return true
      }
      let left: Set<Int> = Set(waiting.values.joined())
      before.removeAll { !left.contains($0.index) }
    }
    return (pairs + after.map { Pair(new: $0.index) }).sorted { $0.new ?? 0 < $1.new ?? 0 }
      + before.map { Pair(old: $0.index) }
  }
}

extension Machine {
  /// A state's declaration on one line.
  package func describe(state: Int) -> String {
    let node: StateTree.Node = states[state]
    let parent: Int = node.parent ?? 0
    let notes: [String] =
      (parent == 0 ? [] : ["in \(states.spelling(of: parent))"])
      + (states[parent].initial.contains(state) ? ["initial"] : [])
      + node.entry.clauses.map { "entry " + $0 } + node.exit.clauses.map { "exit " + $0 }
    return "\(node.kind.rawValue) \(states.spelling(of: state))"
      + (notes.isEmpty ? "" : " (\(notes.joined(separator: "; ")))")
  }

  /// A transition as a spec writes it, with its actions.
  package func describe(transition: Int) -> String {
    ([spelling(ofTransition: transition)] + transitions[transition].actions.clauses).joined(
      separator: " ")
  }
}
