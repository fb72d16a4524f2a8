import FSMModel

/// The part of a graph that can be reached without entering a state, where the counterexamples to
/// `eventually` lie.
struct Avoidance {
  typealias Edge = StateGraph.Edge

  enum Counterexample {
    /// A path that cannot go on.
    case deadEnd([Edge])
    /// A path to a loop, and the loop.
    case loop(stem: [Edge], loop: [Edge])
  }

  /// How a configuration was first reached without entering the state.
  private struct Arrival {
    /// There is none for the start.
    var source: OptionalIndex = nil
    /// An index into the graph's edges, or with no source into its starts.
    var edge: Int32 = 0
    /// The events on the way. There is no depth for a configuration that was not reached.
    var depth: OptionalIndex = nil
  }

  /// How many edges to look at in the search for a shorter loop, once one has been found.
  private static let mostEdgesForShorterLoop: Int = 20_000_000

  private let graph: StateGraph
  /// For each route, whether it keeps out of the state.
  private let routeAvoids: [Bool]
  /// The configurations of this part, breadth-first.
  private var nodes: [Int32] = []
  private var arrivals: [Arrival]

  init(of state: Int, in graph: StateGraph) {
    self.graph = graph
    routeAvoids = graph.routes.values.map { !$0.entered.contains(state) }
    arrivals = Array(repeating: Arrival(), count: graph.count)

    for (index, start) in graph.starts.enumerated() where routeAvoids[start.route] {
      reach(start.target, from: nil, by: index, depth: 0)
    }

    var head = 0
    while head < nodes.count {
      let node = Int(nodes[head])
      let nextDepth: Int = depth(of: node) + 1
      for index in graph.edgeIndices(from: node) where routeAvoids[graph.edges[index].route] {
        reach(graph.edges[index].target, from: node, by: index, depth: nextDepth)
      }
      head += 1
    }
  }

  /// A shortest path that ends in a dead end, or by closing a loop.
  func shortestCounterexample() -> Counterexample? {
    let isOnLoop: [Bool] = LoopFinder.nodesOnLoops(in: graph, from: nodes, following: routeAvoids)

    var best: Counterexample?
    var mostEvents: Int = .max
    var edgesTried = 0
    for node in nodes.lazy.map(Int.init) {
      let eventsLeft: Int = mostEvents - depth(of: node)
      guard eventsLeft >= 0 else { break }

      if isDeadEnd(node) { return .deadEnd(stem(to: node)) }

      guard isOnLoop[node] else { continue }
      guard best == nil || edgesTried < Self.mostEdgesForShorterLoop else { continue }
      if let loop = loop(through: node, longest: eventsLeft, among: isOnLoop, counting: &edgesTried)
      {
        best = .loop(stem: stem(to: node), loop: loop)
        // From now on, only a shorter one is of interest.
        mostEvents = depth(of: node) + loop.count - 1
      }
    }
    return best
  }

  private mutating func reach(_ node: Int, from source: Int?, by edge: Int, depth: Int) {
    guard arrivals[node].depth.isAbsent else { return }
    arrivals[node] = Arrival(
      source: OptionalIndex(source), edge: Int32(edge), depth: OptionalIndex(depth))
    nodes.append(Int32(node))
  }

  /// The fewest events that lead to a configuration of this part.
  private func depth(of node: Int) -> Int {
    arrivals[node].depth.value ?? .max
  }

  private func isDeadEnd(_ node: Int) -> Bool {
    guard node < graph.mapped else { return false }
    return graph.edgeIndices(from: node).isEmpty && !graph.faulty.contains(node)
  }

  /// A shortest path to a configuration within this part.
  private func stem(to node: Int) -> [Edge] {
    StateGraph.path(endingWith: edge(into: node), arrivingBy: edge(into:))
  }

  private func edge(into node: Int) -> Edge {
    let index = Int(arrivals[node].edge)
    guard let source = arrivals[node].source.value else { return .start(graph.starts[index]) }
    return graph.edges[index].unpacked(from: source)
  }

  /// A shortest loop that begins and ends in a configuration.
  private func loop(
    through origin: Int, longest: Int, among isOnLoop: [Bool], counting edgesTried: inout Int
  ) -> [Edge]? {
    let originDepth: Int = depth(of: origin)
    return graph.shortestPath(from: origin, longest: longest) { edge in
      guard routeAvoids[edge.route], isOnLoop[edge.target] else { return .forbidden }
      // A loop through an earlier configuration was already tried from there.
      guard depth(of: edge.target) >= originDepth else { return .forbidden }

      edgesTried += 1
      return edge.target == origin ? .goal : .allowed
    }
  }
}
