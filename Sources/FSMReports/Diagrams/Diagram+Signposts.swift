import FSMModel

extension Diagram {
  /// A state with this many arrows into it would be lost behind them.
  private static let busyStateArrowCount: Int = 9

  /// In a crowded diagram, all but one of the arrows into a state that very many others lead to end
  /// at small signposts instead.
  func withSignposts() -> Diagram {
    let transitions: [Arrow] = arrows.filter { !$0.first.isLoop && $0.first.key != nil }
    guard transitions.count > Self.crowdedArrowCount, !isSimple else { return self }

    var result: Diagram = self
    let arrowsByTarget = Dictionary(grouping: transitions, by: \.first.to)
    for (_, incoming) in arrowsByTarget.inKeyOrder where incoming.count >= Self.busyStateArrowCount
    {
      for arrow in incoming.dropFirst() where !isEvidence(arrow) {
        result.endAtSignpost(arrow)
      }
    }
    return result
  }

  private func isEvidence(_ arrow: Arrow) -> Bool {
    arrow.edges.contains { edges[$0].isEvidence }
  }

  private mutating func endAtSignpost(_ arrow: Arrow) {
    let target: String = nodes[arrow.first.to].lines.first ?? ""
    let parent: Int? = nodes[arrow.first.from].parent
    let signpost: Int = add(Node(lines: ["to \(target)"], shape: .note, parent: parent))
    for edge in arrow.edges {
      edges[edge].to = signpost
    }
  }
}
