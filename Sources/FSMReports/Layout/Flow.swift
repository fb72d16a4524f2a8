/// Which way each arrow of a diagram points, so that it reads from the start downward.
struct Flow {
  /// The arrows that lead back to a node on the way to them, or to where the start leads.
  private(set) var backArrows: Set<Int> = []
  /// The nodes that no walk from the start, or from an earlier one of them, comes to.
  private(set) var otherOrigins: [Int] = []

  /// Walks depth first from node 0, and then from each node that is left.
  init(of diagram: Diagram, arrows: [Diagram.Arrow]) {
    let outgoing: [Int: [Int]] = Dictionary(grouping: arrows.indices) { arrows[$0].first.from }
    let targets: Set<Int> = Set(arrows.filter { !$0.first.isLoop }.map(\.first.to))
    let all: Range<Int> = diagram.nodes.indices
    var seen: Set<Int> = []

    let isStart: Bool = diagram.nodes.first?.shape == .start
    let firstStates: Set<Int> =
      isStart ? Set(outgoing[0, default: []].map { arrows[$0].first.to }) : []

    for origin in all.filter({ !targets.contains($0) }) + all where seen.insert(origin).inserted {
      if origin != 0 { otherOrigins.append(origin) }
      var path: [(node: Int, ways: ArraySlice<Int>)] = [
        (origin, outgoing[origin, default: []][...])
      ]
      var onPath: Set<Int> = [origin]

      while !path.isEmpty {
        guard let arrow = path[path.count - 1].ways.popFirst() else {
          onPath.remove(path.removeLast().node)
          continue
        }

        let next: Int = arrows[arrow].first.to
        if onPath.contains(next) || (origin != 0 && firstStates.contains(next)) {
          backArrows.insert(arrow)
        } else if seen.insert(next).inserted {
          path.append((next, outgoing[next, default: []][...]))
          onPath.insert(next)
        }
      }
    }
  }
}
