import FSMModel

/// The states and transitions that were added, removed and changed between two machines, matched
/// by name.
package struct StructureDiff {
  /// An index in the old machine, the new one, or both.
  package struct Pair {
    package var old: Int?
    package var new: Int?
    package var isChanged: Bool = false
  }

  /// A state or a transition, with the keys by which it can be matched.
  private struct Item {
    let index: Int
    /// Its whole description, and then ever looser ones.
    let keys: [String]
  }

  package let old: Machine
  package let new: Machine
  /// Those of the new machine in its order, and then those that were removed.
  package let states: [Pair]
  package let transitions: [Pair]

  package init(_ old: Machine, _ new: Machine) {
    self.old = old
    self.new = new
    states = Self.match(Self.states(of: old), Self.states(of: new))
    transitions = Self.match(Self.transitions(of: old), Self.transitions(of: new))
  }

  private static func states(of machine: Machine) -> [Item] {
    machine.states.indices.dropFirst().map { state in
      Item(index: state, keys: [machine.describe(state: state), machine.states.name(of: state)])
    }
  }

  private static func transitions(of machine: Machine) -> [Item] {
    machine.transitions.enumerated().map { index, transition in
      // The machine itself is the same source whatever it is called.
      let source: String = transition.source == 0 ? "" : machine.states.name(of: transition.source)
      let byTrigger = "\(source)\n\(transition.trigger)"
      // A timer whose delay has changed is known by where it leads.
      let loosest: String =
        transition.timers.isEmpty
        ? byTrigger : "\(source)\n\n\(machine.describe(transition.targets))"
      let byGuard = "\(byTrigger)\n\(transition.condition)"
      return Item(
        index: index, keys: [machine.describe(transition: index), byGuard, byTrigger, loosest])
    }
  }

  /// Pairs off items by their first key, then those that are left by their second, and so on.
  private static func match(_ old: [Item], _ new: [Item]) -> [Pair] {
    var pairs: [Pair] = new.map { Pair(new: $0.index) }
    var unmatched: [Item] = old

    let keyCount: Int = old.first?.keys.count ?? 0
    for level in 0..<keyCount {
      var waiting: [String: ArraySlice<Int>] = [:]
      for item in unmatched {
        waiting[item.keys[level], default: []].append(item.index)
      }

      for (place, item) in new.enumerated() where pairs[place].old == nil {
        guard let twin = waiting[item.keys[level]]?.popFirst() else { continue }
        pairs[place].old = twin
        pairs[place].isChanged = level > 0
      }

      let stillWaiting = Set(waiting.values.joined())
      unmatched.removeAll { !stillWaiting.contains($0.index) }
    }
    return pairs + unmatched.map { Pair(old: $0.index) }
  }
}
