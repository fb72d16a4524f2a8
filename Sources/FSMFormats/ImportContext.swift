import FSMLanguage
import FSMModel

/// What a reader of another format works with.
package struct ImportContext {
  package let file: String
  package let diagnostics: Diagnostics
  /// What the spec that names the file adds to the machine, which lets guards on those names be
  /// translated.
  package var declared: MachineSpec?
  package var types: NamedTypes = .init()
  /// Parses DOT, which only the command can do, as it takes Graphviz.
  package var parseDOT: ((String, _ file: String) throws -> DOTGraph)?

  package init(file: String, diagnostics: Diagnostics) {
    self.file = file
    self.diagnostics = diagnostics
  }

  /// The machines in a file that is not `.fsm`. With `chosen`, only the one of that name or number
  /// is read.
  package func read(
    _ text: String, as format: Format, chosen: Name? = nil
  ) throws -> [MachineSpec] {
    let candidates = CandidateList(try candidates(in: text, as: format))
    guard let chosen else { return try candidates.readAll() }

    guard let index = candidates.index(of: chosen.text) else {
      let noun = "machine in \(Spelling.cited(file)) named"
      throw Finding.unknown(noun, chosen, among: candidates.names)
    }
    return [try candidates.read(at: index)]
  }

  /// The file's name with no folder or extension, for a machine that has no name of its own.
  var defaultName: String {
    guard let base = file.split(separator: "/").last else { return "Machine" }
    guard let dot = base.lastIndex(of: "."), dot != base.startIndex else { return String(base) }
    return String(base[..<dot])
  }

  /// Where a finding about the file as a whole points.
  var startOfFile: SourcePosition { position(line: 1) }

  func position(line: Int, column: Int = 1) -> SourcePosition {
    SourcePosition(file: file, line: line, column: column)
  }

  private func candidates(in text: String, as format: Format) throws -> [Candidate] {
    var lines: [SourceLine] { SourceLine.split(text, in: self) }

    switch format {
    case .fsm, .markdown: return try MarkdownReader.candidates(in: lines, self)
    case .mermaid: return [try MermaidReader.candidate(in: lines, heading: nil, self)]
    case .plantuml: return try PlantUMLReader.candidates(in: lines, heading: nil, self)
    case .json: return try machines(inJSON: text).map(Candidate.init)
    case .scxml: return [Candidate(try SCXMLReader.read(text, self))]
    case .dot: return [Candidate(try DOTReader.read(text, self))]
    }
  }

  /// Three formats are JSON, and their keys tell them apart.
  private func machines(inJSON text: String) throws -> [MachineSpec] {
    let json = try JSON(parsing: text, file: file)
    if json["models"]?.elements != nil {
      return [try GraphWalkerReader.read(json, self)]
    }
    if json["version"] != nil, let machines = json["machines"]?.elements {
      return try machines.map { try ModelJSONReader.read($0, self) }
    }
    if json["states"]?.members != nil || json["on"]?.members != nil {
      return [try XStateReader.read(json, self)]
    }

    let message = """
      this JSON is not a state machine: XState has a "states" object, \
      and GraphWalker a "models" list
      """
    throw Finding(.unsupported, message, at: startOfFile)
  }
}
