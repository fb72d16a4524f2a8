import FSMModel

extension PlantUMLReader {
  private static let startMark: String = "@startuml"
  private static let endMark: String = "@enduml"

  /// One for each `@startuml`. Text with none is one diagram.
  static func candidates(
    in lines: [SourceLine], heading: String?, _ context: ImportContext
  ) throws(Finding) -> [Candidate] {
    var found: [Candidate] = []
    for (index, line) in lines.enumerated() where line.text.lowercased().hasPrefix("@start") {
      let body: ArraySlice<SourceLine> = try body(after: line, in: lines[(index + 1)...])
      found.append(candidate(header: line, body: body, heading: heading, context))
    }
    guard found.isEmpty else { return found }
    return [candidate(header: nil, body: lines[...], heading: heading, context)]
  }

  private static func body(
    after header: SourceLine, in rest: ArraySlice<SourceLine>
  ) throws(Finding) -> ArraySlice<SourceLine> {
    guard header.text.lowercased().hasPrefix(startMark) else {
      let message = "this is not a state diagram, which starts with @startuml"
      throw header.error(message, code: .unsupported)
    }
    guard let end = rest.firstIndex(where: { $0.text.lowercased().hasPrefix(endMark) }) else {
      throw header.error("this @startuml has no @enduml")
    }
    return rest[..<end]
  }

  private static func candidate(
    header: SourceLine?, body: ArraySlice<SourceLine>, heading: String?, _ context: ImportContext
  ) -> Candidate {
    let name: String = header.flatMap(name(in:)) ?? context.defaultName
    let position: SourcePosition = (header ?? body.first)?.position ?? context.startOfFile

    let titleLine: SourceLine? = body.first { $0.firstWord == "title" }
    let title: String? = titleLine.map { String($0.text.dropFirst("title".count).trimmed) }

    return Candidate(name: name, aliases: [heading, title].compactMap { $0 }) {
      let chart = Statechart(name: name, at: position, entities: .plantUML, context)
      return try PlantUMLReader(chart, lines: body).read()
    }
  }

  /// The name in `@startuml Name` or `@startuml(id=Name)`.
  private static func name(in header: SourceLine) -> String? {
    var name: Substring = header.text.dropFirst(startMark.count).trimmed
    if name.take("(id=") { name = name.dropLast() }
    return name.isEmpty ? nil : Entities.plantUML.decode(name.unquoted)
  }
}
