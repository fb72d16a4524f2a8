import FSMModel

extension Layout {
  /// Marks a file as one of ours.
  package static let signature: String = "<!-- Drawn by fsmcheck -->"

  /// The width of a space in an arrow's label, in points.
  private static let spaceWidth: Int = 3

  /// Graphviz's SVG with one group for each state, transition and rule, carrying its class and
  /// tooltip. There is none if the text is not a whole document.
  ///
  /// Graphviz's ids, comments and document type are dropped, so that several pictures can share a
  /// page and the bytes do not depend on its version string.
  package func finish(svg: String) -> String? {
    guard let root = SVGElement(parsing: svg),
      var graph = root.children.first(where: { $0.name == "g" })
    else { return nil }

    graph["id"] = nil
    let title: Markup = "<title>\(diagram.title)</title>"
    let picture: Markup = graph.markup(holding: parts(of: graph))

    let document: Markup = """
      <?xml version="1.0" encoding="UTF-8"?>
      \(Markup(trusted: Self.signature))
      \(root.markup(holding: [title, picture]))

      """
    return document.source
  }

  /// The heading and the nodes in Graphviz's order, and then the transitions on top of them.
  private func parts(of graph: SVGElement) -> [Markup] {
    var parts: [Markup] = []
    var drawnArrows: [[SVGElement]] = Array(repeating: [], count: arrows.count)

    for element in graph.drawnChildren {
      switch element["id"].flatMap(GroupID.init) {
      case .node(let index):
        // The last lines in a state are those of its folded loops.
        var own: [SVGElement] = element.drawnChildren
        if let carrier = foldedLoops[index]?.last {
          let count: Int = min(lines(carriedBy: carrier).count, own.count)
          drawnArrows[carrier] = own.suffix(count)
          own.removeLast(count)
        }
        parts.append(group(for: diagram.nodes[index], drawnAs: own))
      case .point:
        parts.append(group(class: "mark", holding: element.drawnChildren))
      case .label(let number):
        let shade: [SVGElement] = element.drawnChildren.filter { !$0.isText }
        if !shade.isEmpty { parts.append(group(class: "mark", holding: shade)) }
        drawnArrows[number] += element.drawnChildren.filter(\.isText)
      case .arrow(let number), .tail(let number):
        drawnArrows[number] += element.drawnChildren
      case nil where element.name == "g" && element.drawnChildren.isEmpty:
        continue
      case nil:
        parts.append(element.markup)
      }
    }

    return parts + arrows.indices.flatMap { edgeGroups(labelledOn: $0, in: drawnArrows) }
  }

  /// Each edge whose label is beside this arrow gets a group, with a copy of the edge's own arrow
  /// and its own lines of the label.
  private func edgeGroups(labelledOn carrier: Int, in drawnArrows: [[SVGElement]]) -> [Markup] {
    var unclaimedLines = drawnArrows[carrier].filter(\.isText)[...]
    var groups: [Markup] = []

    for number in labelledArrows[carrier] {
      let arrow: Diagram.Arrow = arrows[number]
      let shapes: [SVGElement] = drawnArrows[number].filter { !$0.isText }

      for (index, label) in zip(arrow.edges, labels(of: arrow)) {
        let edge: Diagram.Edge = diagram.edges[index]
        let lines = unclaimedLines.prefix(label.count).map { legible($0, of: edge) }
        unclaimedLines = unclaimedLines.dropFirst(label.count)
        groups.append(group(for: edge, drawnAs: shapes + lines))
      }
    }
    return groups
  }

  /// A line of a label in its own edge's colour, with a rim against what is under it. A change's
  /// rim is that of a highlighter.
  private func legible(_ original: SVGElement, of edge: Diagram.Edge) -> SVGElement {
    var line: SVGElement = original
    line["fill"] = edge.look.tint.ink[...]

    // Some viewers trim spaces, so the padding becomes an offset.
    let scalars: Substring.UnicodeScalarView = (line.text ?? "").unicodeScalars
    let padding: Int = scalars.prefix { $0 == noBreakSpace }.count
    line.text = Substring(scalars.dropFirst(padding))
    line["dx"] = "\(padding * Self.spaceWidth)"

    guard edge.isChange || !isFolded(edge) else { return line }
    line["stroke"] = edge.isChange ? NeutralColor.highlight[...] : "white"
    line["stroke-width"] = edge.isChange ? "6" : "2.5"
    line["stroke-linejoin"] = "round"
    line["paint-order"] = "stroke"
    return line
  }

  // MARK: Groups

  private func group(for node: Diagram.Node, drawnAs elements: [SVGElement]) -> Markup {
    let classes: String = node.key == nil ? "mark" : "node \(node.look.name)"
    return group(class: classes, key: node.key, tooltip: node.tooltip, holding: elements)
  }

  private func group(for edge: Diagram.Edge, drawnAs elements: [SVGElement]) -> Markup {
    let classes: String = edge.key == nil ? "link" : "edge \(edge.look.name)"
    return group(class: classes, key: edge.key, tooltip: edge.tooltip, holding: elements)
  }

  private func group(
    class classes: String,
    key: Diagram.Key? = nil,
    tooltip: [String] = [],
    holding elements: [SVGElement]
  ) -> Markup {
    let keyAttribute: Markup = key.map { #" data-key="\#($0.text)""# } ?? ""
    var lines: [Markup] = [#"<g class="\#(classes)"\#(keyAttribute)>"#]

    if !tooltip.isEmpty {
      lines.append("<title>\(tooltip.asTooltip)</title>")
    }

    lines += elements.map(\.markup)
    lines.append("</g>")
    return lines.joinedByLines
  }
}

extension SVGElement {
  fileprivate var isText: Bool { name == "text" }

  /// Its children without Graphviz's title, which only gives a name from the DOT.
  fileprivate var drawnChildren: [SVGElement] { children.filter { $0.name != "title" } }
}
