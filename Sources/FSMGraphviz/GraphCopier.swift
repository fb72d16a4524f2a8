import CGraphviz
import FSMFormats

/// Copies a graph out of libcgraph's memory.
struct GraphCopier {
  private typealias Graph = Graphviz.Graph
  private typealias Node = UnsafeMutablePointer<Agnode_t>
  private typealias Edge = UnsafeMutablePointer<Agedge_t>

  private let root: Graph
  private let nodes: [Node]
  private let indicesByNode: [Node: Int]

  init(_ root: Graphviz.Graph) {
    self.root = root
    nodes = Self.nodes(of: root)
    indicesByNode = Dictionary(uniqueKeysWithValues: zip(nodes, nodes.indices))
  }

  func copy() -> DOTGraph {
    var graph = DOTGraph(root: item(for: root, kind: AGRAPH))
    graph.isDirected = agisdirected(root) != 0
    graph.nodes = nodes.map { item(for: $0, kind: AGNODE) }
    graph.edges = edges.compactMap(copy(of:))
    addClusters(under: root, enclosedBy: nil, to: &graph)
    return graph
  }

  private func copy(of edge: Edge) -> DOTGraph.Edge? {
    guard let tail = indicesByNode[fsmcheck_tail(edge)] else { return nil }
    guard let head = indicesByNode[fsmcheck_head(edge)] else { return nil }
    return DOTGraph.Edge(tail: tail, head: head, item: item(for: edge, kind: AGEDGE))
  }

  /// Subgraphs that are not clusters are only looked through.
  private func addClusters(under parent: Graph, enclosedBy outer: Int?, to graph: inout DOTGraph) {
    for subgraph in Self.subgraphs(of: parent) {
      var cluster: DOTGraph.Item = item(for: subgraph, kind: AGRAPH)
      guard cluster.name.hasPrefix("cluster") else {
        addClusters(under: subgraph, enclosedBy: outer, to: &graph)
        continue
      }

      let index: Int = graph.clusters.count
      cluster.cluster = outer
      graph.clusters.append(cluster)

      // Inner clusters come afterwards, so each node ends up with its innermost.
      for node in Self.nodes(of: subgraph).compactMap({ indicesByNode[$0] }) {
        graph.nodes[node].cluster = index
      }
      addClusters(under: subgraph, enclosedBy: index, to: &graph)
    }
  }

  private func item(
    for object: UnsafeMutableRawPointer, kind: some BinaryInteger
  ) -> DOTGraph.Item {
    let kind = Int32(kind)
    var item = DOTGraph.Item(name: agnameof(object).map { String(cString: $0) } ?? "")

    for attribute in Self.list(from: agnxtattr(root, kind, nil), { agnxtattr(root, kind, $0) }) {
      guard let value = agxget(object, attribute) else { continue }
      let name = String(cString: attribute.pointee.name)
      item.attributes[name] = String(cString: value)
      if name == "label" { item.hasHTMLLabel = aghtmlstr(value) != 0 }
    }
    return item
  }

  // MARK: The library's lists

  private var edges: [Edge] {
    let outgoing: [Edge] = nodes.flatMap { node in
      Self.list(from: agfstout(root, node)) { agnxtout(root, $0) }
    }
    return Self.inFileOrder(outgoing)
  }

  private static func nodes(of graph: Graph) -> [Node] {
    list(from: agfstnode(graph)) { agnxtnode(graph, $0) }
  }

  private static func subgraphs(of graph: Graph) -> [Graph] {
    inFileOrder(list(from: agfstsubg(graph)) { agnxtsubg($0) })
  }

  private static func inFileOrder<Object>(
    _ objects: [UnsafeMutablePointer<Object>]
  ) -> [UnsafeMutablePointer<Object>] {
    objects.sorted { fsmcheck_sequence($0) < fsmcheck_sequence($1) }
  }

  private static func list<Element>(
    from first: Element?, _ next: (Element) -> Element?
  ) -> [Element] {
    var elements: [Element] = []
    var current: Element? = first
    while let element = current {
      elements.append(element)
      current = next(element)
    }
    return elements
  }
}
