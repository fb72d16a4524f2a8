import FSMModel

extension StateGraph {
  /// Everything that is wrong with the machine itself, whatever its implementation does.
  package var findings: [Finding] {
    var all: [Finding] = obstacles
    all += machine.requirements.compactMap { RequirementCheck($0, in: self).finding }
    all += deadEnds
    if isComplete {
      all += unreachableStates
      all += deadTransitions
    }

    for index in all.indices {
      all[index].subject = machine.name.text
    }
    return all
  }

  /// What keeps the graph from being the whole, unambiguous truth about the machine.
  package var obstacles: [Finding] {
    var all: [Finding] = troubles.map { trouble in
      explain(trouble.finding, by: shortestPath(endingWith: trouble.edge))
    }
    if hitLimit {
      all.append(limitFinding)
    }
    return all
  }

  /// A state as a message cites it.
  func cited(state: Int) -> String {
    Spelling.cited(machine.states.name(of: state))
  }

  /// A configuration as a message cites it.
  func cited(node: Int) -> String {
    Spelling.cited(machine.describe(self[node]))
  }
}
