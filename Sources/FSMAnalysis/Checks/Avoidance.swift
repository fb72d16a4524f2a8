import FSMModel

/// The part of a graph in which a goal is awaited and has not been met. The counterexamples to
/// `eventually` and `leads to` lie there.
struct Avoidance {
  typealias Edge = StateGraph.Edge

  enum Counterexample {
    /// A path that cannot go on.
    case deadEnd([Edge])
    /// A path to a loop, and the loop.
    case loop(stem: [Edge], loop: [Edge])
  }

  /// How a configuration of this part was first reached.
  private struct Arrival {
    /// There is none for the start.
    var source: OptionalIndex = nil
    /// An index into the graph's edges, or with no source into its starts.
    var edge: Int32 = 0
    /// The events on the way. There is no depth for a configuration that was not reached.
    var depth: OptionalIndex = nil
    /// Whether the wait begins with this edge.
    var beginsWait: Bool = false
  }

  /// How many edges to look at in the search for a shorter loop, once one has been found.
  private static let mostEdgesForShorterLoop: Int = 20_000_000

  let graph: StateGraph
  let goal: GoalMap
  /// What begins a wait. With none, only the start does.
  private let cause: GoalMap?
  /// Whether a loop counts only if time can go on passing in it.
  private let needsTime: Bool
  /// The configurations of this part, breadth-first.
  private(set) var nodes: [Int32] = []
  private var arrivals: [Arrival]
  /// For each configuration in which a wait can begin, the nearest edge with which one does.
  private(set) var beginnings: [Edge] = []

  /// - Parameter countsSteps: Whether too many steps are a counterexample, however quick they are.
  init(of goal: GoalMap, after cause: GoalMap? = nil, countsSteps: Bool, in graph: StateGraph) {
    self.cause = cause
    needsTime = !countsSteps && !graph.machine.timers.isEmpty
    self.graph = graph
    self.goal = goal
    arrivals = Array(repeating: Arrival(), count: graph.count)

    var seeds: ArraySlice<(node: Int, arrival: Arrival)> = seeds()[...]
    beginnings = seeds.map { edge(of: $0.arrival) }

    var head = 0
    while head < nodes.count || !seeds.isEmpty {
      // The waits that begin further from the start join the search when it has come that far.
      let nextDepth: Int = head < nodes.count ? depth(of: Int(nodes[head])) + 1 : .max
      if let seed = seeds.first, seed.arrival.depth.value ?? 0 <= nextDepth {
        reach(seed.node, by: seed.arrival)
        seeds.removeFirst()
        continue
      }

      let node = Int(nodes[head])
      for index in graph.edgeIndices(from: node) where avoidsGoal(graph.edges[index]) {
        let arrival = Arrival(
          source: OptionalIndex(node), edge: Int32(index), depth: OptionalIndex(nextDepth))
        reach(graph.edges[index].target, by: arrival)
      }
      head += 1
    }
  }

  func avoidsGoal(_ edge: StateGraph.PackedEdge) -> Bool {
    !goal.isMet(by: edge.route, arrivingIn: edge.target)
  }

  /// Every edge that begins a wait, nearest first, with the events up to its end.
  var allBeginnings: [(edge: Edge, depth: Int)] {
    seeds(once: false).map { (edge(of: $0.arrival), $0.arrival.depth.value ?? 0) }
  }

  /// The arrivals that begin a wait, nearest first.
  ///
  /// - Parameter once: Whether only the first in each configuration is wanted.
  private func seeds(once: Bool = true) -> [(node: Int, arrival: Arrival)] {
    var seeds: [(node: Int, arrival: Arrival)] = []
    var seen: Set<Int> = []

    for (index, start) in graph.starts.enumerated() {
      let begins: Bool =
        cause?.leaves(goal, openBy: start.route, arrivingIn: start.target)
        ?? !goal.isMet(by: start.route, arrivingIn: start.target)
      guard begins, seen.insert(start.target).inserted || !once else { continue }
      let arrival = Arrival(edge: Int32(index), depth: OptionalIndex(0), beginsWait: true)
      seeds.append((start.target, arrival))
    }
    guard let cause else { return seeds }

    let depths: [Int32] = graph.depths
    for node in 0..<graph.mapped {
      for index in graph.edgeIndices(from: node) {
        let edge: StateGraph.PackedEdge = graph.edges[index]
        guard cause.leaves(goal, openBy: edge.route, arrivingIn: edge.target),
          seen.insert(edge.target).inserted || !once
        else { continue }

        let arrival = Arrival(
          source: OptionalIndex(node), edge: Int32(index),
          depth: OptionalIndex(Int(depths[node]) + 1), beginsWait: true)
        seeds.append((edge.target, arrival))
      }
    }
    return seeds
  }

  /// A shortest path that ends in a dead end, or by closing a loop.
  func shortestCounterexample() -> Counterexample? {
    let isOnLoop: [Bool] = LoopFinder.nodesOnLoops(
      in: graph, from: nodes, following: avoidsGoal, keeping: needsTime ? letsTimePass : nil)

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

  private mutating func reach(_ node: Int, by arrival: Arrival) {
    guard arrivals[node].depth.isAbsent else { return }
    arrivals[node] = arrival
    nodes.append(Int32(node))
  }

  /// The fewest events that lead to a configuration of this part.
  private func depth(of node: Int) -> Int {
    arrivals[node].depth.value ?? .max
  }

  private func isDeadEnd(_ node: Int) -> Bool {
    guard node < graph.mapped, graph.edgeIndices(from: node).isEmpty else { return false }

    let mayGoOn: Bool = graph.boundLog.bounds(in: node).contains { bound in
      guard case .length = bound else { return false }
      return true
    }
    return !mayGoOn && !graph.faulty.contains(node)
  }

  /// A shortest path on which the goal is awaited in a configuration.
  func stem(to node: Int) -> [Edge] {
    var waiting: [Edge] = []
    var arrival: Arrival = arrivals[node]
    while !arrival.beginsWait, let source = arrival.source.value {
      waiting.append(edge(of: arrival))
      arrival = arrivals[source]
    }
    return graph.shortestPath(endingWith: edge(of: arrival)) + waiting.reversed()
  }

  private func edge(of arrival: Arrival) -> Edge {
    let index = Int(arrival.edge)
    guard let source = arrival.source.value else { return .start(graph.starts[index]) }
    return graph.edges[index].unpacked(from: source)
  }

  /// A shortest loop that begins and ends in a configuration.
  private func loop(
    through origin: Int, longest: Int, among isOnLoop: [Bool], counting edgesTried: inout Int
  ) -> [Edge]? {
    let originDepth: Int = depth(of: origin)
    func role(of edge: StateGraph.PackedEdge) -> StateGraph.EdgeRole {
      guard avoidsGoal(edge), isOnLoop[edge.target] else { return .forbidden }
      // A loop through an earlier configuration was already tried from there.
      guard depth(of: edge.target) >= originDepth else { return .forbidden }

      edgesTried += 1
      return edge.target == origin ? .goal : .allowed
    }

    guard needsTime else { return graph.shortestPath(from: origin, longest: longest, role: role) }
    return loopThatRestartsTimers(of: origin, longest: longest) { role(of: $0) != .forbidden }
  }
}
