import FSMModel

/// A DOT file's graph, as Graphviz parsed it.
package struct DOTGraph {
  package struct Item {
    package var name: String
    package var attributes: [String: String]
    package var hasHTMLLabel: Bool
    /// The innermost cluster that it is in.
    package var cluster: Int?

    package init(name: String, attributes: [String: String], hasHTMLLabel: Bool, cluster: Int? = nil) {
      (self.name, self.attributes, self.hasHTMLLabel, self.cluster) = (name, attributes, hasHTMLLabel, cluster)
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
        text.append(next)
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

/// Where things stand in a DOT file, which Graphviz does not keep. This also bounds the nesting before Graphviz sees it.
struct DOTLines {
  private(set) var firstMentions: [String: Int] = [:]
  private(set) var arrows: [Int] = []
  private(set) var annotations: [(text: String, line: Int)] = []
  /// The text, with what word processors make of arrows, quotes and spaces put back outside its strings.
  private(set) var text: String = ""

  init(_ source: String, _ context: ImportContext) throws(Finding) {
    let plain: [Unicode.Scalar: String] = ["\u{A0}": " ", "→": "->"]
    var rest: Substring.UnicodeScalarView = source[...].unicodeScalars
    var (line, depth): (Int, Int) = (1, 0)
    func consume(_ count: Int) -> String {
      let taken: String = String(rest.prefix(count))
      (rest, line) = (rest.dropFirst(count), line + taken.utf8.count { $0 == 10 })
      text += taken
      return taken
    }
    while let first = rest.first {
      let second: Unicode.Scalar? = rest.dropFirst().first
      if first == "/" && second == "/" || first == "#" {
        let comment: String = consume(rest.prefix { $0 != "\n" }.count)
        if comment.hasPrefix("// fsm:") { annotations.append((String(comment.dropFirst(7).trimmed), line)) }
      } else if first == "/", second == "*" {
        _ = consume(2)
        _ = consume(zip(rest, rest.dropFirst()).prefix { $0 != ("*", "/") }.count + 2)
      } else if first == "\"" || first == "“" {
        var isEscaped: Bool = false
        (rest, text) = (rest.dropFirst(), text + "\"")
        let body: String = consume(
          rest.prefix { scalar in
            defer { isEscaped = scalar == "\\" && !isEscaped }
            return isEscaped || scalar != (first == "\"" ? "\"" : "”")
          }.count)
        if rest.popFirst() != nil { text += "\"" }
        if body.utf8.count < 200, firstMentions[body] == nil { firstMentions[body] = line }
      } else if first == "<" {
        var open: Int = 0
        _ = consume(
          rest.prefix { scalar in
            open += scalar == "<" ? 1 : scalar == ">" ? -1 : 0
            return open > 0
          }.count + 1)
      } else if let replacement = plain[first] {
        if first == "→" { arrows.append(line) }
        (rest, text) = (rest.dropFirst(), text + replacement)
      } else if Spelling.continuesName(first) {
        let word: String = consume(rest.prefix(while: Spelling.continuesName).count)
        if firstMentions[word] == nil { firstMentions[word] = line }
      } else {
        if first == "-", second == ">" { arrows.append(line) }
        depth += "{[(".unicodeScalars.contains(first) ? 1 : "}])".unicodeScalars.contains(first) ? -1 : 0
        guard depth <= Limits.nesting + 2 else { throw .tooDeep(at: context.position(line: line)) }
        _ = consume(1)
      }
    }
  }
}
