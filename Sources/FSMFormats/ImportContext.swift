import FSMLanguage
import FSMModel

/// What a reader of another format works with.
package struct ImportContext {
  /// What a file has to choose from.
  struct Contents {
    var machines: [Candidate] = []
    var tables: [TableCandidate] = []
  }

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

  /// What a file that is not `.fsm` holds. With `chosen`, only the machine or table of that name or
  /// number is read, and the tables that feed it.
  package func read(_ text: String, as format: Format, chosen: Name? = nil) throws -> Specification
  {
    let contents: Contents = try contents(of: text, as: format)
    let machines = CandidateList(contents.machines)
    let tables = TableList(declared == nil ? contents.tables : [], self)

    var specification = Specification()
    guard let chosen else {
      specification.machines = try machines.readAll()
      specification.ruleSets = tables.readAll()
      return specification
    }

    if let index = machines.names.index(of: chosen.text) {
      specification.machines = [try machines.read(at: index)]
    } else if let index = tables.names.index(of: chosen.text) {
      let found: FedTable = try tables.read(at: index)
      specification.ruleSets = [found.table] + found.feeders
    } else {
      let noun: String = contents.machines.isEmpty && !tables.isEmpty ? "decision table" : "machine"
      throw unknown(noun, chosen, among: machines.names.all + tables.names.all)
    }
    return specification
  }

  /// The table that `rules … from` takes.
  package func readTable(
    _ text: String, as format: Format, chosen: Name?, for importer: RuleSet, at path: Name
  ) throws -> FedTable {
    let tables = TableList(try contents(of: text, as: format).tables, self)
    guard let chosen else {
      return try tables.read(at: tables.index(meantBy: importer.name, at: path), declared: importer)
    }
    guard let index = tables.names.index(of: chosen.text) else {
      throw unknown("decision table", chosen, among: tables.names.all)
    }
    return try tables.read(at: index, declared: importer)
  }

  private func unknown(_ noun: String, _ chosen: Name, among names: [String]) -> Finding {
    .unknown("\(noun) in \(Spelling.cited(file)) named", chosen, among: names)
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

  private func contents(of text: String, as format: Format) throws -> Contents {
    var lines: [SourceLine] { SourceLine.split(text, in: self) }

    return switch format {
    case .fsm: throw Finding(.unsupported, "a .fsm file is not imported", at: startOfFile)
    case .markdown: try MarkdownReader.contents(of: lines, self)
    case .mermaid: Contents(machines: [try MermaidReader.candidate(in: lines, heading: nil, self)])
    case .plantuml: Contents(machines: try PlantUMLReader.candidates(in: lines, heading: nil, self))
    case .json: Contents(machines: try machines(inJSON: text).map(Candidate.init))
    case .typescript: Contents(machines: try XStateScript.candidates(in: text, self))
    case .scxml: Contents(machines: [Candidate(try SCXMLReader.read(text, self))])
    case .dot: Contents(machines: [Candidate(try DOTReader.read(text, self))])
    case .csv:
      Contents(tables: [TableCandidate(try CSVReader.sheet(in: text, self), name: nil, self)])
    case .dmn: Contents(tables: try DMNReader.tables(in: text, self))
    }
  }

  /// Three formats are JSON, and their keys tell them apart.
  private func machines(inJSON text: String) throws -> [MachineSpec] {
    let json = try JSON(parsing: text.withoutJSONComments, file: file)
    if json["models"]?.elements != nil {
      return [try GraphWalkerReader.read(json, self)]
    }
    if json["version"] != nil, let machines = json["machines"]?.elements {
      return try machines.map { try ModelJSONReader.read($0, in: json, self) }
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

extension Finding {
  /// The warning about a part of a file that is neither read nor known to be decoration.
  static func leftOut(_ part: String, at position: SourcePosition) -> Finding {
    Finding(.lossyImport, "\(part) is not understood, and is left out", at: position)
  }
}
