import FSMModel

/// Data that never stops growing, with the events that make it grow.
struct Growth {
  /// A way to tell how large some of the data is.
  enum Measure {
    /// The length of a list or a text, or how far a number is from 0.
    case size(of: String)
    /// How far from 0 the numbers in a list go, such as the counts in a dictionary.
    case largestElement(of: String)

    var key: String {
      switch self {
      case .size(let key), .largestElement(let key): key
      }
    }

    /// The value whose size counts.
    func value(in node: DiscoveredNode) -> Value {
      guard case .largestElement = self else { return node[key] }
      return node[key].elements?.filter { $0.number != nil }.max { $0.size < $1.size } ?? .null
    }

    fileprivate func size(in node: DiscoveredNode) -> Double {
      value(in: node).size
    }
  }

  let measure: Measure
  let events: [String]
  /// The value with which the machine starts, and then each new one on the way to the largest.
  let values: [Value]
}

/// Tells data that grows for ever from data that is only large.
///
/// It goes to where a value is largest, and sends the last few events again and again.
struct GrowthProbe {
  /// An invariant that turned out to be false on the way.
  struct Breach {
    let invariant: DiscoveryRules.Invariant
    let node: DiscoveredNode
    let path: [Exchange]
  }

  private static let longestCycle: Int = 4
  /// A value counts as endless once it has grown this often. Discovery could not go so deep anyway.
  private static let rounds: Int = 1500
  /// So does a list or a text of this length.
  private static let endlessLength: Int = 100
  private static let mostMeasures: Int = 6

  private(set) var breach: Breach?

  private let implementation: Implementation
  private let graph: DiscoveredGraph
  private let rules: DiscoveryRules
  /// For each node, the test that first reached it.
  private let paths: [[Exchange]]
  /// The test that is being played.
  private var exchanges: [Exchange] = []

  init(
    _ implementation: Implementation, graph: DiscoveredGraph, rules: DiscoveryRules,
    paths: [[Exchange]]
  ) {
    self.implementation = implementation
    self.graph = graph
    self.rules = rules
    self.paths = paths
  }

  mutating func growth() async throws(Finding) -> Growth? {
    let nodes: [DiscoveredNode] = graph.nodes.values
    let measures: [Growth.Measure] = graph.keys.flatMap {
      [.size(of: $0), .largestElement(of: $0)]
    }
    let largest: [(measure: Growth.Measure, node: Int)] = measures.compactMap { measure in
      let sizes: [Double] = nodes.map(measure.size)
      guard let node = sizes.indices.max(by: { sizes[$0] < sizes[$1] }) else { return nil }
      return sizes[node] > 0 ? (measure, node) : nil
    }

    // What was largest only lately is the likeliest to be growing still.
    for (measure, node) in largest.sorted(by: { $0.node > $1.node }).prefix(Self.mostMeasures) {
      let path: Path = paths[node].map(\.stimulus)
      for length in 1...Self.longestCycle where length < path.count {
        guard try await keepsGrowing(measure, after: path, repeating: path.suffix(length)) else {
          continue
        }

        let way: [DiscoveredNode] = exchanges.compactMap(\.observation.machineReply)
          .compactMap(rules.node)
        return Growth(
          measure: measure,
          events: (events(adding: measure) + [path[path.count - 1].name]).distinct,
          values: way.map(measure.value).distinct)
      }
    }
    return nil
  }

  /// The events that make a value larger, and do not just set it to one that is larger.
  private func events(adding measure: Growth.Measure) -> [String] {
    let sizes: [Double] = graph.nodes.values.map(measure.size)
    let growing: [DiscoveredGraph.Edge] = graph.edges.filter { sizes[$0.target] > sizes[$0.source] }
    let reached: [Signal: Set<Double>] = Dictionary(grouping: growing, by: \.event)
      .mapValues { edges in Set(edges.map { sizes[$0.target] }) }
    return graph.events.filter { reached[$0, default: []].count > 1 }.map(\.name)
  }

  private mutating func keepsGrowing(
    _ measure: Growth.Measure, after path: Path, repeating cycle: ArraySlice<Stimulus>
  ) async throws(Finding) -> Bool {
    exchanges = []
    guard var node = try await follow(path[...], from: nil) else { return false }

    for _ in 0..<Self.rounds {
      guard let next = try await follow(cycle, from: node),
        measure.size(in: next) > measure.size(in: node)
      else { return false }

      let value: Value = measure.value(in: next)
      if value.number == nil, value.size >= Double(Self.endlessLength) { break }
      node = next
    }
    return true
  }

  /// Where some stimuli lead, unless one of them is excluded or breaks the machine.
  private mutating func follow(
    _ stimuli: ArraySlice<Stimulus>, from start: DiscoveredNode?
  ) async throws(Finding) -> DiscoveredNode? {
    var node: DiscoveredNode? = start
    for stimulus in stimuli {
      if let node, let event = stimulus.event, rules.exclusion(of: event, in: node) != nil {
        return nil
      }

      let observation: Observation = try await implementation.apply(stimulus)
      exchanges.append(Exchange(stimulus: stimulus, observation: observation))
      guard let next = observation.machineReply.flatMap(rules.node) else { return nil }

      if breach == nil, let invariant = rules.invariant(brokenIn: next) {
        breach = Breach(invariant: invariant, node: next, path: exchanges)
      }
      node = next
    }
    return node
  }
}

extension Value {
  fileprivate var size: Double {
    number.map(abs) ?? Double(elements?.count ?? text?.count ?? 0)
  }
}
