import FSMModel

/// The parts of a graph that belong to a machine, as opposed to its legend, captions and layout.
struct DOTDrawing {
  /// An edge, with the place where it is written.
  struct Arrow {
    let edge: DOTGraph.Edge
    let position: SourcePosition

    var tail: Int { edge.tail }
    var head: Int { edge.head }
  }

  /// The graph attribute with which the writer names the machine, and says that there is nothing
  /// to guess.
  static let exportAttribute: String = "fsmcheck"
  /// How the mark of a start is named, by the writer and by tools that learn automata.
  static let startPrefix: String = "__start"

  private static let shapesWithNoOutline: Set<String> = ["none", "plaintext", "plain"]
  private static let startLabels: Set<String> = ["start", "init", "initial"]
  private static let legendTitles: Set<String> = ["legend", "key", "cluster_legend", "cluster_key"]

  let graph: DOTGraph
  /// The machine's name, if this project wrote the graph.
  let exportedName: String?
  /// The nodes that only mark where a start is.
  private(set) var startMarks: Set<Int> = []
  /// The nodes that are states.
  private(set) var stateNodes: [Int] = []
  /// The visible edges between states.
  private(set) var transitions: [Arrow] = []
  /// The edges out of the marks of a start.
  private(set) var starts: [Arrow] = []

  /// Every edge, whatever it stands for.
  private(set) var allArrows: [Arrow] = []

  private let lines: DOTLines
  let context: ImportContext

  init(_ graph: DOTGraph, _ lines: DOTLines, _ context: ImportContext) {
    self.graph = graph
    self.lines = lines
    self.context = context
    exportedName = graph.root[Self.exportAttribute].nonEmpty.map { Entities.html.decode($0) }

    let arrows: [Arrow] = graph.edges.indices.map(arrow(forEdge:))
    let visible: [Arrow] = arrows.filter { !$0.edge.item.isInvisible }
    let heads = Set(visible.map(\.head))
    let joined: Set<Int> = heads.union(visible.map(\.tail))

    let labelled = Set(
      visible.filter { !$0.edge.labelLines.isEmpty }.flatMap { [$0.tail, $0.head] })
    let hasOutlines: Bool = graph.nodes.contains { !Self.shapesWithNoOutline.contains($0.shape) }
    let areAllNotes: Bool = graph.nodes.allSatisfy { $0.shape == "note" }

    for (index, node) in graph.nodes.enumerated() {
      // A line with no label only ties a note to what it is about.
      if node.shape == "note", !labelled.contains(index), !areAllNotes, !node.hasClass("state") {
        continue
      }

      // Bare text among drawn states, with only a plain arrow out of it, points at the start.
      let pointsAtState: Bool =
        Self.shapesWithNoOutline.contains(node.shape) && hasOutlines && !labelled.contains(index)
        && joined.contains(index) && !heads.contains(index) && node["label"] == "\\N"

      if pointsAtState || Self.marksStart(node, isEntered: heads.contains(index)) {
        startMarks.insert(index)
      } else if !isDecoration(node, hasEdges: joined.contains(index)) {
        stateNodes.append(index)
      }
    }

    let states = Set(stateNodes)
    transitions = visible.filter { states.contains($0.tail) && states.contains($0.head) }
    allArrows = arrows
    starts = arrows.filter { startMarks.contains($0.tail) && !startMarks.contains($0.head) }
  }

  var isExported: Bool { exportedName != nil }

  /// The nodes that a transition leaves.
  var sourceNodes: Set<Int> { Set(transitions.map(\.tail)) }

  func position(ofNode node: Int) -> SourcePosition {
    context.position(line: lines.firstMentions[graph.nodes[node].name] ?? 1)
  }

  private func arrow(forEdge index: Int) -> Arrow {
    let edge: DOTGraph.Edge = graph.edges[index]
    // An arrow to or from a subgraph makes several edges, and then only a node's line is sure.
    guard lines.arrows.count == graph.edges.count else {
      return Arrow(edge: edge, position: position(ofNode: edge.tail))
    }
    return Arrow(edge: edge, position: context.position(line: lines.arrows[index]))
  }

  private static func marksStart(_ node: DOTGraph.Item, isEntered: Bool) -> Bool {
    if node.hasClass("initial") { return true }
    if isEntered || node.hasClass("state") { return false }

    if node.name.hasPrefix(startPrefix) || node.name.hasSuffix("-init") { return true }
    if node.shape == "point" || node.isInvisible { return true }

    // A choice is the only state that is drawn with no label.
    guard let label = node.labelLines.first else { return node.shape != "diamond" }
    return shapesWithNoOutline.contains(node.shape) && startLabels.contains(label.lowercased())
  }

  private func isDecoration(_ node: DOTGraph.Item, hasEdges: Bool) -> Bool {
    // A legend that is a cluster may have edges, to show what they mean.
    if isInLegend(node), !hasEdges || node.cluster != nil { return true }

    let isText: Bool = Self.shapesWithNoOutline.contains(node.shape)
    return isText && !hasEdges && !node.hasClass("state")
  }

  private func isInLegend(_ node: DOTGraph.Item) -> Bool {
    guard !isExported else { return false }

    var titles: [String] = [node.name]
    if let cluster = node.cluster {
      titles += [graph.clusters[cluster].name, graph.clusters[cluster]["label"]]
    }
    return titles.contains { Self.legendTitles.contains($0.lowercased()) }
  }
}
