import FSMModel

/// Gives each node of a discovered graph the states that a spec has it in.
///
/// Mostly those are the adapter's own names. But a struct has only one name, and the names of an
/// array may be a stack or parallel regions.
struct StateNaming {
  /// A struct is drawn as no more states than this, and an enum in it has no more cases.
  private static let mostStatesOfARecord: Int = 12
  /// The state of a struct in which nothing is set, and of a stack with nothing on it.
  private static let unset: String = "idle"
  private static let emptyStack: String = "empty"

  /// For each node, its state in each region. Most machines have one region.
  private(set) var states: [[String]]
  /// The keys of the data that the spec needs variables for.
  private(set) var keys: [String]

  /// - Parameter mentioned: The names by which the specs speak of states.
  init(of graph: DiscoveredGraph, mentioned: [String]) {
    let nodes: [DiscoveredNode] = graph.nodes.values
    states = nodes.map { [DiscoveredGraph.stateName(joining: $0.names)] }
    keys = graph.keys

    let isMentioned: Bool = states.contains { mentioned.contains($0[0]) }
    let regions: [[String]]? = Self.regions(of: nodes)
    switch nodes[DiscoveredGraph.initial].shape {
    case .record where !isMentioned:
      nameRecords(of: graph, mentioned: mentioned)
    case .array where regions == nil && keys.contains(StateShape.dataName):
      states = nodes.map { [$0.names.last ?? Self.emptyStack] }
    case .array, .record, nil:
      if let regions, !isMentioned, !graph.hasPassages { states = regions }
      if nodes[DiscoveredGraph.initial].shape == .array {
        keys.removeAll { $0 == StateShape.dataName }
      }
      states = states.map { $0 == [""] ? [Self.emptyStack] : $0 }
    }
  }

  var regionCount: Int { states[DiscoveredGraph.initial].count }

  // MARK: Regions

  /// Each node's names in the order of their regions, if they fall into such: groups of which
  /// exactly one name is always there.
  private static func regions(of nodes: [DiscoveredNode]) -> [[String]]? {
    let first: [String] = nodes[DiscoveredGraph.initial].names
    var regionOfName: [String: Int] = Dictionary(zip(first, 0...)) { earlier, _ in earlier }

    var ordered: [[String]] = []
    for node in nodes {
      guard node.names.count == first.count else { return nil }

      // A new name takes a region that the known ones leave free.
      let taken: [Int] = node.names.compactMap { regionOfName[$0] }
      let free: [Int] = first.indices.filter { !taken.contains($0) }
      for (name, region) in zip(node.names.filter { regionOfName[$0] == nil }, free) {
        regionOfName[name] = region
      }

      let regions: [Int] = node.names.compactMap { regionOfName[$0] }
      let isInOrder: Bool = node.shape != .array || regions == Array(first.indices)
      guard regions.sorted() == Array(first.indices), isInOrder else { return nil }
      ordered.append(zip(regions, node.names).sorted { $0.0 < $1.0 }.map(\.1))
    }
    return ordered
  }

  // MARK: Structs

  /// Names each node after its enums, its flags that are true and its optionals that are set.
  private mutating func nameRecords(of graph: DiscoveredGraph, mentioned: [String]) {
    let nodes: [DiscoveredNode] = graph.nodes.values
    let own: [String] = nodes.compactMap { $0[StateShape.dataName].text }
    guard own.count < nodes.count else {
      states = own.map { [$0] }
      keys.removeAll { $0 == StateShape.dataName }
      return
    }
    guard !keys.contains(StateShape.dataName) else { return }

    let aspects: [Aspect] = Self.aspects(of: graph)
    func words(from aspects: [Aspect]) -> [[String]] {
      nodes.map { node in aspects.compactMap { $0.word(for: node) } }
    }

    // Those that the specs speak of are kept, however many states they make.
    var kept: [Aspect] = []
    for word in mentioned where !words(from: kept).joined().contains(word) {
      kept += aspects.filter { words(from: [$0]).contains([word]) }.prefix(1)
    }
    for aspect in aspects {
      let count: Int = Set(words(from: kept + [aspect])).count
      if count > Set(words(from: kept)).count, count <= Self.mostStatesOfARecord {
        kept.append(aspect)
      }
    }

    guard !kept.isEmpty else { return }
    let names: [[String]] = words(from: aspects.filter(kept.contains))
    states = names.map { [$0.isEmpty ? Self.unset : $0.joined(separator: "+")] }
  }

  /// A property that says something about which state a struct is in.
  private enum Aspect: Equatable {
    case enumeration(String)
    case flag(String)
    case optional(String)
    /// A list of cases, of which the last is on top.
    case stack(String)

    func word(for node: DiscoveredNode) -> String? {
      switch self {
      case .enumeration(let key): node[key].text
      case .flag(let key): node[key] == .bool(true) ? key : nil
      case .optional(let key): node[key] == .null ? nil : key
      case .stack(let key): node[key].elements?.last?.text
      }
    }
  }

  /// The most telling first: enums, flags, optionals and stacks, and of each the outermost.
  private static func aspects(of graph: DiscoveredGraph) -> [Aspect] {
    let keys: [String] = graph.keys.sorted { $0.count { $0 == "." } < $1.count { $0 == "." } }
    var enumerations: [Aspect] = []
    var flags: [Aspect] = []
    var optionals: [Aspect] = []
    var stacks: [Aspect] = []

    for key in keys {
      let values: [Value] = graph.values(of: key)
      if values.allSatisfy(\.isCaseName) {
        enumerations.append(.enumeration(key))
      } else if values.contains(.bool(true)) {
        flags.append(.flag(key))
      } else if values.contains(.null) {
        optionals.append(.optional(key))
      } else if values.allSatisfy({ $0.elements?.allSatisfy(\.isCaseName) == true }) {
        stacks.append(.stack(key))
      }
    }
    return enumerations + flags + optionals + stacks
  }
}

extension Value {
  fileprivate var isCaseName: Bool { text.map(Spelling.isIdentifier) == true }
}
