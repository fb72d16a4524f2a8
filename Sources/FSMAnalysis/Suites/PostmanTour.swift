/// The cheapest tests, in events plus tests, that follow all the required edges of a graph
/// (Edmonds and Johnson, 1973).
///
/// A reset is one more node: every configuration leads to it for nothing, and it leads to the
/// start at the cost of a test. A flow of least cost says which arcs to repeat, so that each node
/// is left as often as it is entered. Then one circuit uses them all.
struct PostmanTour {
  private typealias Arc = MinimumCostFlow.Arc

  private static let eventCost: Int = 1
  private static let testCost: Int = 1

  private let graph: StateGraph
  private let start: StateGraph.Destination
  /// The graph's edges, then the arc from the reset to the start, then each node's to the reset.
  private var arcs: [Arc] = []
  /// How many more times each arc is to be used.
  private var uses: [Int] = []
  /// For each configuration, those of its edges that may have uses left.
  private var edgesLeft: [Range<Int>]

  private var resetNode: Int { graph.count }
  private var startArc: Int { graph.edges.count }
  private func resetArc(from node: Int) -> Int { startArc + 1 + node }

  /// The tests, given whether each of the graph's edges is required. There are none if no edge is.
  static func tests(in graph: StateGraph, following isRequired: [Bool]) -> [[StateGraph.Edge]] {
    guard let start = graph.starts.first, isRequired.contains(true) else { return [] }

    var tour = PostmanTour(graph: graph, start: start, isRequired: isRequired)
    tour.balance()
    let circuit: [Int] = tour.takeCircuit()
    return tour.tests(along: circuit)
  }

  private init(graph: StateGraph, start: StateGraph.Destination, isRequired: [Bool]) {
    self.graph = graph
    self.start = start
    edgesLeft = (0..<graph.count).map(graph.edgeIndices)

    for node in 0..<graph.mapped {
      for edge in graph.edges(from: node) {
        arcs.append(Arc(from: node, to: edge.target, cost: Self.eventCost))
      }
    }
    uses = isRequired.map { $0 ? 1 : 0 }

    arcs.append(Arc(from: resetNode, to: start.target, cost: Self.testCost))
    uses.append(1)

    for node in 0..<graph.count {
      arcs.append(Arc(from: node, to: resetNode, cost: 0))
      uses.append(0)
    }
  }

  /// Adds the cheapest uses with which each node is left as often as it is entered.
  private mutating func balance() {
    var surplus: [Int] = Array(repeating: 0, count: resetNode + 1)
    for (arc, count) in zip(arcs, uses) {
      surplus[arc.to] += count
      surplus[arc.from] -= count
    }

    let repeats: [Int] = MinimumCostFlow.solve(arcs: arcs, surplus: surplus)
    for arc in arcs.indices {
      uses[arc] += repeats[arc]
    }
  }

  /// Uses up the arcs in a circuit from the reset, by Hierholzer's algorithm.
  private mutating func takeCircuit() -> [Int] {
    var trail: [Int] = []
    var backwards: [Int] = []
    while true {
      let node: Int = trail.last.map { arcs[$0].to } ?? resetNode
      if let arc = nextArc(from: node) {
        uses[arc] -= 1
        trail.append(arc)
      } else if let arc = trail.popLast() {
        backwards.append(arc)
      } else {
        return backwards.reversed()
      }
    }
  }

  /// An arc that has a use left. A reset is always a configuration's last way out.
  private mutating func nextArc(from node: Int) -> Int? {
    if node == resetNode {
      return uses[startArc] > 0 ? startArc : nil
    }

    while let edge = edgesLeft[node].first {
      if uses[edge] > 0 { return edge }
      edgesLeft[node].removeFirst()
    }

    let reset: Int = resetArc(from: node)
    return uses[reset] > 0 ? reset : nil
  }

  /// Cuts a circuit into tests at its resets.
  private func tests(along circuit: [Int]) -> [[StateGraph.Edge]] {
    var tests: [[StateGraph.Edge]] = []
    for arc in circuit {
      if arc == startArc {
        tests.append([.start(start)])
      } else if graph.edges.indices.contains(arc) {
        tests[tests.count - 1].append(graph.edges[arc].unpacked(from: arcs[arc].from))
      }
    }
    return tests
  }
}
