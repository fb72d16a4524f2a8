extension Avoidance {
  /// A path on which the goal has still not been met some events after a wait began.
  ///
  /// The part must have no loop, which is a counterexample by itself.
  func path(stillWaitingAfter steps: Int) -> [Edge]? {
    let longest: [Int32] = longestWaits()
    guard
      let beginning = beginnings.first(where: { edge in
        edge.target.map { longest[$0] >= steps } == true
      })
    else { return nil }

    var path: [Edge] = graph.shortestPath(endingWith: beginning)
    for stepsLeft in (0..<steps).reversed() {
      guard let node = path.last?.target,
        let next = graph.edges(from: node).first(where: {
          avoidsGoal($0) && longest[$0.target] >= stepsLeft
        })
      else { break }
      path.append(next.unpacked(from: node))
    }
    return path
  }

  /// For each configuration, the most events that can follow it without meeting the goal.
  private func longestWaits() -> [Int32] {
    var longest: [Int32] = Array(repeating: 0, count: graph.count)
    for node in topologicalOrder().reversed() {
      for edge in graph.edges(from: node) where avoidsGoal(edge) {
        longest[node] = max(longest[node], longest[edge.target] + 1)
      }
    }
    return longest
  }

  /// The configurations, each before all that it leads to (Kahn, 1962).
  private func topologicalOrder() -> [Int] {
    var edgesIn: [Int32] = Array(repeating: 0, count: graph.count)
    for node in nodes {
      for edge in graph.edges(from: Int(node)) where avoidsGoal(edge) {
        edgesIn[edge.target] += 1
      }
    }

    var order: [Int] = nodes.map(Int.init).filter { edgesIn[$0] == 0 }
    var head = 0
    while head < order.count {
      for edge in graph.edges(from: order[head]) where avoidsGoal(edge) {
        edgesIn[edge.target] -= 1
        if edgesIn[edge.target] == 0 { order.append(edge.target) }
      }
      head += 1
    }
    return order
  }
}
