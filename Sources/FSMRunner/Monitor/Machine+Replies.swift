import FSMModel

/// A variable that an adapter shows with another value than the spec gives it.
struct WrongValue {
  let name: String
  let expected: FSMValue
  let actual: FSMValue
}

/// How the names and values in a reply are read against a model.
extension Machine {
  /// Whether these are a configuration's innermost states, in any order, perhaps with ancestors.
  func isIn(_ names: [String], in configuration: Configuration) -> Bool {
    let leaves: [Int] = configuration.leaves
    let leafNames: [String] = leaves.map(states.name)
    if leafNames == names || leafNames == [DiscoveredGraph.stateName(joining: names)] {
      return true
    }

    let meanings: [[Int]] = names.map(states.matches(dotted:))
    let named: Set<Int> = Set(meanings.joined())
    return meanings.allSatisfy { $0.count == 1 }
      && named.isSuperset(of: leaves)
      && named.isSubset(of: activeStates(leaves))
  }

  /// The variables that are shown with a wrong value, in the order of their names.
  func wrongValues(in shown: [String: FSMValue], for configuration: Configuration) -> [WrongValue] {
    data(in: configuration).inKeyOrder.compactMap { name, expected in
      guard let actual = shown[name], !expected.agrees(with: actual) else { return nil }
      return WrongValue(name: name, expected: expected, actual: actual)
    }
  }

  /// The names in `via`, but for outer states and choices, which an adapter may or may not list.
  func statesPassed(in reply: MachineReply) -> [String] {
    (reply.via ?? []).filter { name in
      states.matches(dotted: name).allSatisfy { states[$0].isLeaf && !states[$0].kind.isPseudo }
    }
  }

  /// The first state that a reply shows and the model does not have.
  func unknownState(in reply: MachineReply) -> String? {
    guard let names = reply.states else { return nil }
    guard states.matches(dotted: DiscoveredGraph.stateName(joining: names)).isEmpty else {
      return nil
    }
    return names.first { states.matches(dotted: $0).isEmpty }
  }
}
