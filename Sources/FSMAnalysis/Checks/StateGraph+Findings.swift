import FSMModel

extension StateGraph {
  /// Everything that is wrong with the machine itself, whatever its implementation does.
  package var findings: [Finding] {
    var all: [Finding] = obstacles
    all += machine.requirements.compactMap { RequirementCheck($0, in: self).finding }
    all += deadEnds
    if isProof {
      all += unreachableStates
      all += deadTransitions
    } else if isComplete {
      all += transitionsNotFound
      all += unprovedAbsenceOfOverlaps
      all += unprovedAbsenceOfFaults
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

  /// One warning, at the first two transitions that a value which was not tried might both enable.
  private var unprovedAbsenceOfOverlaps: [Finding] {
    guard !troubles.contains(where: { $0.finding.code == .overlap }) else { return [] }

    for outgoing in machine.outgoing {
      let arrows: [Machine.Transition] = outgoing.filter(mayOverlap).map { machine.transitions[$0] }
      guard let first = arrows.first(where: { $0.sharesEvent(withAnotherOf: arrows) }) else {
        continue
      }

      let claim = "no two transitions of \(machine.name.cited) are enabled together"
      return [.heldSoFar(claim, sampling: sampled, at: first.position)]
    }
    return []
  }

  private var unprovedAbsenceOfFaults: [Finding] {
    guard !troubles.contains(where: { $0.finding.code == .outOfRange }) else { return [] }
    return Finding.noFailureSoFar(in: solved?.undecidedRisks ?? [], sampling: sampled)
  }

  private func mayOverlap(_ index: Int) -> Bool {
    let transition: Machine.Transition = machine.transitions[index]
    return transition.alternatives.lowerBound == index
      && !transition.isOrdered
      && !transition.condition.isElse
      && transition.condition.assumption == nil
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

extension Machine.Transition {
  /// - Parameter arrows: Some transitions, of which this is one.
  fileprivate func sharesEvent(withAnotherOf arrows: [Machine.Transition]) -> Bool {
    guard case .event(let name) = trigger else { return arrows.count { $0.trigger == trigger } > 1 }
    return arrows.count { $0.trigger.matches(name) } > 1
  }
}
