// The arrows in a layout's DOT.
//
// Graphviz steers arrows round nodes, but not round labels. So where there is time for it, a label
// is a node, and its arrow is drawn in two pieces.
extension Layout {
  /// The statements of the labels that are nodes, by the cluster that each is in.
  var labelNodes: [Int?: [String]] {
    let numbers: [Int] = arrows.indices.filter(hasLabelNode)

    return Dictionary(grouping: numbers) { cluster(round: arrows[$0].first) }.mapValues { numbers in
      numbers.map { number in
        let id: String = GroupID.label(number).text
        let box = #"shape=plaintext fontsize=10 margin="0.06,0.02" width=0 height=0"#

        // The shade shows where a ragged label ends, and its arrow goes on.
        let shade = #"style=filled fillcolor="\#(NeutralColor.labelFill)""#
        let attributes: [String] =
          ["id=\(id)", box] + (lines(carriedBy: number).count > 1 ? [shade] : [])
        return statement(id, attributes + label(ofArrow: number, padding: ""))
      }
    }
  }

  var arrowStatements: [String] {
    let drawn: [Int] = arrows.indices.filter { !isFolded(arrows[$0].first) }
    guard splitsArrows else { return drawn.map { wholeArrow($0, isBack: false) } }

    let flow = Flow(of: diagram, arrows: arrows)
    let pieces: [String] = drawn.flatMap { number -> [String] in
      let isBack: Bool = flow.backArrows.contains(number) && !arrows[number].first.isLoop
      return hasLabelNode(number)
        ? halves(ofArrow: number, isBack: isBack) : [wholeArrow(number, isBack: isBack)]
    }
    return pieces + linksBelowTheStart(to: flow.otherOrigins)
  }

  private func hasLabelNode(_ number: Int) -> Bool {
    splitsArrows && !arrows[number].first.isLoop && !lines(carriedBy: number).isEmpty
  }

  /// The innermost cluster that holds both ends.
  private func cluster(round edge: Diagram.Edge) -> Int? {
    diagram.lineage(of: edge.from).first {
      isCluster($0) && diagram.lineage(of: edge.to).contains($0)
    }
  }

  /// Invisible arrows, which keep what no arrow leads to from rising above its start.
  private func linksBelowTheStart(to origins: [Int]) -> [String] {
    guard diagram.nodes.first?.shape == .start else { return [] }
    return origins.map {
      statement("n\(diagram.nodes[$0].parent ?? 0) -> n\($0)", ["style=invis weight=0"])
    }
  }

  // MARK: Pieces

  private func wholeArrow(_ number: Int, isBack: Bool) -> String {
    let edge: Diagram.Edge = arrows[number].first
    let (top, bottom) = isBack ? (edge.to, edge.from) : (edge.from, edge.to)
    let ends: [String] =
      border("ltail", of: top, facing: bottom) + border("lhead", of: bottom, facing: top)

    // The padding keeps a label off its own line and the next.
    let label: [String] = label(ofArrow: number, padding: "\(noBreakSpace)\(noBreakSpace)")
    return statement(
      "n\(top) -> n\(bottom)",
      stroke(.arrow(number), of: edge) + label + ends + (isBack ? ["dir=back"] : []))
  }

  private func halves(ofArrow number: Int, isBack: Bool) -> [String] {
    let edge: Diagram.Edge = arrows[number].first
    let (top, bottom) = isBack ? (edge.to, edge.from) : (edge.from, edge.to)
    let label: String = GroupID.label(number).text

    let tail: [String] = stroke(.tail(number), of: edge) + ["dir=none"]
    let head: [String] = stroke(.arrow(number), of: edge) + (isBack ? ["dir=back"] : [])
    return [
      statement(
        "n\(top) -> \(label)", (isBack ? head : tail) + border("ltail", of: top, facing: bottom)),
      statement(
        "\(label) -> n\(bottom)", (isBack ? tail : head) + border("lhead", of: bottom, facing: top)),
    ]
  }

  // MARK: Attributes

  private func stroke(_ id: GroupID, of edge: Diagram.Edge) -> [String] {
    [
      "id=\(id.text)",
      #"class="\#(edge.look.name)""#,
      #"color="\#(color(of: edge))""#,
      "penwidth=\(edge.look.line.arrowWidth)",
      style("solid", with: edge.look.line),
    ]
  }

  private func color(of edge: Diagram.Edge) -> String {
    let ink: String = edge.look.tint.ink
    // Graphviz draws a line for each colour in a list.
    if edge.look.line == .double { return "\(ink):\(ink)" }
    return edge.key == nil && edge.look == .plain ? NeutralColor.link : ink
  }

  private func label(ofArrow number: Int, padding: String) -> [String] {
    let lines: [String] = lines(carriedBy: number)
    guard !lines.isEmpty else { return [] }

    // `\l` aligns a line to the left.
    let text: String = lines.map { padding + $0.dotLabel + padding + #"\l"# }.joined()
    return [#"fontcolor="\#(arrows[number].first.look.tint.ink)""#, #"label="\#(text)""#]
  }

  /// Cuts an arrow off at the border of a cluster that it leaves or enters, and makes it longer to
  /// allow for what is cut off.
  private func border(_ attribute: String, of node: Int, facing other: Int) -> [String] {
    guard isCluster(node), !diagram.lineage(of: other).contains(node) else { return [] }
    return ["\(attribute)=cluster_\(node) minlen=2"]
  }
}
