import FSMModel

/// A diagram as DOT text for one of Graphviz's engines.
package struct Layout {
  /// From the best-looking to the fastest. The time that `dot` takes rises steeply with the number of labelled edges.
  enum Strategy: CaseIterable {
    case careful, quick, forces
  }

  let diagram: Diagram
  let strategy: Strategy
  let bundles: [[Int]]
  /// The bundles whose labels each bundle carries. A state's loops lie inside each other, so the outermost carries them all.
  private(set) var carried: [[Int]]

  private init(diagram original: Diagram, strategy: Strategy) {
    let diagram: Diagram = strategy == .forces ? original : original.withSignposts()
    let bundles: [[Int]] = diagram.bundles
    (self.diagram, self.strategy, self.bundles, carried) = (
      diagram, strategy, bundles, bundles.indices.map { [$0] }
    )
    let loops: [Int] = bundles.indices.filter {
      diagram.edges[bundles[$0][0]].from == diagram.edges[bundles[$0][0]].to
    }
    for group in Dictionary(grouping: loops, by: { diagram.edges[bundles[$0][0]].from }).values {
      for bundle in group { carried[bundle] = bundle == group.last ? group : [] }
    }
  }

  /// The layouts worth trying for a diagram of this size, the best first.
  package static func attempts(for diagram: Diagram) -> [Layout] {
    let bundles: [[Int]] = diagram.bundles
    let size: Int = bundles.count { diagram.edges[$0[0]].from != diagram.edges[$0[0]].to }
    let skipped: Int =
      size <= 260 && diagram.nodes.count <= 80
      ? 0 : size <= 520 && diagram.nodes.count <= 300 ? 1 : 2
    return Strategy.allCases.dropFirst(skipped).map { Layout(diagram: diagram, strategy: $0) }
  }

  package var engine: String { strategy == .forces ? "sfdp" : "dot" }

  /// The label's lines for each edge of a bundle. What does not fit is in the tooltips.
  func lines(of bundle: [Int]) -> [[String]] {
    var room: Int = strategy == .forces ? 0 : bundles.count > 60 ? 3 : 12
    var result: [[String]] = bundle.map { index in
      let edge: Diagram.Edge = diagram.edges[index]
      guard room > 0 || edge.isEvidence
      else { return [] }
      room -= edge.lines.count
      return edge.lines
    }
    let hidden: [Int] = bundle.indices.filter {
      result[$0].isEmpty && !diagram.edges[bundle[$0]].lines.isEmpty
    }
    if let first = hidden.first, strategy != .forces {
      result[first] =
        hidden.count == 1 ? diagram.edges[bundle[first]].lines : ["… \(hidden.count) more"]
    }
    return result
  }

  package var dot: String {
    // Without `newrank`, Graphviz 2.42 often crashes on clusters with labelled edges.
    let settings: String =
      switch strategy {
      case .careful:
        "newrank=true nodesep=0.35 ranksep=\(diagram.isLeftToRight ? 0.7 : 0.4)"
          + (bundles.count > 60 ? " nslimit=8 nslimit1=8" : "")
      case .quick: "newrank=true nslimit=1 nslimit1=1 mclimit=0.1 splines=line"
      case .forces: "overlap=prism outputorder=edgesfirst"
      }
    let inside: [Int?: [Int]] = Dictionary(grouping: diagram.nodes.indices) {
      strategy == .forces ? nil : diagram.nodes[$0].parent
    }
    let head: [String] = [
      "digraph fsmcheck {",
      "graph [\(settings) compound=true rankdir=\(diagram.isLeftToRight ? "LR" : "TB") bgcolor=white pad=0.25 fontname=Helvetica labelloc=t label=<\(heading)>]",
      "node [fontname=Helvetica fontsize=12 shape=box margin=\"0.16,0.08\" height=0.4]",
      "edge [fontname=Helvetica fontsize=10 arrowsize=0.75]",
    ]
    return (head + statements(in: nil, inside) + bundles.indices.map(arrow) + ["}"]).joined(
      separator: "\n") + "\n"
  }

  /// The title, the totals and the legend.
  private var heading: String {
    func text(_ line: String) -> String {
      Spelling.printable(Spelling.clipped(line, to: 160)).markup.replacing("\\", with: "\\\\")
    }
    let keys: [String] = diagram.legend.map { look in
      let style: String =
        look.line == .dashed || look.line == .heavy
        ? #" style="dashed""# : look.line == .dotted ? #" style="dotted""# : ""
      let width: Int = look.line == .heavy || look.line == .double ? 3 : 1
      return
        #"<td border="\#(width)" color="\#(look.ink)" bgcolor="\#(look.fill)"\#(style)><font point-size="10" color="\#(look.ink)">\#(look.meaning)</font></td>"#
    }
    let rows: [String] =
      [##"<font point-size="17" color="#1b2129"><b>\##(text(diagram.title))</b></font>"##]
      + (diagram.subtitles
      + (strategy == .forces ? ["too large for labels: hover over an arrow to read it"] : [])).map {
        ##"<font point-size="11" color="#39414b">\##(text($0))</font>"##
      }
      + (keys.isEmpty
        ? []
        : [#"<table border="0" cellspacing="6" cellpadding="5"><tr>\#(keys.joined())</tr></table>"#])
      + [" "]
    return
      #"<table border="0" cellspacing="0" cellpadding="1">\#(rows.map { "<tr><td>\($0)</td></tr>" }.joined())</table>"#
  }

  private func isCluster(_ node: Int) -> Bool {
    strategy != .forces && [.compound, .parallel].contains(diagram.nodes[node].shape)
  }

  private func statements(in parent: Int?, _ inside: [Int?: [Int]]) -> [String] {
    (inside[parent] ?? []).flatMap { index in
      let node: Diagram.Node = diagram.nodes[index]
      let common: String =
        "id=n\(index) class=\"\(node.look.name)\" label=\"\(node.lines.map(\.dotLabel).joined(separator: "\\n"))\" fontcolor=\"#1b2129\" color=\"\(node.look.ink)\""
      let outline: String =
        "\(common) penwidth=\(node.look.line.outlineWidth) style=\"rounded,filled\(node.look.line.pattern)\""
      guard isCluster(index) else {
        return ["n\(index) [\(attributes(of: node, common: common, outline: outline))]"]
      }
      // A cluster cannot be an arrow's end, so it holds a point, which is also where its initial arrow starts.
      let point: String =
        "n\(index) [id=p\(index) shape=point label=\"\" "
        + (node.shape == .parallel ? "width=0.03" : "width=0.12")
        + " color=\"#39414b\"]"
      return [
        "subgraph cluster_\(index) {",
        "graph [\(outline) fillcolor=\"#fafbfc\" fontsize=12 labeljust=l margin=14]",
        point,
      ] + statements(in: index, inside) + ["}"]
    }
  }

  private func attributes(of node: Diagram.Node, common: String, outline: String) -> String {
    switch node.shape {
    case .state, .compound, .parallel: "\(outline) fillcolor=\"\(node.look.fill)\""
    case .final: "\(outline) fillcolor=\"\(node.look.fill)\" peripheries=2"
    case .history: "\(common) shape=circle width=0.35 height=0.35 margin=0 fixedsize=true"
    case .choice: "\(common) shape=diamond width=0.3 height=0.3"
    case .start: "\(common) shape=point width=0.14 height=0.14"
    case .note:
      "\(common) shape=ellipse style=filled fillcolor=\"#eceff2\" penwidth=0 fontsize=11 margin=0.04"
    case .input: "\(common) style=filled fillcolor=\"#eceff2\" penwidth=0 fontsize=11"
    }
  }

  private func arrow(_ number: Int) -> String {
    let edge: Diagram.Edge = diagram.edges[bundles[number][0]]
    let (look, lines): (Diagram.Look, [String]) = (
      edge.look, carried[number].flatMap { self.lines(of: bundles[$0]).joined() }
    )
    let color: String =
      look.line == .double
      ? "\(look.ink):\(look.ink)" : edge.key == nil && look == .plain ? "#7a838e" : look.ink
    var attributes: [String] = [
      "id=e\(number) class=\"\(look.name)\" color=\"\(color)\" penwidth=\(look.line.arrowWidth) style=\"solid\(look.line.pattern)\""
    ]
    // The spaces keep a label off its own line and the next.
    if !lines.isEmpty {
      attributes.append(
        "fontcolor=\"\(look.ink)\" label=\"\(lines.map { "\u{A0}\u{A0}\($0.dotLabel)\u{A0}\u{A0}\\l" }.joined())\""
      )
    }
    if isCluster(edge.from), !diagram.contains(edge.to, in: edge.from) {
      attributes.append("ltail=cluster_\(edge.from)")
    }
    if isCluster(edge.to), !diagram.contains(edge.from, in: edge.to) {
      attributes.append("lhead=cluster_\(edge.to)")
    }
    if attributes.last?.hasPrefix("l") == true { attributes.append("minlen=2") }

    return "n\(edge.from) -> n\(edge.to) [\(attributes.joined(separator: " "))]"
  }
}

extension Diagram.Look.Line {
  fileprivate var pattern: String {
    self == .dashed || self == .heavy ? ",dashed" : self == .dotted ? ",dotted" : ""
  }
  fileprivate var arrowWidth: Double {
    self == .heavy ? 2.6 : self == .double ? 1.3 : self == .dotted ? 1.6 : 1.2
  }
  fileprivate var outlineWidth: Double { self == .heavy || self == .double ? 2.6 : arrowWidth }
}
