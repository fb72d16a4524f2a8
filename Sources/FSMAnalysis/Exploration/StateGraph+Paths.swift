extension StateGraph {
  /// What a search for a path makes of an edge.
  enum EdgeRole {
    /// The path ends with it.
    case goal
    case allowed
    case forbidden
  }

  /// The inputs of a shortest path to a configuration.
  package func path(to node: Int) -> [Int] {
    shortestPath(to: node).compactMap(\.input)
  }

  /// For each configuration, the fewest events that lead to it.
  var depths: [Int32] {
    var depths: [Int32] = []
    for node in 0..<count {
      depths.append(arrival(at: node).source.map { depths[$0] + 1 } ?? 0)
    }
    return depths
  }

  /// The last edge of a shortest path to a configuration.
  func arrival(at node: Int) -> Edge {
    Edge(origin: arrivals[node].unpacked, target: node, route: nil)
  }

  /// A shortest path to a configuration, beginning with the start.
  func shortestPath(to node: Int) -> [Edge] {
    shortestPath(endingWith: arrival(at: node))
  }

  /// A shortest path that ends with an edge, beginning with the start.
  func shortestPath(endingWith last: Edge) -> [Edge] {
    Self.path(endingWith: last, arrivingBy: arrival)
  }

  /// A shortest path from a configuration to a goal, by breadth-first search.
  ///
  /// - Parameters:
  ///   - origin: Where the path begins.
  ///   - longest: The most edges that the path may have.
  ///   - mostVisited: The search goes no deeper once it has visited this many configurations.
  ///   - role: What to make of each edge that is met.
  func shortestPath(
    from origin: Int, longest: Int, mostVisited: Int = .max, role: (PackedEdge) -> EdgeRole
  ) -> [Edge]? {
    var reached: [Int: Edge] = [:]
    var level: [Int] = [origin]
    var length = 0
    while !level.isEmpty, length < longest, reached.count < mostVisited {
      var nextLevel: [Int] = []
      for node in level {
        for edge in edges(from: node) {
          switch role(edge) {
          case .goal:
            return Self.path(endingWith: edge.unpacked(from: node)) { reached[$0] }
          case .allowed where edge.target != origin && reached[edge.target] == nil:
            reached[edge.target] = edge.unpacked(from: node)
            nextLevel.append(edge.target)
          case .allowed, .forbidden:
            continue
          }
        }
      }
      level = nextLevel
      length += 1
    }
    return nil
  }

  /// Follows edges back from `last`, as far as the start or a configuration with no arrival.
  static func path(endingWith last: Edge, arrivingBy arrival: (Int) -> Edge?) -> [Edge] {
    var path: [Edge] = [last]
    while let source = path.last?.source, let earlier = arrival(source) {
      path.append(earlier)
    }
    path.reverse()
    return path
  }
}
