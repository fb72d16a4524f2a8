import FSMModel

/// Data that never stops growing, with the events that make it grow.
struct Growth {
  let key: String
  let events: [String]
  /// The value with which the machine starts, and one that it came to.
  let first: Value
  let reached: Value
}

/// Tells data that grows for ever from data that is only large.
///
/// It goes to where a value is largest, and sends the last few events again and again.
struct GrowthProbe {
  private static let longestCycle: Int = 4
  /// A value counts as endless once it has grown this often. Discovery could not go so deep anyway.
  private static let rounds: Int = 1500
  /// So does a list or a text of this length.
  private static let endlessLength: Int = 100
  private static let mostKeys: Int = 5

  let implementation: Implementation
  let graph: DiscoveredGraph
  let rules: DiscoveryRules
  /// For each node, the test that first reached it.
  let paths: [[Exchange]]

  func growth() async throws(Finding) -> Growth? {
    let nodes: [DiscoveredNode] = graph.nodes.values
    let largest: [(key: String, node: Int)] = graph.keys.compactMap { key in
      nodes.indices.max { nodes[$0][key].size < nodes[$1][key].size }.map { (key, $0) }
    }

    // What was largest only lately is the likeliest to be growing still.
    for (key, node) in largest.sorted(by: { $0.node > $1.node }).prefix(Self.mostKeys) {
      let path: Path = paths[node].map(\.stimulus)
      for length in 1...Self.longestCycle where length < path.count {
        guard try await keepsGrowing(key, after: path, repeating: path.suffix(length)) else {
          continue
        }
        return Growth(
          key: key, events: (events(adding: key) + [path[path.count - 1].name]).distinct,
          first: nodes[DiscoveredGraph.initial][key], reached: nodes[node][key])
      }
    }
    return nil
  }

  /// The events that make a value larger, and do not just set it to one that is larger.
  private func events(adding key: String) -> [String] {
    let growing: [DiscoveredGraph.Edge] = graph.edges.filter { edge in
      graph.nodes[edge.target][key].size > graph.nodes[edge.source][key].size
    }
    let sizes: [Signal: Set<Double>] = Dictionary(grouping: growing, by: \.event)
      .mapValues { edges in Set(edges.map { graph.nodes[$0.target][key].size }) }
    return graph.events.filter { sizes[$0, default: []].count > 1 }.map(\.name)
  }

  private func keepsGrowing(
    _ key: String, after path: Path, repeating cycle: ArraySlice<Stimulus>
  ) async throws(Finding) -> Bool {
    guard var node = try await follow(path[...], from: nil) else { return false }

    for _ in 0..<Self.rounds {
      guard let next = try await follow(cycle, from: node), next[key].size > node[key].size else {
        return false
      }
      if next[key].number == nil, next[key].size >= Double(Self.endlessLength) { break }
      node = next
    }
    return true
  }

  /// Where some stimuli lead, unless one of them is excluded or breaks the machine.
  private func follow(
    _ stimuli: ArraySlice<Stimulus>, from start: DiscoveredNode?
  ) async throws(Finding) -> DiscoveredNode? {
    var node: DiscoveredNode? = start
    for stimulus in stimuli {
      if let node, let event = stimulus.event, rules.exclusion(of: event, in: node) != nil {
        return nil
      }
      node = try await implementation.apply(stimulus).machineReply.flatMap(DiscoveredNode.init)
      if node == nil { return nil }
    }
    return node
  }
}

extension Value {
  /// The length of a list or a text, or how far a number is from 0.
  fileprivate var size: Double {
    number.map(abs) ?? Double(elements?.count ?? text?.count ?? 0)
  }
}
