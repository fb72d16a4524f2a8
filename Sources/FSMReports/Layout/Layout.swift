/// A diagram made ready for one of Graphviz's engines: which arrows there are, and what each says.
package struct Layout {
  /// From the best-looking to the fastest. The time that `dot` takes rises steeply with the number
  /// of labelled edges.
  enum Strategy: CaseIterable {
    case careful, quick, forces

    /// Whether it is likely to finish in time. Loops cost little, and are not counted.
    func suits(nodes: Int, arrows: Int) -> Bool {
      switch self {
      case .careful: nodes <= 80 && arrows <= 260
      case .quick: nodes <= 300 && arrows <= 520
      case .forces: true
      }
    }
  }

  private static let mostLabelLines: Int = 12
  /// A taller label would reach into the arrows above and below its state.
  private static let mostLinesBesideLoop: Int = 3

  let diagram: Diagram
  let strategy: Strategy
  /// Whether each label is a node, with a piece of its arrow on either side.
  private(set) var splitsArrows: Bool
  let arrows: [Diagram.Arrow]
  /// For each arrow, the arrows whose labels are written beside it.
  let labelledArrows: [[Int]]
  /// For each state, the loops that are listed inside it and not drawn.
  let foldedLoops: [Int: [Int]]

  private init(_ original: Diagram, strategy: Strategy) {
    let diagram: Diagram = strategy == .forces ? original : original.withSignposts()
    let arrows: [Diagram.Arrow] = diagram.arrows
    let loops: [Int: [Int]] = Dictionary(
      grouping: arrows.indices.filter { arrows[$0].first.isLoop }
    ) {
      arrows[$0].first.from
    }

    self.strategy = strategy
    splitsArrows = strategy == .careful

    self.diagram = diagram
    self.arrows = arrows
    foldedLoops = loops.filter { node, nested in
      let lines: Int = nested.flatMap { arrows[$0].edges }.reduce(0) {
        $0 + diagram.edges[$1].lines.count
      }
      let isInTheWay: Bool = diagram.detail == .overview || lines > Self.mostLinesBesideLoop
      return isInTheWay && [.state, .final].contains(diagram.nodes[node].shape)
    }

    // A state's loops lie inside each other, so the outermost has the labels of them all.
    labelledArrows = arrows.enumerated().map { number, arrow in
      guard arrow.first.isLoop, let nested = loops[arrow.first.from] else { return [number] }
      return number == nested.last ? nested : []
    }
  }

  /// The layouts worth trying for a diagram of this size, the best first.
  package static func attempts(for diagram: Diagram) -> [Layout] {
    let arrowCount: Int = diagram.arrows.count { !$0.first.isLoop }
    return Strategy.allCases
      .filter { diagram.isSimple || $0.suits(nodes: diagram.nodes.count, arrows: arrowCount) }
      .map { Layout(diagram, strategy: $0) }
  }

  /// DOT for people to read and edit, with each arrow in one piece.
  package static func plainDOT(of diagram: Diagram) -> String {
    var layout: Layout = attempts(for: diagram)[0]
    layout.splitsArrows = false
    return layout.dot
  }

  package var engine: String { strategy == .forces ? "sfdp" : "dot" }

  var isCrowded: Bool { arrows.count > Diagram.crowdedArrowCount }

  func isFolded(_ edge: Diagram.Edge) -> Bool {
    edge.isLoop && foldedLoops[edge.from] != nil
  }

  /// The lines of all the labels that an arrow carries.
  func lines(carriedBy number: Int) -> [String] {
    labelledArrows[number].flatMap { labels(of: arrows[$0]).joined() }
  }

  /// The label of each edge of an arrow. What does not fit is in the tooltips.
  func labels(of arrow: Diagram.Arrow) -> [[String]] {
    let edges: [Diagram.Edge] = arrow.edges.map { diagram.edges[$0] }
    var labels: [[String]] = Array(repeating: [], count: edges.count)
    var hidden: [Int] = []
    var room: Int = linesPerArrow
    // Without their guards, several may say the same.
    var said: Set<[String]> = [[]]

    for (place, edge) in edges.enumerated() where said.insert(edge.lines).inserted {
      if room > 0 || edge.isEvidence {
        labels[place] = edge.lines
        room -= edge.lines.count
      } else {
        hidden.append(place)
      }
    }

    // Saying that one label is hidden would take as much room as showing it.
    if let first = hidden.first, strategy != .forces {
      labels[first] = hidden.count == 1 ? edges[first].lines : ["… \(hidden.count) more"]
    }
    guard isFolded(arrow.first) else { return labels }

    return labels.map { $0.prefix(1).map { "↻\(arrow.first.look.glyph) \($0)" } + $0.dropFirst() }
  }

  private var linesPerArrow: Int {
    guard strategy != .forces else { return 0 }
    return diagram.detail == .whole ? .max : Self.mostLabelLines
  }
}
