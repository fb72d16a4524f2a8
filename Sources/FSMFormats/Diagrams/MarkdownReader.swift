import FSMModel

/// Finds the state diagrams among a Markdown file's fenced blocks.
enum MarkdownReader {
  static func candidates(in lines: [SourceLine], _ context: ImportContext) throws -> [Candidate] {
    var (found, others): ([Candidate], [any Error]) = ([], [])
    var heading: String?
    var rest: ArraySlice<SourceLine> = lines[...]
    while let line = rest.popFirst() {
      let quoting: Int = line.text.prefix { $0 == ">" || $0 == " " }.count { $0 == ">" }
      let text: Substring = line.text.drop { $0 == ">" || $0 == " " }
      if text.hasPrefix("#"), text.drop(while: { $0 == "#" }).first == " " {
        heading = String(text.drop { $0 == "#" }.trimmed)
      }
      guard let mark = text.first, "`~:".contains(mark),
        case let fence = text.prefix(while: { $0 == mark }),
        fence.count >= 3
      else { continue }
      let language: String = text.dropFirst(fence.count).drop { " {.".contains($0) }.prefix(
        while: \.isLetter
      )
      .lowercased()
      guard mark != ":" || language == "mermaid",
        mark != "`" || !text.dropFirst(fence.count).contains("`")
      else {
        continue
      }
      var body: [SourceLine] = []
      while var inner = rest.popFirst() {
        for _ in 0..<quoting { _ = inner.text.take(">") }
        if inner.text.starts(with: fence), inner.text.allSatisfy({ $0 == mark }) { break }
        body.append(inner)
      }
      do {
        if language == "mermaid" {
          found.append(
            try MermaidReader.candidate(body.isEmpty ? [line] : body, heading: heading, context))
        }
        if ["plantuml", "puml"].contains(language),
          body.contains(where: { $0.text.contains("[*]") || $0.firstWord == "state" })
        {
          found += try PlantUMLReader.candidates(in: body, heading: heading, context)
        }
      } catch { others.append(error) }
    }
    guard found.isEmpty else { return found }
    throw others.first
      ?? Finding(
        .unsupported,
        "this file has no fenced ```mermaid or ```plantuml block with a state diagram",
        at: context.position(line: 1))
  }
}
