import FSMModel

/// A DOT file's graph, as Graphviz parsed it.
package struct DOTGraph {
  package struct Item {
    package var name: String
    package var attributes: [String: String]
    package var hasHTMLLabel: Bool
    /// The innermost cluster that it is in.
    package var cluster: Int?

    package init(
      name: String, attributes: [String: String], hasHTMLLabel: Bool, cluster: Int? = nil
    ) {
      (self.name, self.attributes, self.hasHTMLLabel, self.cluster) = (
        name, attributes, hasHTMLLabel, cluster
      )
    }
  }

  package var root: Item
  package var clusters: [Item] = []
  package var nodes: [Item] = []
  /// In the order of the file.
  package var edges: [(tail: Int, head: Int, item: Item)] = []
  package var isDirected: Bool = true

  package init(root: Item) { self.root = root }
}

extension DOTGraph.Item {
  subscript(attribute: String) -> String { attributes[attribute] ?? "" }

  /// The lines of the label, with entities still escaped. A node with no label shows its name.
  var lines: [Substring] {
    var (rest, text): (Substring, Substring) = ((attributes["label"] ?? "\\N")[...], "")
    while let next = rest.popFirst() {
      if hasHTMLLabel, next == "<" {
        let tag: String = rest.prefix { $0 != ">" }.lowercased()
        if tag.hasPrefix("br") || tag.hasPrefix("/tr") { text.append("\n") }
        rest = rest.drop { $0 != ">" }.dropFirst()
      } else if !hasHTMLLabel, next == "\\", let code = rest.popFirst() {
        text += "nlr".contains(code) ? "\n" : code == "N" ? name : String(code)
      } else {
        text.append(
          next == "|" && self["shape"].hasSuffix("record")
            && (rest.contains("entry") || rest.contains("exit"))
            ? "\n" : next)
      }
    }
    return text.split(separator: "\n").map(\.trimmed).filter { !$0.isEmpty }
  }

  var isInvisible: Bool {
    self["style"].contains("invis") || self["color"] == "transparent"
      || self["color"].count == 9 && ["00", "01"].contains(self["color"].suffix(2))
  }

  func hasClass(_ word: Substring) -> Bool { self["class"].split(separator: " ").contains(word) }
}
