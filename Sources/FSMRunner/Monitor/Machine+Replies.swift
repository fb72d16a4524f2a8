import FSMModel

/// A variable that an adapter shows with another value than the spec gives it.
struct WrongValue {
  let name: String
  let expected: Value
  let actual: Value
}

/// How the names and values in a reply are read against a model.
extension Machine {
  /// The names of the states that a reply shows.
  ///
  /// The name of a struct's type says nothing of the states of a spec that does not have it. Nor do
  /// the elements of an array, where the spec has a variable for them.
  func shownStates(in reply: MachineReply) -> [String]? {
    guard let names = reply.states, let shape = reply.shape else { return reply.states }
    let hasVariable: Bool = variables.contains { $0.name == StateShape.dataName }

    switch shape {
    case .array:
      return hasVariable ? nil : names
    case .record:
      guard names.allSatisfy({ states.matches(dotted: $0).isEmpty }) else { return names }
      return hasVariable ? nil : reply.fields?[StateShape.dataName]?.text.map { [$0] }
    }
  }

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
  func wrongValues(in shown: Fields?, for configuration: Configuration) -> [WrongValue] {
    guard let shown else { return [] }

    return data(in: configuration).inKeyOrder.compactMap { name, expected in
      let actual: Value? = shown.value(named: name, for: expected) ?? absentPart(name, in: shown)
      guard let actual, !expected.agrees(with: actual) else { return nil }
      return WrongValue(name: name, expected: expected, actual: actual)
    }
  }

  func hasVariable(in shown: Fields) -> Bool {
    variables.contains { shown[$0.name] != nil || absentPart($0.name, in: shown) != nil }
  }

  /// A part that is not there is compared as `nil`, where the variable's type allows that.
  private func absentPart(_ name: String, in shown: Fields) -> Value? {
    guard let blank = shown.absentPart(name) else { return nil }
    return variables.first { $0.name == name }?.declaration.type.admit(blank)
  }

  /// The names in `via`, but for outer states and choices, which an adapter may or may not list.
  func statesPassed(in reply: MachineReply) -> [String] {
    (reply.via ?? []).filter { name in
      states.matches(dotted: name).allSatisfy { states[$0].isLeaf && !states[$0].kind.isPseudo }
    }
  }

  /// The first state that a reply shows and the model does not have.
  func unknownState(in reply: MachineReply) -> String? {
    guard let names = shownStates(in: reply) else { return nil }
    guard states.matches(dotted: DiscoveredGraph.stateName(joining: names)).isEmpty else {
      return nil
    }
    return names.first { states.matches(dotted: $0).isEmpty }
  }
}
