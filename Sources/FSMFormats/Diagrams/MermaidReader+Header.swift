import FSMModel

extension MermaidReader {
  /// Reads as far as the line that says what kind of diagram this is.
  static func candidate(
    in lines: [SourceLine], heading: String?, _ context: ImportContext
  ) throws(Finding) -> Candidate {
    var rest: ArraySlice<SourceLine> = lines.drop(while: \.text.isEmpty)
    let name: String = takeFrontMatterTitle(from: &rest)?.nonEmpty ?? context.defaultName
    skipComments(in: &rest)

    guard var header = rest.popFirst() else {
      throw Finding(.syntax, "this Mermaid diagram is empty", at: lines.first?.position)
    }
    guard header.text.lowercased().hasPrefix("statediagram") else { throw refusal(of: header) }

    // Statements may follow on the same line.
    header.text = header.text.drop { $0 != " " && $0 != ";" }.drop { $0 == " " || $0 == ";" }

    return Candidate(name: name, aliases: heading.map { [$0] } ?? []) {
      let chart = Statechart(name: name, at: header.position, entities: .mermaid, context)
      return try MermaidReader(chart, lines: [header] + rest).read()
    }
  }

  /// Takes the front matter, if there is any, and returns the title in it.
  private static func takeFrontMatterTitle(from rest: inout ArraySlice<SourceLine>) -> String? {
    guard rest.first?.text == "---" else { return nil }
    rest.removeFirst()

    var title: Substring?
    while let line = rest.popFirst(), line.text != "---" {
      title = title ?? line.text.after(prefix: "title:")
    }
    return title.map { Entities.mermaid.decode($0.trimmed.unquoted) }
  }

  /// Skips blank lines, comments, and `%%{ … }%%` directives, which may take several lines.
  private static func skipComments(in rest: inout ArraySlice<SourceLine>) {
    while let line = rest.first, line.text.isEmpty || line.text.hasPrefix("%%") {
      if line.text.hasPrefix("%%{") {
        _ = rest.skip { $0.contains("}%%") }
      } else {
        rest.removeFirst()
      }
    }
  }

  private static func refusal(of header: SourceLine) -> Finding {
    let isFlowchart: Bool = ["graph", "flowchart"].contains(header.firstWord)
    let keyword = String(header.text.prefix { $0 != " " })
    let message = """
      this is \(isFlowchart ? "a flowchart" : Spelling.cited(keyword)), not a state diagram; \
      a Mermaid state diagram starts with 'stateDiagram-v2'
      """
    return header.error(message, code: .unsupported)
  }
}
