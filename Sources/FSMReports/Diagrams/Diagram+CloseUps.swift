import FSMModel
import FSMRunner

extension Diagram {
  /// A machine with more states than this, counting the machine itself, gets close-ups.
  private static let largeMachineStateCount: Int = 25
  package static let mostCloseUps: Int = 10
  private static let mostStepsInCloseUp: Int = 12
  private static let mostNeighboursInCloseUp: Int = 20

  /// For a large machine, each failure's path with the transitions round its end.
  package static func closeUps(of subject: SubjectResult, verdict: Verdict) -> [Diagram] {
    guard let machine = subject.machine, machine.states.count > largeMachineStateCount else {
      return []
    }

    return subject.failuresWithPaths.prefix(mostCloseUps).enumerated().map { index, failure in
      let whole = Diagram(subject, verdict: verdict, numbering: failure, detail: .whole)

      let edges = Set(whole.edges(leadingTo: failure) + whole.edges(round: failure, in: machine))

      var closeUp: Diagram = whole.keeping(edges: edges.sorted())
      closeUp.title = "\(subject.name.text): round failure \(index + 1)"
      return closeUp
    }
  }

  /// The last steps of the path, and the start if they reach back to it.
  private func edges(leadingTo failure: Disagreement) -> [Int] {
    let lastSteps = failure.path.suffix(Self.mostStepsInCloseUp)
    let keys: Set<Key?> = Set(lastSteps.joined().map(Key.item))
    let showsStart: Bool = lastSteps.count == failure.path.count

    return edges.indices.filter { index in
      keys.contains(edges[index].key) || (showsStart && edges[index].from == MachineDiagram.start)
    }
  }

  /// The first few ways out of the states where it went wrong, and all that the spec lacks.
  private func edges(round failure: Disagreement, in machine: Machine) -> [Int] {
    let failedSources: [Int] = failure.failed.map { machine.transitions[$0].source }
    let states = Set(failedSources + failure.failedStates + failure.strays.map(\.from))

    let outgoing: [Int] = edges.indices.filter { states.contains(edges[$0].from) }
    let unexpected: [Int] = outgoing.filter { edges[$0].look == .unexpected }
    return unexpected + outgoing.prefix(Self.mostNeighboursInCloseUp)
  }

  /// The part that these edges, and the nodes that they join, make up.
  func keeping(edges keptEdges: [Int], nodes loneNodes: [Int] = []) -> Diagram {
    let ends: [Int] = keptEdges.flatMap { [edges[$0].from, edges[$0].to] }
    let keptNodes: [Int] = Set((ends + loneNodes).flatMap(lineage)).sorted()

    var newIndex: [Int] = Array(nodes.indices)
    for (new, old) in keptNodes.enumerated() {
      newIndex[old] = new
    }

    var part: Diagram = self
    part.stacks = stacks.map { $0.filter(keptNodes.contains).map { newIndex[$0] } }

    part.nodes = keptNodes.map { index in
      var node: Node = nodes[index]
      node.parent = node.parent.map { newIndex[$0] }
      return node
    }
    part.edges = keptEdges.map { index in
      var edge: Edge = edges[index]
      edge.from = newIndex[edge.from]
      edge.to = newIndex[edge.to]
      return edge
    }
    return part
  }
}
