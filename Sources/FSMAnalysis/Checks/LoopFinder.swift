/// Finds the configurations that lie on a loop, by Tarjan's algorithm for strongly connected
/// components (1972).
///
/// It keeps its own stack of calls, since a path can be millions of configurations long.
struct LoopFinder {
  private struct Call {
    let node: Int
    /// The node's place on the stack of open nodes, counting from 1.
    let place: Int
    var edgesLeft: Range<Int>
  }

  /// The low link of a node that has not been visited.
  private static let unvisited: Int32 = 0
  /// The low link of a node whose component is complete. It never lowers another.
  private static let closed: Int32 = .max

  private let graph: StateGraph
  private let isFollowed: (StateGraph.PackedEdge) -> Bool
  private var isKept: ((ArraySlice<Int>) -> Bool)?
  private var isOnLoop: [Bool]
  /// For each node, the lowest place among the open nodes that it is known to reach.
  private var lowLinks: [Int32]
  /// The visited nodes whose components are not complete yet.
  private var open: [Int] = []
  private var calls: [Call] = []

  /// For each configuration, whether it lies on a loop that can be reached from the roots.
  /// Only the edges that are followed count, and only the components that are kept.
  static func nodesOnLoops(
    in graph: StateGraph, from roots: [Int32],
    following isFollowed: @escaping (StateGraph.PackedEdge) -> Bool,
    keeping isKept: ((_ component: ArraySlice<Int>) -> Bool)? = nil
  ) -> [Bool] {
    var finder = LoopFinder(graph: graph, isFollowed: isFollowed)
    finder.isKept = isKept
    for root in roots where finder.lowLinks[Int(root)] == unvisited {
      finder.search(from: Int(root))
    }
    return finder.isOnLoop
  }

  private init(graph: StateGraph, isFollowed: @escaping (StateGraph.PackedEdge) -> Bool) {
    self.graph = graph
    self.isFollowed = isFollowed
    isOnLoop = Array(repeating: false, count: graph.count)
    lowLinks = Array(repeating: Self.unvisited, count: graph.count)
  }

  private mutating func search(from root: Int) {
    enter(root)
    while let call = calls.last {
      if let index = calls[calls.count - 1].edgesLeft.popFirst() {
        follow(graph.edges[index], from: call.node)
      } else {
        leave(call)
      }
    }
  }

  private mutating func enter(_ node: Int) {
    open.append(node)
    lowLinks[node] = Int32(open.count)
    calls.append(Call(node: node, place: open.count, edgesLeft: graph.edgeIndices(from: node)))
  }

  private mutating func follow(_ edge: StateGraph.PackedEdge, from node: Int) {
    guard isFollowed(edge) else { return }

    if edge.target == node {
      isOnLoop[node] = true
    } else if lowLinks[edge.target] == Self.unvisited {
      enter(edge.target)
    } else {
      lowLinks[node] = min(lowLinks[node], lowLinks[edge.target])
    }
  }

  private mutating func leave(_ call: Call) {
    calls.removeLast()
    if lowLinks[call.node] == call.place {
      closeComponent(ofSize: open.count - call.place + 1)
    }
    if let caller = calls.last?.node {
      lowLinks[caller] = min(lowLinks[caller], lowLinks[call.node])
    }
  }

  /// Takes a complete component off the top of the open nodes.
  private mutating func closeComponent(ofSize size: Int) {
    let hasLoop: Bool = size > 1 || isOnLoop[open[open.count - 1]]
    let counts: Bool = hasLoop && isKept?(open.suffix(size)) != false
    for member in open.suffix(size) {
      lowLinks[member] = Self.closed
      isOnLoop[member] = counts
    }
    open.removeLast(size)
  }
}
