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
    var arrows: [Int: [Substring]] = [:]
    let lines: [Substring] = svg.utf8.split(separator: 10).map(Substring.init)
    for line in lines.drop(while: { !$0.hasPrefix("<svg") })
    where !line.hasPrefix("<!--") && !line.hasPrefix("<title>") {
      if line.hasPrefix("<g id=\"graph") {
        output += [
          "<title>\(diagram.title.markup)</title>",
          "<g" + line.drop { $0 != " " }.dropFirst().drop { $0 != " " },
        ]
      } else if line.hasPrefix("<g id=\"") {
        group = (line.dropFirst(7).prefix { $0 != "\"" }, [])
      } else if let open = group {
        guard line == "</g>" else {
          group?.body.append(line)
          continue
        }
        group = nil
        if open.id.first == "e", let number = Int(open.id.dropFirst()) {
          arrows[number] = open.body
        } else {
          output += node(id: open.id, body: open.body)
        }
      } else if line == "</g>" {
        output += bundles.indices.flatMap { transitions(labelledOn: $0, arrows) } + ["</g>"]
      } else {
        output.append(String(line))
      }
    }
    return ([#"<?xml version="1.0" encoding="UTF-8"?>"#, Self.signature] + output).joined(
      separator: "\n") + "\n"
  }

  private func node(id: Substring, body: [Substring]) -> [String] {
    guard id.first == "n", let node = Int(id.dropFirst()).map({ diagram.nodes[$0] }) else {
      return element("mark", body: body)
    }
    return element(
      node.key == nil ? "mark" : "node \(node.look.name)", key: node.key, tooltip: node.tooltip,
      body: body)
  }

  /// Each transition of a bundle gets the arrow, and its own lines of the label.
  private func transitions(labelledOn carrier: Int, _ arrows: [Int: [Substring]]) -> [String] {
    var texts: ArraySlice<Substring> = (arrows[carrier] ?? []).filter { $0.hasPrefix("<text") }[...]
    let carrierInk: String = diagram.edges[bundles[carrier][0]].look.ink
    return carried[carrier].flatMap { bundle in
      zip(bundles[bundle], lines(of: bundles[bundle])).flatMap { index, label in
        let edge: Diagram.Edge = diagram.edges[index]
        let own: [Substring] = texts.prefix(label.count).map {
          Self.legible(
            $0.replacing(
              "fill=\"\(carrierInk)\"", with: "fill=\"\(edge.look.ink)\"", maxReplacements: 1))
        }
        texts = texts.dropFirst(label.count)
        let shape: [Substring] = (arrows[bundle] ?? []).filter { !$0.hasPrefix("<text") }
        return element(
          edge.key == nil ? "link" : "edge \(edge.look.name)", key: edge.key, tooltip: edge.tooltip,
          body: shape + own)
      }
    }
  }

  /// A line of a label with a white rim against the arrows under it, and its padding as an offset, since some viewers trim spaces.
  private static func legible(_ element: Substring) -> Substring {
    guard let close = element.utf8.firstIndex(of: UInt8(ascii: ">")) else { return element }
    let content: Substring.UnicodeScalarView = element.unicodeScalars[close...].dropFirst()
    let padding: Int = content.prefix { $0 == "\u{A0}" }.count
    return element[..<close]
      + " dx=\"\(3 * padding)\" stroke=\"white\" stroke-width=\"2.5\" stroke-linejoin=\"round\" paint-order=\"stroke\">"
      + String(content.dropFirst(padding))
  }

  private func element(
    _ classes: String, key: String? = nil, tooltip: String = "", body: [Substring]
  ) -> [String] {
    ["<g class=\"\(classes)\"" + (key.map { " data-key=\"\($0)\"" } ?? "") + ">"]
      + (tooltip.isEmpty ? [] : ["<title>\(Spelling.clipped(tooltip, to: 2000).markup)</title>"])
      + body.map(String.init) + ["</g>"]
  }
}

extension Diagram {
  /// Stands in for a picture that could not be laid out, so that an earlier run's is not left looking current.
  package func placeholder(because cause: String) -> String {
    let lines: [String] = ([title] + subtitles + ["The graph could not be drawn: \(cause)"])
      .enumerated().map {
        #"<text x="16" y="\#(28 + 22 * $0)" font-family="sans-serif" font-size="13">\#($1.markup)</text>"#
      }
    return Layout.signature + "\n"
      + #"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="140" viewBox="0 0 800 140">"#
      + #"<rect width="800" height="140" fill="white"/>"# + lines.joined() + "</svg>\n"
  }
}
