import FSMModel

/// Gives a meaning to the states that the specs mention and discovery did not meet by that name.
extension DiscoveredSpec {
  /// Throws if the spec says something that would quietly be taken in another sense.
  func requireMeaning(of subject: SpecSubject) throws(Finding) {
    if let (key, expression) = DataUses(in: subject.tests).measureOfName(in: graph) {
      throw DiscoveryWording.measureOfName(expression, of: key, among: graph.keys)
    }

    // Exclusions were applied to one node at a time, before the nodes had their names.
    for state in subject.statesInExclusions {
      let wasMisread: Bool = zip(graph.nodes.values, naming.states).contains { node, names in
        node.shape != nil
          && node.isIn(state.text) != names.contains { Self.name($0, has: state.text) }
      }
      if wasMisread { throw DiscoveryWording.stateUnknownInTime(state) }
    }
  }

  /// A mention of `b`, where the states are `p.b` or `b+r`, becomes the parent of all those that it
  /// is part of. Any other is declared as a state that nothing leads to.
  mutating func addStates(mentioned: [Name], final: [Name]) throws(Finding) {
    let groups: [(name: Name, members: [Int])] = mentioned.filter { states[$0.text] == nil }
      .map { ($0, states(withPart: $0.text)) }
      .filter { !$0.members.isEmpty }

    // The largest come first, so that smaller ones can nest inside them.
    for group in groups.sorted(by: { $0.members.count > $1.members.count }) {
      guard states[group.name.text] == nil else { continue }
      try addParent(group.name, of: group.members)
    }

    for name in mentioned + final where states[name.text] == nil {
      states[name.text] = spec.addState(name)
    }
    for state in final.compactMap({ states[$0.text] }) {
      spec.states[state].kind = .final
    }
  }

  private func states(withPart part: String) -> [Int] {
    states.filter { Self.name($0.key, has: part) }.values.sorted()
  }

  private static func name(_ name: String, has part: String) -> Bool {
    name == part
      || name.split(separator: "+").contains { DiscoveredGraph.dottedName($0, has: part) }
  }

  private mutating func addParent(_ name: Name, of members: [Int]) throws(Finding) {
    let parents: [Int?] = members.map { spec.states[$0].parent }.distinct
    guard parents.count == 1 else { throw DiscoveryWording.statesOfSeveralRegions(name) }

    let parent: Int = spec.addState(name, parent: parents[0] ?? StateTree.root)
    states[name.text] = parent
    for member in members {
      spec.states[member].parent = parent
    }
  }
}
