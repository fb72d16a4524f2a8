import FSMModel

extension Layout {
  /// Marks a file as one of ours.
  package static let signature: String = "<!-- Drawn by fsmcheck -->"

  /// Graphviz's SVG with one group for each state, transition and rule, carrying its class and tooltip.
  ///
  /// Graphviz writes an element a line. Its ids, comments and document type are dropped, so that several
  /// pictures can share a page and the bytes do not depend on its version string.
  package func finish(svg: String) -> String {
    var output: [String] = []
    var group: (id: Substring, body: [Substring])?
    let lines: [Substring] = svg.utf8.split(separator: 10).map(Substring.init)
    for line in lines.drop(while: { !$0.hasPrefix("<svg") }) where !line.hasPrefix("<!--") && !line.hasPrefix("<title>")
    {
      if line.hasPrefix("<g id=\"graph") {
        output += [
          "<title>\(diagram.title.markup)</title>", "<g" + line.drop { $0 != " " }.dropFirst().drop { $0 != " " },
        ]
      } else if line.hasPrefix("<g id=\"") {
        group = (line.dropFirst(7).prefix { $0 != "\"" }, [])
      } else if let open = group {
        if line == "</g>" { output += groups(id: open.id, body: open.body) }
        if line == "</g>" { group = nil } else { group?.body.append(line) }
      } else {
        output.append(String(line))
      }
    }
    return ([#"<?xml version="1.0" encoding="UTF-8"?>"#, Self.signature] + output).joined(separator: "\n") + "\n"
  }

  private func groups(id: Substring, body: [Substring]) -> [String] {
    guard let number = Int(id.dropFirst()), id.first == "n" || id.first == "e" else {
      return element("mark", body: body)
    }
    guard id.first == "e" else {
      let node: Diagram.Node = diagram.nodes[number]
      return element(
        node.key == nil ? "mark" : "node \(node.look.name)", key: node.key, tooltip: node.tooltip, body: body)
    }
    // Each transition of a bundle gets the arrow and its own lines of the label.
    let shape: [Substring] = body.filter { !$0.hasPrefix("<text") }
    var texts: ArraySlice<Substring> = body.filter { $0.hasPrefix("<text") }[...]
    return zip(bundles[number], lines(of: bundles[number])).flatMap { index, label in
      let edge: Diagram.Edge = diagram.edges[index]
      defer { texts = texts.dropFirst(label.count) }
      return element(
        edge.key == nil ? "link" : "edge \(edge.look.name)", key: edge.key, tooltip: edge.tooltip,
        body: shape + texts.prefix(label.count))
    }
  }

  private func element(_ classes: String, key: String? = nil, tooltip: String = "", body: [Substring]) -> [String] {
    ["<g class=\"\(classes)\"" + (key.map { " data-key=\"\($0)\"" } ?? "") + ">"]
      + (tooltip.isEmpty ? [] : ["<title>\(Spelling.clipped(tooltip, to: 2000).markup)</title>"])
      + body.map(String.init) + ["</g>"]
  }
}

extension Diagram {
  /// Stands in for a picture that could not be laid out, so that an earlier run's is not left looking current.
  package func placeholder(because cause: String) -> String {
    let lines: [String] = ([title] + subtitles + ["The graph could not be drawn: \(cause)"]).enumerated().map {
      #"<text x="16" y="\#(28 + 22 * $0)" font-family="sans-serif" font-size="13">\#($1.markup)</text>"#
    }
    return Layout.signature + "\n"
      + #"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="140" viewBox="0 0 800 140">"#
      + #"<rect width="800" height="140" fill="white"/>"# + lines.joined() + "</svg>\n"
  }
}
