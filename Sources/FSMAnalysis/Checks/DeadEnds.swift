import FSMModel

extension StateGraph {
  private struct DeadEnd {
    let node: Int
    let cause: String
  }

  private static let mostDeadEndsReported: Int = 50

  /// The configurations with no way on, or none to a final state: one for each set of states.
  var deadEnds: [Finding] {
    let finalStates: [Int] = machine.outermostFinalStates
    let doubtful: Set<Int> = nodes(among: inexact, withArrowsTo: finalStates)
    let all: [DeadEnd] = withNoWayOn + withNoWayToFinish(givenWaysFrom: doubtful)
    guard !all.isEmpty else { return unsettledDeadEnd(hasDoubts: !doubtful.isEmpty) }

    var seenControls: Set<[UInt64]> = []
    let distinct: [DeadEnd] = all.filter { seenControls.insert(control(of: $0.node)).inserted }
    return distinct.prefix(Self.mostDeadEndsReported).map(finding)
  }

  private var withNoWayOn: [DeadEnd] {
    stuck
      .filter { !isFinal($0) && !inexact.contains($0) }
      .map { DeadEnd(node: $0, cause: "no event is taken there, and it is not final") }
  }

  /// Only the first configuration of a path from which the machine cannot finish is reported.
  private func withNoWayToFinish(givenWaysFrom doubtful: Set<Int>) -> [DeadEnd] {
    let finalStates: [Int] = machine.outermostFinalStates
    guard !finalStates.isEmpty else { return [] }
    let canFinish: [Bool] = canReach(GoalMap(ofStates: finalStates, in: self), orAnyOf: doubtful)

    let cause = "no final state can be reached from there\(caveatOnBounds)"
    var found: [DeadEnd] = []
    for node in 0..<count where !canFinish[node] {
      if let source = arrival(at: node).source, !canFinish[source] { continue }
      found.append(DeadEnd(node: node, cause: cause))
    }
    return found
  }

  /// The nearest configuration that is a dead end unless an argument that was not tried leads on.
  private func unsettledDeadEnd(hasDoubts: Bool) -> [Finding] {
    let unfinished: [DeadEnd] = hasDoubts ? withNoWayToFinish(givenWaysFrom: []) : []
    guard let node = stuck.first(where: { !isFinal($0) }) ?? unfinished.first?.node else {
      return []
    }

    let claim = "\(cited(node: node)) may be a dead end: no way on was found"
    let position: SourcePosition = machine.states[self[node].leaves[0]].name.position
    return [.notFound(claim, sampling: sampled, at: position)]
  }

  private func isFinal(_ node: Int) -> Bool {
    self[node].leaves.allSatisfy { machine.states[$0].kind == .final }
  }

  private func finding(for deadEnd: DeadEnd) -> Finding {
    let leaves: [Int] = self[deadEnd.node].leaves
    let finding = Finding(
      .deadEnd,
      "\(cited(node: deadEnd.node)) is a dead end: \(deadEnd.cause)",
      at: machine.states[leaves[0]].name.position)
    return explain(
      finding, by: shortestPath(to: deadEnd.node), scenario: "stuck in \(machine.describe(leaves))")
  }
}
