import FSMModel

/// A kind of file that holds a machine.
package enum Format: String, CaseIterable, Sendable {
  case fsm, json, mermaid, plantuml, dot, scxml, markdown

  private static let extensions: [String: Format] = [
    "fsm": .fsm, "json": .json, "mmd": .mermaid, "mermaid": .mermaid, "md": .markdown,
    "markdown": .markdown,
    "mdx": .markdown,
    "puml": .plantuml, "plantuml": .plantuml, "pu": .plantuml, "iuml": .plantuml, "wsd": .plantuml,
    "dot": .dot,
    "gv": .dot,
    "scxml": .scxml, "xml": .scxml,
  ]

  /// By the file's extension, in either case; failing that, by how the text starts.
  package init(file: String, text: String) {
    let head = String(text.prefix(4000).drop(while: \.isWhitespace))
    let sniffed: [(mark: String, format: Format)] = [
      ("```", .markdown), ("@startuml", .plantuml), ("stateDiagram", .mermaid), ("digraph", .dot),
    ]
    self =
      file.split(separator: ".").last.flatMap { Self.extensions[$0.lowercased()] }
      ?? (head.hasPrefix("<")
        ? .scxml
        : head.hasPrefix("{") ? .json : sniffed.first { head.contains($0.mark) }?.format ?? .fsm)
  }
}

/// What a reader of another format works with.
package struct ImportContext {
  package let file: String
  package let diagnostics: Diagnostics
  /// What the spec that names the file adds to the machine, which lets guards on those names be translated.
  package var declared: MachineSpec?
  /// Parses DOT, which only the command can do, as it takes Graphviz.
  package var parseDOT: ((String, _ file: String) throws -> DOTGraph)?

  package init(file: String, diagnostics: Diagnostics) {
    (self.file, self.diagnostics) = (file, diagnostics)
  }

  func position(line: Int, column: Int = 1) -> SourcePosition {
    SourcePosition(file: file, line: line, column: column)
  }

  /// The file's name with no folder or extension, for a machine that has no name of its own.
  var stem: String {
    let base: Substring = file.split(separator: "/").last ?? ""
    return base.lastIndex(of: ".").flatMap { $0 == base.startIndex ? nil : String(base[..<$0]) }
      ?? (base.isEmpty ? "Machine" : String(base))
  }

  /// The machines in a file that is not `.fsm`. With `chosen`, only the one of that name or number is read.
  package func read(_ text: String, as format: Format, chosen: Name? = nil) throws -> [MachineSpec]
  {
    let lines: [SourceLine] =
      format == .json || format == .scxml || format == .dot ? [] : SourceLine.split(text, in: self)
    let candidates: [Candidate] =
      switch format {
      case .fsm, .markdown: try MarkdownReader.candidates(in: lines, self)
      case .mermaid: [try MermaidReader.candidate(lines, heading: nil, self)]
      case .plantuml: try PlantUMLReader.candidates(in: lines, heading: nil, self)
      case .json: try jsonCandidates(text)
      case .scxml: [Candidate(try SCXMLReader.read(text, self))]
      case .dot: [Candidate(try DOTReader.read(text, self))]
      }
    var seen: [String: Int] = [:]
    let names: [String] = candidates.map { candidate in
      seen[candidate.name, default: 0] += 1
      return seen[candidate.name] == 1
        ? candidate.name : "\(candidate.name) \(seen[candidate.name] ?? 0)"
    }
    var wanted: [Int] = Array(candidates.indices)
    if let chosen {
      func slug(_ text: String) -> String {
        text.lowercased().filter { $0.isLetter || $0.isNumber }
      }
      let named: Int? =
        names.firstIndex(of: chosen.text)
        ?? candidates.firstIndex { ([$0.name] + $0.aliases).map(slug).contains(slug(chosen.text)) }
      guard
        let index = named
          ?? Int(chosen.text).flatMap({ $0 > 0 && $0 <= names.count ? $0 - 1 : nil })
      else {
        throw Finding.unknown("machine in \(Spelling.cited(file)) named", chosen, among: names)
      }
      wanted = [index]
    }
    return try wanted.map { index in
      var machine: MachineSpec = try candidates[index].read()
      machine.name.text = names[index]
      return machine
    }
  }

  private func jsonCandidates(_ text: String) throws -> [Candidate] {
    let json = try JSON(parsing: text, file: file)
    if json["models"]?.elements != nil {
      return [Candidate(try GraphWalkerReader.read(json, self))]
    }
    if json["version"] != nil, let machines = json["machines"]?.elements {
      return try machines.map { Candidate(try ModelJSON.read($0, self)) }
    }
    guard json["states"]?.members != nil || json["on"]?.members != nil else {
      throw Finding(
        .unsupported,
        "this JSON is not a state machine: XState has a \"states\" object, and GraphWalker a \"models\" list",
        at: position(line: 1))
    }
    return [Candidate(try XStateReader.read(json, self))]
  }
}

/// A machine that a file holds, not read yet, so that the faults of one that is not wanted do not matter.
struct Candidate {
  var name: String
  var aliases: [String] = []
  var read: () throws -> MachineSpec
}

extension Candidate {
  init(_ machine: MachineSpec) { self.init(name: machine.name.text) { machine } }
}
