import FSMRunner

/// A picture to be laid out: of a machine, a rule set or a change.
package struct Diagram {
  /// How something is drawn. Each look has a line of its own, so that none relies on colour alone.
  struct Look: Hashable {
    enum Line: String {
      case solid, dashed, dotted, double, heavy
    }

    var name: String
    var meaning: String
    var ink: String
    var fill: String
    var line: Line

    // Blue, amber and vermilion stay apart under each common colour blindness, and all are dark enough for text on white.
    static let covered: Look = .init(
      name: "covered", meaning: "scenario (× times)", ink: "#0b5fa5", fill: "#e3f0fb", line: .solid)
    static let generated: Look = .init(
      name: "generated", meaning: "generated tests only", ink: "#9a6200", fill: "#fff3d6",
      line: .dashed)
    static let uncovered: Look = .init(
      name: "uncovered", meaning: "no test", ink: "#5f6670", fill: "#ffffff", line: .dotted)
    static let failed: Look = .init(
      name: "failed", meaning: "failed", ink: "#c4200c", fill: "#fde3de", line: .double)
    static let unexpected: Look = .init(
      name: "unexpected", meaning: "not in the spec", ink: "#86198f", fill: "#f8e6fa", line: .heavy)
    /// For a graph that was drawn without running anything.
    static let plain: Look = .init(
      name: "uncovered", meaning: "", ink: "#39414b", fill: "#f4f6f8", line: .solid)

    static func of(_ standing: Coverage.Standing) -> Look {
      [covered, generated, failed, unexpected].first { $0.name == standing.rawValue } ?? uncovered
    }
  }

  struct Node {
    enum Shape {
      case state, final, compound, parallel, history, choice, start, note, input
    }

    var lines: [String]
    var shape: Shape
    var look: Look = .plain
    var parent: Int?
    var tooltip: String = ""
    /// What the HTML page finds it by. Only a node that has this is a state or a rule.
    var key: String?
  }

  struct Edge {
    var from: Int
    var to: Int
    var lines: [String] = []
    var look: Look = .plain
    var tooltip: String = ""
    /// What the HTML page finds it by. Only an edge that has this is a transition.
    var key: String?

    /// Whether it shows a failure or the way to one, and so must never be tidied away.
    var isEvidence: Bool {
      look == .failed || look == .unexpected || lines.first?.hasPrefix("(") == true
    }
  }

  var title: String
  var subtitles: [String] = []
  var legend: [Look] = []
  var nodes: [Node] = []
  var edges: [Edge] = []
  var isLeftToRight: Bool = false

  package var size: Int { nodes.count + edges.count }

  mutating func add(_ node: Node) -> Int {
    nodes.append(node)
    return nodes.count - 1
  }

  func contains(_ node: Int, in group: Int) -> Bool {
    sequence(first: node) { nodes[$0].parent }.contains(group)
  }

  /// The edges that share their ends and their look, which are drawn as one arrow with a label for each.
  var bundles: [[Int]] {
    let keys: [[AnyHashable]] = edges.map { [$0.from, $0.to, $0.look, $0.key == nil] }
    let groups: [[AnyHashable]: [Int]] = Dictionary(grouping: edges.indices) { keys[$0] }
    return edges.indices.compactMap { index in
      groups[keys[index]].flatMap { $0[0] == index ? $0 : nil }
    }
  }

  /// In a crowded diagram, the arrows into a state that very many others lead to end at small signposts instead.
  func withSignposts() -> Diagram {
    let groups: [[Int]] = bundles.filter {
      edges[$0[0]].from != edges[$0[0]].to && edges[$0[0]].key != nil
    }
    guard groups.count > 60 else { return self }
    var result: Diagram = self
    for (hub, incoming) in Dictionary(grouping: groups, by: { edges[$0[0]].to }).inKeyOrder
    where incoming.count >= 9 {
      for bundle in incoming.dropFirst() where !bundle.contains(where: { edges[$0].isEvidence }) {
        let sign: Int = result.add(
          Node(
            lines: ["to " + (nodes[hub].lines.first ?? "")], shape: .note,
            parent: nodes[edges[bundle[0]].from].parent))
        for edge in bundle { result.edges[edge].to = sign }
      }
    }
    return result
  }

  /// The part that these edges, and the nodes that they join, make up.
  func keeping(edges kept: [Int]) -> Diagram {
    let used: [Int] = Set(
      kept.flatMap { [edges[$0].from, edges[$0].to] }.flatMap {
        sequence(first: $0) { nodes[$0].parent }
      }
    ).sorted()
    let places: [Int: Int] = Dictionary(uniqueKeysWithValues: zip(used, 0...))
    var part: Diagram = self
    part.nodes = used.map { nodes[$0] }
    part.edges = kept.map { edges[$0] }
    for index in part.nodes.indices {
      part.nodes[index].parent = part.nodes[index].parent.flatMap { places[$0] }
    }
    for index in part.edges.indices {
      (part.edges[index].from, part.edges[index].to) = (
        places[part.edges[index].from] ?? 0, places[part.edges[index].to] ?? 0
      )
    }
    return part
  }
}
