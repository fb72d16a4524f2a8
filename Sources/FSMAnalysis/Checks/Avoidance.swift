import FSMModel

/// The part of a graph that can be reached without entering a state, where the counterexamples to `eventually` lie.
struct Avoidance {
  /// Edges to look at, in the search for a shorter loop, once one has been found.
  private static let patience: Int = 20_000_000

  private let graph: StateGraph
  private let enters: [Bool]
  /// The configurations, breadth-first, with how each was reached.
  private var order: [Int32] = []
  private var arrival: [(parent: Int32, edge: Int32, depth: Int32)]

  init(_ graph: StateGraph, of state: Int) {
    self.graph = graph
    enters = graph.routes.values.map { $0.entered.contains(state) }
    arrival = Array(repeating: (-1, -1, -1), count: graph.count)
    for (index, start) in graph.starts.enumerated()
    where !enters[start.route] && arrival[start.to].depth < 0 {
      arrival[start.to] = (-1, Int32(index), 0)
      order.append(Int32(start.to))
    }
    var head = 0
    while head < order.count {
      let node = Int(order[head])
      for index in graph.edges(from: node).indices where !enters[Int(graph.edges[index].route)] {
        let target = Int(graph.edges[index].target)
        guard arrival[target].depth < 0 else { continue }
        arrival[target] = (Int32(node), Int32(index), arrival[node].depth + 1)
        order.append(Int32(target))
      }
      head += 1
    }
  }

  /// A shortest path that ends in a dead end, or that ends by closing a loop of so many events.
  func shortest() -> (hops: [StateGraph.Hop], loop: Int?)? {
    let isLooping: [Bool] = looping()
    var best: (hops: [StateGraph.Hop], loop: Int?)?
    var work = 0
    for node in order.lazy.map(Int.init) {
      let room: Int = (best?.hops.count ?? .max) - Int(arrival[node].depth) - 2
      guard room >= 0 else { break }
      if node < graph.mapped, graph.edges(from: node).isEmpty, !graph.faulty.contains(node) {
        return (stem(to: node), nil)
      }
      if isLooping[node], best == nil || work < Self.patience,
        let loop = loop(through: node, atMost: room, among: isLooping, work: &work)
      {
        best = (stem(to: node) + loop, loop.count)
      }
    }
    return best
  }

  private func stem(to end: Int) -> [StateGraph.Hop] {
    sequence(first: end) { arrival[$0].parent < 0 ? nil : Int(arrival[$0].parent) }.reversed().map {
      arrival[$0].parent < 0
        ? graph.starts[Int(arrival[$0].edge)]
        : graph.hop(graph.edges[Int(arrival[$0].edge)], from: Int(arrival[$0].parent))
    }
  }

  private func successors(of node: Int) -> some Sequence<StateGraph.Edge> {
    graph.edges(from: node).lazy.filter { !enters[Int($0.route)] }
  }

  /// The configurations that lie on a loop, by Tarjan's algorithm for strongly connected components (1972).
  private func looping() -> [Bool] {
    var result: [Bool] = Array(repeating: false, count: graph.count)
    var low: [Int32] = Array(repeating: 0, count: graph.count)
    var open: [Int] = []
    for root in order.lazy.map(Int.init) where low[root] == 0 {
      var calls: [(node: Int, height: Int, edges: Range<Int>)] = []
      func enter(_ node: Int) {
        open.append(node)
        low[node] = Int32(open.count)
        calls.append((node, open.count, graph.edges(from: node).indices))
      }
      enter(root)
      while let (node, height, _) = calls.last {
        if let index = calls[calls.count - 1].edges.popFirst() {
          guard !enters[Int(graph.edges[index].route)] else { continue }
          let target = Int(graph.edges[index].target)
          if target == node { result[node] = true }
          if low[target] == 0 { enter(target) } else { low[node] = min(low[node], low[target]) }
          continue
        }
        calls.removeLast()
        if low[node] == height {
          for member in open[(height - 1)...] {
            (low[member], result[member]) = (.max, result[member] || open.count > height)
          }
          open.removeLast(open.count - height + 1)
        }
        if let caller = calls.last?.node { low[caller] = min(low[caller], low[node]) }
      }
    }
    return result
  }

  private func loop(through origin: Int, atMost length: Int, among members: [Bool], work: inout Int)
    -> [StateGraph
    .Hop]?
  {
    var reached: [Int: StateGraph.Hop] = [:]
    var level: [Int] = [origin]
    for _ in 0..<length {
      var next: [Int] = []
      for node in level {
        // A loop through an earlier configuration was already tried from there.
        for edge in successors(of: node)
        where members[Int(edge.target)] && arrival[Int(edge.target)].depth >= arrival[origin].depth
        {
          work += 1
          let hop: StateGraph.Hop = graph.hop(edge, from: node)
          if hop.to == origin { return sequence(first: hop) { reached[$0.from] }.reversed() }
          guard reached[hop.to] == nil else { continue }
          reached[hop.to] = hop
          next.append(hop.to)
        }
      }
      guard !next.isEmpty else { break }
      level = next
    }
    return nil
  }
}
