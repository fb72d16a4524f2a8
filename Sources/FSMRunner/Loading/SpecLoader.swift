import FSMFormats
import FSMLanguage
import FSMModel

/// Reads spec files of any format, and the files that they take machines and tables from.
package final class SpecLoader {
  /// One machine of one file, however the path to it is written.
  private struct Import: Equatable {
    var identity: String
    var chosen: String?
  }

  package let diagnostics: Diagnostics = .init()
  /// The text of every file read, for showing the line that an error is on.
  package private(set) var sources: [String: String] = [:]
  /// The types that the files of the run name.
  private(set) var types: NamedTypes = .init()
  private var files: [String] = []
  private let parseDOT: ((String, String) throws -> DOTGraph)?
  /// The imports that are being read, outermost first.
  private var openImports: [Import] = []
  /// The tables that came along with those that specs take.
  private var feeders: [RuleSet] = []

  package init(parseDOT: ((String, String) throws -> DOTGraph)? = nil) {
    self.parseDOT = parseDOT
  }

  /// All that the paths say. Whatever is wrong goes to `diagnostics`.
  package func load(_ paths: [String]) -> Specification {
    var named: [String] = []
    var choices: [String: Name] = [:]
    for path in paths {
      let (file, chosen) = SpecFiles.splitFragment(path, in: "")
      named.append(file)
      if let chosen {
        choices[file] = Name(chosen, at: SourcePosition(file: file))
      }
    }

    var specification = Specification()
    files = diagnostics.attempt { try SpecFiles.find(named) } ?? []
    types = Self.types(in: files)
    for file in files {
      diagnostics.attempt { specification.append(try load(file, chosen: choices[file])) }
    }

    // A table that feeds several, or that a spec takes under its own name, is there once.
    for feeder in feeders where !specification.ruleSets.contains(where: feeder.isSameTable) {
      specification.ruleSets.append(feeder)
    }
    return specification
  }

  /// A file of the run. A machine or rule set that cannot be imported stays as it was written.
  private func load(_ file: String, chosen: Name?) throws -> Specification {
    var specification: Specification = try read(file, chosen: chosen, for: nil)
    specification.machines = specification.machines.map { machine in
      diagnostics.attempt { try resolve(machine) } ?? machine
    }

    specification.ruleSets = specification.ruleSets.map { ruleSet in
      guard case .file(let path) = ruleSet.origin,
        let found = diagnostics.attempt({ try resolve(ruleSet, from: path) })
      else { return ruleSet }

      feeders += found.feeders
      return found.table
    }
    return specification
  }

  private static func types(in files: [String]) -> NamedTypes {
    NamedTypes {
      // A file that cannot be read is reported when its turn comes.
      files.compactMap { file in
        guard let text = try? SourceText.read(file, mentionedAt: nil) else { return nil }
        return Format(file: file, text: text) == .fsm ? (file, text) : nil
      }
    }
  }

  // MARK: - Reading one file

  /// What a file says. With an `importer`, its machine comes with what the importer declares.
  private func read(
    _ file: String, chosen: Name?, for importer: MachineSpec?
  ) throws -> Specification {
    let text: String = try text(of: file, mentionedAt: importer?.importedFile?.position)
    let format = Format(file: file, text: text)

    guard format == .fsm else {
      var context: ImportContext = context(for: file)
      context.declared = importer
      return try context.read(text, as: format, chosen: chosen)
    }

    // A file that is only imported has its own types beside those of the run.
    let known: NamedTypes = importer == nil ? types : Self.types(in: [file] + files)
    var specification: Specification = SpecReader.read(
      text, file: file, diagnostics: diagnostics, types: known)
    if let chosen {
      try narrow(&specification, of: file, to: chosen)
    }
    guard let importer, specification.machines.count == 1 else { return specification }

    var machine: MachineSpec = try resolve(specification.machines[0])
    machine.adopt(importer)
    return Specification(machines: [machine])
  }

  private func text(of file: String, mentionedAt mention: SourcePosition?) throws -> String {
    let text: String = try sources[file] ?? SourceText.read(file, mentionedAt: mention)
    sources[file] = text
    return text
  }

  /// Leaves out the other machines, and all scenarios but the chosen one's.
  private func narrow(_ specification: inout Specification, of file: String, to name: Name) throws {
    guard let machine = specification.machines.first(where: { $0.name.text == name.text }) else {
      let known: [String] = specification.machines.map(\.name.text)
      throw Finding.unknown("machine in \(Spelling.cited(file)) named", name, among: known)
    }
    specification.machines = [machine]
    specification.scenarios.removeAll { $0.subject?.text != name.text }
  }

  // MARK: - Imports

  /// The machine with whatever it takes from another file filled in.
  private func resolve(_ machine: MachineSpec) throws -> MachineSpec {
    guard let path = machine.importedFile else { return machine }

    let folder: String = SpecFiles.folder(of: path.position.file)
    let (file, fragment) = SpecFiles.splitFragment(path.text, in: folder)
    let wanted = Import(identity: SpecFiles.identity(of: file), chosen: fragment)

    guard !openImports.contains(wanted) else {
      let origin = "\(machine.name.cited) comes from \(path.cited)"
      throw Finding(.syntax, "\(origin), which leads back here in a cycle", at: path.position)
    }
    guard openImports.count < Limits.nesting else { throw Finding.tooDeep(at: path.position) }
    openImports.append(wanted)
    defer { openImports.removeLast() }

    let chosen: Name? = fragment.map { Name($0, at: path.position) }
    let found: [MachineSpec] = try read(file, chosen: chosen, for: machine).machines

    guard found.count == 1 else {
      throw Finding.notOne("machine", among: found.map(\.name.text), in: path)
    }

    var imported: MachineSpec = found[0]
    imported.name = machine.name
    imported.states[0].name = machine.name
    return imported
  }

  /// A rule set that takes its rules from a table, and the tables that feed that one.
  private func resolve(_ importer: RuleSet, from path: Name) throws -> FedTable {
    let folder: String = SpecFiles.folder(of: path.position.file)
    let (file, fragment) = SpecFiles.splitFragment(path.text, in: folder)
    let text: String = try text(of: file, mentionedAt: path.position)

    let format = Format(file: file, text: text)
    guard format != .fsm else {
      let message =
        "'from' takes a decision table: DMN, CSV or Markdown; a .fsm file is checked as it is"
      throw Finding(.unsupported, message, at: path.position)
    }

    var found: FedTable = try context(for: file).readTable(
      text, as: format, chosen: fragment.map { Name($0, at: path.position) }, for: importer,
      at: path)
    found.table = found.table.renamed(to: importer.name)
    found.table.requirements = importer.requirements
    return found
  }

  private func context(for file: String) -> ImportContext {
    var context = ImportContext(file: file, diagnostics: diagnostics)
    context.parseDOT = parseDOT
    context.types = types
    return context
  }
}

extension MachineSpec {
  /// The path after `from`, as it was written.
  fileprivate var importedFile: Name? {
    guard case .file(let path) = origin else { return nil }
    return path
  }
}

extension RuleSet {
  fileprivate func isSameTable(as other: RuleSet) -> Bool {
    origin == other.origin && name.text == other.name.text
  }
}
