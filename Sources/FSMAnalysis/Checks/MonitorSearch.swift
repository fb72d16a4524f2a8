import FSMModel

extension StateGraph {
  /// A shortest path that breaks a monitor.
  func shortestPath(breaking monitor: some PathMonitor) -> [Edge]? {
    var search = MonitorSearch(graph: self, monitor: monitor)
    return search.run()
  }
}

/// A breadth-first search of a graph and a monitor together.
private struct MonitorSearch<Monitor: PathMonitor> {
  /// How the search came to a pair of a configuration and a memory.
  private struct Link {
    /// The entry of the queue that it came from. There is none for the start.
    let parent: OptionalIndex
    /// An index into the graph's edges, or with no parent into its starts.
    let edge: Int32
  }

  private struct Entry {
    let node: Int32
    let memory: Int32
    let link: Link
  }

  private let graph: StateGraph
  private let monitor: Monitor
  /// The memories that the monitor has had. Everywhere else, they go by their numbers.
  private let memories: Numbering<UInt64> = .init([0])
  /// The verdicts so far, by memory and then by route.
  private var verdicts: [[PathVerdict<Int>?]] = []
  /// The pairs that have been queued, by memory and then by configuration.
  private var isQueued: [[Bool]] = []
  private var queue: [Entry] = []

  init(graph: StateGraph, monitor: Monitor) {
    self.graph = graph
    self.monitor = monitor
  }

  mutating func run() -> [StateGraph.Edge]? {
    for (index, start) in graph.starts.enumerated() {
      let link = Link(parent: nil, edge: Int32(index))
      let isBroken: Bool = follow(start.route, to: start.target, remembering: 0, by: link)
      if isBroken { return path(endingWith: link) }
    }

    var head = 0
    while head < queue.count {
      let memory = Int(queue[head].memory)
      for index in graph.edgeIndices(from: Int(queue[head].node)) {
        let edge: StateGraph.PackedEdge = graph.edges[index]
        let link = Link(parent: OptionalIndex(head), edge: Int32(index))
        let isBroken: Bool = follow(edge.route, to: edge.target, remembering: memory, by: link)
        if isBroken { return path(endingWith: link) }
      }
      head += 1
    }
    return nil
  }

  /// Queues where a route leads, if that is new and still watched. Returns whether the route
  /// breaks the monitor.
  private mutating func follow(
    _ route: Int, to target: Int, remembering memory: Int, by link: Link
  ) -> Bool {
    switch verdict(on: route, remembering: memory) {
    case .broken:
      return true
    case .safe:
      return false
    case .watching(let next):
      while isQueued.count <= next {
        isQueued.append(Array(repeating: false, count: graph.count))
      }
      if !isQueued[next][target] {
        isQueued[next][target] = true
        queue.append(Entry(node: Int32(target), memory: Int32(next), link: link))
      }
      return false
    }
  }

  private mutating func verdict(on route: Int, remembering memory: Int) -> PathVerdict<Int> {
    while verdicts.count <= memory {
      verdicts.append(Array(repeating: nil, count: graph.routes.count))
    }
    if let known = verdicts[memory][route] { return known }

    let verdict: PathVerdict<Int> =
      switch monitor.verdict(on: graph.routes[route], remembering: memories[memory]) {
      case .broken: .broken
      case .safe: .safe
      case .watching(let next): .watching(memories.number(next))
      }
    verdicts[memory][route] = verdict
    return verdict
  }

  private func path(endingWith last: Link) -> [StateGraph.Edge] {
    var backwards: [StateGraph.Edge] = []
    var link: Link = last
    while let parent = link.parent.value {
      let source = Int(queue[parent].node)
      backwards.append(graph.edges[Int(link.edge)].unpacked(from: source))
      link = queue[parent].link
    }
    backwards.append(.start(graph.starts[Int(link.edge)]))
    return backwards.reversed()
  }
}
