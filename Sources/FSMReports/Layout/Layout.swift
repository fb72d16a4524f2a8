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
  private static let mostLabelLinesWhenCrowded: Int = 3

  let diagram: Diagram
  let strategy: Strategy
  let arrows: [Diagram.Arrow]
  /// For each arrow, the arrows whose labels are written beside it.
  let labelledArrows: [[Int]]

  private init(_ original: Diagram, strategy: Strategy) {
    self.strategy = strategy
    diagram = strategy == .forces ? original : original.withSignposts()
    arrows = diagram.arrows
    labelledArrows = Self.placeLabels(of: arrows)
  }

  /// The layouts worth trying for a diagram of this size, the best first.
  package static func attempts(for diagram: Diagram) -> [Layout] {
    let arrowCount: Int = diagram.arrows.count { !$0.first.isLoop }
    return Strategy.allCases
      .filter { $0.suits(nodes: diagram.nodes.count, arrows: arrowCount) }
      .map { Layout(diagram, strategy: $0) }
  }

  package var engine: String { strategy == .forces ? "sfdp" : "dot" }

  var isCrowded: Bool { arrows.count > Diagram.crowdedArrowCount }

  /// The label of each edge of an arrow. What does not fit is in the tooltips.
  func labels(of arrow: Diagram.Arrow) -> [[String]] {
    let edges: [Diagram.Edge] = arrow.edges.map { diagram.edges[$0] }
    var labels: [[String]] = Array(repeating: [], count: edges.count)
    var hidden: [Int] = []
    var room: Int = linesPerArrow

    for (place, edge) in edges.enumerated() where !edge.lines.isEmpty {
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
    return labels
  }

  private var linesPerArrow: Int {
    guard strategy != .forces else { return 0 }
    return isCrowded ? Self.mostLabelLinesWhenCrowded : Self.mostLabelLines
  }

  /// Each arrow has its own label, but a state's loops lie inside each other, so the outermost has
  /// the labels of them all.
  private static func placeLabels(of arrows: [Diagram.Arrow]) -> [[Int]] {
    let loops: [Int] = arrows.indices.filter { arrows[$0].first.isLoop }
    let loopsByNode = Dictionary(grouping: loops) { arrows[$0].first.from }

    return arrows.enumerated().map { number, arrow in
      guard arrow.first.isLoop, let nested = loopsByNode[arrow.first.from] else { return [number] }
      return number == nested.last ? nested : []
    }
  }
}
