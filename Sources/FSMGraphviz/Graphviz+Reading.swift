import CGraphviz
import FSMFormats
import FSMModel

extension Graphviz {
  private typealias Graph = UnsafeMutablePointer<Agraph_t>

  /// Parses DOT with libcgraph.
  package static func read(dot: String, file: String) throws(Finding) -> DOTGraph {
    let root: Graph
    do { root = try parse(dot) } catch {
      let cause: Substring =
        error.message.split(separator: "\n").first?.trimmingPrefix("Error: ")
        ?? "there is no graph in it"
      let line: Int? = cause.firstRange(of: "line ").flatMap {
        Int(cause[$0.upperBound...].prefix(while: \.isNumber))
      }
      throw Finding(
        .syntax, "not valid DOT: \(Spelling.clipped(String(cause), to: 200))",
        at: SourcePosition(file: file, line: max(1, line ?? 1)))
    }
    defer { agclose(root) }
    var graph = DOTGraph(root: item(root, kind: AGRAPH, in: root))
    graph.isDirected = agisdirected(root) != 0
    let nodes: [UnsafeMutablePointer<Agnode_t>] = members(of: root)
    let indices: [UnsafeMutablePointer<Agnode_t>?: Int] = Dictionary(
      uniqueKeysWithValues: zip(nodes, 0...))
    graph.nodes = nodes.map { item($0, kind: AGNODE, in: root) }
    let edges: [UnsafeMutablePointer<Agedge_t>] = nodes.flatMap { node in
      chain(agfstout(root, node)) { agnxtout(root, $0) }
    }
    graph.edges = edges.sorted { fsmcheck_sequence($0) < fsmcheck_sequence($1) }.map {
      (
        indices[fsmcheck_tail($0)] ?? 0, indices[fsmcheck_head($0)] ?? 0,
        item($0, kind: AGEDGE, in: root)
      )
    }
    func visit(_ parent: Graph, cluster: Int?) {
      for inner in chain(agfstsubg(parent), agnxtsubg).sorted(by: {
        fsmcheck_sequence($0) < fsmcheck_sequence($1)
      }) {
        var found: DOTGraph.Item = item(inner, kind: AGRAPH, in: root)
        guard found.name.hasPrefix("cluster") else {
          visit(inner, cluster: cluster)
          continue
        }
        found.cluster = cluster
        graph.clusters.append(found)
        for node in members(of: inner) {
          graph.nodes[indices[node] ?? 0].cluster = graph.clusters.count - 1
        }
        visit(inner, cluster: graph.clusters.count - 1)
      }
    }
    visit(root, cluster: nil)
    return graph
  }

  private static func members(of graph: Graph) -> [UnsafeMutablePointer<Agnode_t>] {
    chain(agfstnode(graph)) { agnxtnode(graph, $0) }
  }

  private static func chain<Element>(_ first: Element?, _ next: @escaping (Element) -> Element?)
    -> [Element]
  {
    first.map { Array(sequence(first: $0, next: next)) } ?? []
  }

  private static func item(
    _ object: UnsafeMutableRawPointer, kind: some BinaryInteger, in root: Graph
  ) -> DOTGraph.Item {
    var result = DOTGraph.Item(
      name: agnameof(object).map { String(cString: $0) } ?? "", attributes: [:], hasHTMLLabel: false
    )
    for symbol in chain(agnxtattr(root, Int32(kind), nil), { agnxtattr(root, Int32(kind), $0) }) {
      guard let value = agxget(object, symbol) else { continue }
      let name = String(cString: symbol.pointee.name)
      result.attributes[name] = String(cString: value)
      if name == "label" { result.hasHTMLLabel = aghtmlstr(value) != 0 }
    }
    return result
  }
}
