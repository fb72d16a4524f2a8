extension Layout {
  /// The text that Graphviz is given.
  package var dot: String {
    var lines: [String] = [
      "digraph fsmcheck {",
      statement("graph", graphAttributes),
      #"node [fontname=Helvetica fontsize=12 shape=box margin="0.16,0.08" height=0.4]"#,
      "edge [fontname=Helvetica fontsize=10 arrowsize=0.75]",
    ]

    let children: [Int?: [Int]] = Dictionary(grouping: diagram.nodes.indices) { node in
      hasClusters ? diagram.nodes[node].parent : nil
    }
    lines += statements(inside: nil, children: children, labels: labelNodes)
    lines += arrowStatements + stackStatements
    lines.append("}")
    return lines.joined(separator: "\n") + "\n"
  }

  func statement(_ subject: String, _ attributes: [String]) -> String {
    "\(subject) [\(attributes.joined(separator: " "))]"
  }

  // MARK: The graph

  private var graphAttributes: [String] {
    engineSettings + [
      "compound=true",
      "rankdir=\(diagram.isLeftToRight ? "LR" : "TB")",
      "bgcolor=white pad=0.25 fontname=Helvetica labelloc=t",
      "label=<\(heading.source)>",
    ]
  }

  /// Without `newrank`, Graphviz 2.42 often crashes on clusters with labelled edges.
  private var engineSettings: [String] {
    switch strategy {
    case .careful:

      let searchLimits: [String] = isCrowded ? ["nslimit=8 nslimit1=8"] : []
      return ["newrank=true", spacing] + searchLimits
    case .quick:
      return ["newrank=true", "nslimit=1 nslimit1=1 mclimit=0.1", "splines=line"]
    case .forces:
      return ["overlap=prism", "outputorder=edgesfirst"]
    }
  }

  /// Labels that are nodes take up a rank of their own.
  private var spacing: String {
    guard splitsArrows else { return "nodesep=0.35 ranksep=\(diagram.isLeftToRight ? 0.7 : 0.4)" }
    return diagram.isLeftToRight ? "nodesep=0.2 ranksep=0.45" : "nodesep=0.25 ranksep=0.22"
  }

  // MARK: Nodes

  private var hasClusters: Bool { strategy != .forces }

  func isCluster(_ node: Int) -> Bool {
    hasClusters && [.compound, .parallel].contains(diagram.nodes[node].shape)
  }

  private func statements(inside parent: Int?, children: [Int?: [Int]], labels: [Int?: [String]])
    -> [String]
  {
    var lines: [String] = []
    for node in children[parent] ?? [] {
      if isCluster(node) {
        lines += opening(ofCluster: node)
        lines += statements(inside: node, children: children, labels: labels)
        lines.append("}")
      } else {
        lines.append(statement("n\(node)", identity(of: node) + shape(of: diagram.nodes[node])))
      }
    }
    return lines + (labels[parent] ?? [])
  }

  /// Invisible arrows keep each stack in its order.
  private var stackStatements: [String] {
    diagram.stacks.filter { $0.count > 1 && strategy != .forces }.map { stack in
      let chain: String = statement(
        stack.map { "n\($0)" }.joined(separator: " -> "), ["style=invis"])
      return diagram.isLeftToRight ? "{ rank=same \(chain) }" : chain
    }
  }

  private func opening(ofCluster index: Int) -> [String] {
    let node: Diagram.Node = diagram.nodes[index]
    let box: [String] = outline(node.look, fill: NeutralColor.clusterFill)

    // A cluster cannot be an arrow's end, so it holds a point, which is also where its initial
    // arrow starts.
    let point: [String] = [
      "id=\(GroupID.point(index).text)",
      #"shape=point label="""#,
      node.shape == .parallel ? "width=0.03" : "width=0.12",
      #"color="\#(NeutralColor.softText)""#,
    ]

    return [
      "subgraph cluster_\(index) {",
      statement("graph", identity(of: index) + box + ["fontsize=12 labeljust=l margin=14"]),
      statement("n\(index)", point),
    ]
  }

  /// The attributes that every node and cluster has.
  private func identity(of index: Int) -> [String] {
    let node: Diagram.Node = diagram.nodes[index]
    let loops: [String] = foldedLoops[index]?.flatMap(lines(carriedBy:)) ?? []
    let own: String = node.lines.map(\.dotLabel).joined(separator: #"\n"#)
    let label: String =
      loops.isEmpty ? own : own + #"\n"# + loops.map { $0.dotLabel + #"\l"# }.joined()

    return [
      "id=\(GroupID.node(index).text)",
      #"class="\#(node.look.name)""#,
      #"label="\#(label)""#,
      #"fontcolor="\#(NeutralColor.text)""#,
      #"color="\#(node.look.tint.ink)""#,
    ]
  }

  private func shape(of node: Diagram.Node) -> [String] {
    let shaded = #"style=filled fillcolor="\#(NeutralColor.noteFill)" penwidth=0 fontsize=11"#
    return switch node.shape {
    case .state, .compound, .parallel: outline(node.look, fill: node.look.tint.fill)
    case .final: outline(node.look, fill: node.look.tint.fill) + ["peripheries=2"]
    case .history: ["shape=circle width=0.35 height=0.35 margin=0 fixedsize=true"]
    case .choice: ["shape=diamond width=0.3 height=0.3"]
    case .start: ["shape=point width=0.14 height=0.14"]
    case .note: ["shape=ellipse", shaded, "margin=0.04"]
    case .input: [shaded]
    }
  }

  private func outline(_ look: Diagram.Look, fill: String) -> [String] {
    [
      "penwidth=\(look.line.outlineWidth)",
      style("rounded,filled", with: look.line),
      #"fillcolor="\#(fill)""#,
    ]
  }

  func style(_ base: String, with line: Diagram.Look.Line) -> String {
    guard let pattern = line.pattern else { return #"style="\#(base)""# }
    return #"style="\#(base),\#(pattern)""#
  }
}

extension Diagram.Look.Line {
  /// Graphviz's name for its gaps, if it has any.
  var pattern: String? {
    switch self {
    case .solid, .double: nil
    case .dashed, .heavy: "dashed"
    case .dotted: "dotted"
    }
  }

  /// A box cannot have a double line, so that is drawn thick too.
  var hasThickOutline: Bool { self == .heavy || self == .double }

  var arrowWidth: Double {
    switch self {
    case .solid, .dashed: 1.2
    case .double: 1.3
    case .dotted: 1.6
    case .heavy: 2.6
    }
  }

  fileprivate var outlineWidth: Double { hasThickOutline ? Self.heavy.arrowWidth : arrowWidth }
}
