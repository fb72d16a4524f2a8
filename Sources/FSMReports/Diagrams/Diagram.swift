/// A picture to be laid out: of a machine, a rule set or a change.
package struct Diagram {
  /// What the HTML page finds a node or an edge by.
  enum Key: Hashable {
    case state(Int)
    /// A transition or a rule.
    case item(Int)
    /// Something that the model does not have: it was removed, or only the implementation has it.
    case outsideModel

    var text: String {
      switch self {
      case .state(let state): "s\(state)"
      case .item(let item): "i\(item)"
      case .outsideModel: "x"
      }
    }
  }

  /// How much its labels say.
  enum Detail {
    /// Only events, with a state's loops listed inside it.
    case overview
    /// Guards and actions too, cut short if they are long.
    case usual
    case whole
  }

  struct Node {
    enum Shape {
      case state, final, compound, parallel, history, choice, start, note, input
    }

    var lines: [String]
    var shape: Shape
    var look: Look = .plain
    var parent: Int?
    var tooltip: [String] = []
    /// Only a node that has this is a state or a rule.
    var key: Key?
  }

  struct Edge {
    var from: Int
    var to: Int
    var lines: [String] = []
    var look: Look = .plain
    var tooltip: [String] = []
    /// Only an edge that has this is a transition.
    var key: Key?
    var isOnPathToFailure: Bool = false
    /// Whether it differs from the base.
    var isChange: Bool = false

    var isLoop: Bool { from == to }

    /// Whether it shows a failure, the way to one or a change, and so must never be tidied away.
    var isEvidence: Bool {
      look == .failed || look == .unexpected || isOnPathToFailure || isChange
    }
  }

  /// Edges that have the same ends and look. They are drawn as one, with a label for each.
  struct Arrow {
    /// The first of them, which stands for all.
    let first: Edge
    fileprivate(set) var edges: [Int]
  }

  /// With more arrows than this, a diagram gives up some detail to stay legible.
  static let crowdedArrowCount: Int = 60

  var title: String
  var subtitles: [String] = []
  /// The looks to explain, if it uses them.
  var legend: [Look] = []

  var nodes: [Node] = []
  var edges: [Edge] = []
  var isLeftToRight: Bool = false
  var detail: Detail = .usual
  /// Each list of nodes is drawn from the top down.
  var stacks: [[Int]] = []
  /// Whether it has so few ways for arrows to cross that it is quick to lay out at any size.
  var isSimple: Bool = false

  package var size: Int { nodes.count + edges.count }

  /// In the order of their first edges.
  var arrows: [Arrow] {
    struct Likeness: Hashable {
      let from: Int
      let to: Int
      let look: Look
      let isTransition: Bool
    }

    var arrows: [Arrow] = []
    var places: [Likeness: Int] = [:]
    for (index, edge) in edges.enumerated() {
      let likeness = Likeness(
        from: edge.from, to: edge.to, look: edge.look, isTransition: edge.key != nil)
      if let place = places[likeness] {
        arrows[place].edges.append(index)
      } else {
        places[likeness] = arrows.count
        arrows.append(Arrow(first: edge, edges: [index]))
      }
    }
    return arrows
  }

  /// The looks of the legend that a state, a rule or a transition has.
  var usedLegend: [Look] {
    let ofNodes: [Look] = nodes.filter { $0.key != nil }.map(\.look)
    let used: Set<Look> = Set(ofNodes + edges.filter { $0.key != nil }.map(\.look))
    return legend.filter(used.contains)
  }

  /// Returns the node's index.
  @discardableResult
  mutating func add(_ node: Node) -> Int {
    nodes.append(node)
    return nodes.count - 1
  }

  /// A node, and then those that it is inside, from its parent outward.
  func lineage(of node: Int) -> some Sequence<Int> {
    sequence(first: node) { nodes[$0].parent }
  }
}
