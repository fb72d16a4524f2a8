import FSMModel

extension Machine {
  /// The states that the arrows lead to from some others, whatever the guards say.
  ///
  /// It errs on the side of more, so a state that is not among them is surely out of reach.
  func statesWithinReach(of leaves: [Int]) -> Set<Int> {
    var found: Set<Int> = Set(activeStates(leaves))
    var pending: [Int] = found.sorted()
    var targets: Set<Int> = []

    while let state = pending.popLast() {
      for target in outgoing[state].flatMap({ transitions[$0].targets })
      where targets.insert(target).inserted {
        pending += statesEntered(for: target).filter { found.insert($0).inserted }
      }
    }
    return found
  }

  /// A target with its ancestors, and all that entering those may enter too.
  private func statesEntered(for target: Int) -> [Int] {
    let ancestors: [Int] = states.ancestors(of: target)
    let own: Int = states[target].kind.isHistory ? ancestors[0] : target
    let outermost: Int = ancestors.last { states[$0].kind == .parallel } ?? own
    return ancestors + (outermost..<states[outermost].end)
  }
}

extension StateGraph {
  /// The configurations from which a step that was not tried might lead to one of some states.
  func nodes(among candidates: Set<Int>, withArrowsTo states: [Int]) -> Set<Int> {
    var answers: [[Int]: Bool] = [:]
    return candidates.filter { node in
      let leaves: [Int] = keys.withKey(node, packing.leaves)
      let answer: Bool =
        answers[leaves] ?? !machine.statesWithinReach(of: leaves).isDisjoint(with: states)
      answers[leaves] = answer
      return answer
    }
  }
}
