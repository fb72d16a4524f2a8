/// The id that a part is given in the DOT, and that its group has in Graphviz's SVG.
enum GroupID {
  case node(Int)
  /// The point inside a cluster, at which its arrows end.
  case point(Int)
  case arrow(Int)

  var text: String {
    switch self {
    case .node(let index): "n\(index)"
    case .point(let index): "p\(index)"
    case .arrow(let number): "e\(number)"
    }
  }

  init?(_ text: Substring) {
    guard let number = Int(text.dropFirst()) else { return nil }
    switch text.first {
    case "n": self = .node(number)
    case "p": self = .point(number)
    case "e": self = .arrow(number)
    default: return nil
    }
  }
}
