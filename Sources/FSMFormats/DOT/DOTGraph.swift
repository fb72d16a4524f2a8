/// A DOT file's graph, as Graphviz parsed it.
package struct DOTGraph {
  /// A graph, a cluster, a node, or the attributes of an edge.
  package struct Item {
    package var name: String
    package var attributes: [String: String] = [:]
    package var hasHTMLLabel: Bool = false
    /// The innermost cluster that it is in.
    package var cluster: Int?

    package init(name: String) {
      self.name = name
    }
  }

  package struct Edge {
    /// Indices into `nodes`.
    let tail: Int
    let head: Int
    let item: Item

    package init(tail: Int, head: Int, item: Item) {
      self.tail = tail
      self.head = head
      self.item = item
    }
  }

  package var root: Item
  package var clusters: [Item] = []
  package var nodes: [Item] = []
  /// In the order of the file.
  package var edges: [Edge] = []
  package var isDirected: Bool = true

  package init(root: Item) {
    self.root = root
  }

  /// Makes each edge run the way that its arrowheads point.
  mutating func followArrowheads() {
    for (index, edge) in edges.enumerated() {
      let reversed = Edge(tail: edge.head, head: edge.tail, item: edge.item)
      switch edge.item["dir"] {
      case "back": edges[index] = reversed
      case "both": edges.append(reversed)
      default: break
      }
    }
  }
}

extension DOTGraph.Edge {
  static let labelAttributes: [String] = ["label", "xlabel", "taillabel", "headlabel"]

  /// The lines of whichever kind of label it has, with entities still escaped.
  var labelLines: [Substring] {
    let label: String? = Self.labelAttributes.lazy.compactMap { item[$0].nonEmpty }.first
    return item.lines(of: label ?? "")
  }
}

extension DOTGraph.Item {
  /// As in Graphviz, an attribute that is not set is empty.
  subscript(attribute: String) -> String { attributes[attribute] ?? "" }

  var shape: String { self["shape"] }
  var isRecord: Bool { shape.hasSuffix("record") }

  var isInvisible: Bool {
    let colour: String = self["color"]
    let hasAlpha: Bool = colour.count == "#rrggbbaa".count
    let isClear: Bool = hasAlpha && ["00", "01"].contains(colour.suffix(2))
    return isClear || colour == "transparent" || self["style"].contains("invis")
  }

  func hasClass(_ name: String) -> Bool {
    self["class"].split(separator: " ").contains(name[...])
  }

  /// The lines of the label, with entities still escaped. A node with no label shows its name.
  var labelLines: [Substring] { lines(of: attributes["label"] ?? "\\N") }

  fileprivate func lines(of label: String) -> [Substring] {
    let hasActions: Bool =
      isRecord && ["entry", "exit"].contains(where: label.drop { $0 != "|" }.lowercased().contains)
    var rest: Substring = label[...]
    var text = ""
    while let next = rest.popFirst() {
      if hasHTMLLabel, next == "<" {
        let tag: String = rest.prefix { $0 != ">" }.lowercased()
        rest = rest.drop { $0 != ">" }.dropFirst()
        if tag.hasPrefix("br") || tag.hasPrefix("/tr") { text.append("\n") }
      } else if !hasHTMLLabel, next == "\\", let code = rest.popFirst() {
        text += meaning(ofEscape: code)
      } else if next == "|", hasActions {
        // These fields are a state's name and actions. Others may be a Moore machine's output.
        text.append("\n")
      } else {
        text.append(next)
      }
    }
    return text.split(separator: "\n").map(\.trimmed).filter { !$0.isEmpty }
  }

  private func meaning(ofEscape code: Character) -> String {
    switch code {
    case "n", "l", "r": "\n"
    case "N": name
    default: String(code)
    }
  }
}
