/// The id that a part is given in the DOT, and that its group has in Graphviz's SVG.
enum GroupID {
  case node(Int)
  /// The point inside a cluster, at which its arrows end.
  case point(Int)
  case arrow(Int)
  /// An arrow's label, and the piece of the arrow that leads to it.
  case label(Int)
  case tail(Int)

  var text: String {
    switch self {
    case .node(let index): "n\(index)"
    case .point(let index): "p\(index)"
    case .arrow(let number): "e\(number)"
    case .label(let number): "l\(number)"
    case .tail(let number): "t\(number)"
    }
  }

  init?(_ text: Substring) {
    guard let number = Int(text.dropFirst()) else { return nil }
    switch text.first {
    case "n": self = .node(number)
    case "p": self = .point(number)
    case "e": self = .arrow(number)
    case "l": self = .label(number)
    case "t": self = .tail(number)
    default: return nil
    }
  }
}
