import FSMFormats
import FSMLanguage
import FSMModel

/// Reads spec files of any format, and the files that they take machines from.
package final class SpecLoader {
  package let diagnostics: Diagnostics = .init()
  /// The text of every file read, for showing the line that an error is on.
  package private(set) var sources: [String: String] = [:]
  private let parseDOT: ((String, String) throws -> DOTGraph)?
  /// The `.fsm` files that are being taken from, outermost first, each with the machine that is wanted.
  private var open: [String] = []

  package init(parseDOT: ((String, String) throws -> DOTGraph)? = nil) { self.parseDOT = parseDOT }

  /// All that the paths say. Whatever is wrong goes to `diagnostics`.
  package func load(_ paths: [String]) -> Specification {
    var result = Specification()
    let parts: [(file: String, chosen: String?)] = paths.map { SpecFiles.splitFragment($0, in: "") }
    let chosen: [String: String] = Dictionary(
      parts.compactMap { file, name in name.map { (file, $0) } }
    ) { $1 }
    for file in diagnostics.attempt({ try SpecFiles.find(parts.map(\.file)) }) ?? [] {
      diagnostics.attempt {
        var part: Specification = try read(
          file, chosen: chosen[file].map { Name($0, at: SourcePosition(file: file)) }, for: nil)
        part.machines = part.machines.map { machine in
          diagnostics.attempt { try resolve(machine) } ?? machine
        }
        result.append(part)
      }
    }
    return result
  }

  private func read(_ file: String, chosen: Name?, for importer: MachineSpec?) throws
    -> Specification
  {
    let mention: SourcePosition? =
      if case .file(let name) = importer?.origin { name.position } else { nil }
    let text: String = try sources[file] ?? SourceText.read(file, mentionedAt: mention)
    sources[file] = text
    let format = Format(file: file, text: text)
    guard format == .fsm else {
      var context = ImportContext(file: file, diagnostics: diagnostics)
      (context.declared, context.parseDOT) = (importer, parseDOT)
      return Specification(machines: try context.read(text, as: format, chosen: chosen))
    }
    var result: Specification = SpecReader.read(text, file: file, diagnostics: diagnostics)
    if let chosen {
      guard let machine = result.machines.first(where: { $0.name.text == chosen.text }) else {
        throw Finding.unknown(
          "machine in \(Spelling.cited(file)) named", chosen,
          among: result.machines.map(\.name.text))
      }
      result.machines = [machine]
      result.scenarios.removeAll { $0.subject?.text != chosen.text }
    }
    guard let importer, result.machines.count == 1 else { return result }
    var machine: MachineSpec = try resolve(result.machines[0])
    machine.adopt(importer)
    return Specification(machines: [machine])
  }

  /// The machine with whatever it takes from another file filled in.
  private func resolve(_ machine: MachineSpec) throws -> MachineSpec {
    guard case .file(let written) = machine.origin else { return machine }
    let (file, fragment): (String, String?) = SpecFiles.splitFragment(
      written.text, in: SpecFiles.folder(of: written.position.file))
    let key: String = SpecFiles.identity(of: file) + "#" + (fragment ?? "")
    guard !open.contains(key) else {
      throw Finding(
        .syntax,
        "\(machine.name.cited) comes from \(written.cited), which leads back here in a cycle",
        at: written.position)
    }
    guard open.count < Limits.nesting else { throw Finding.tooDeep(at: written.position) }
    open.append(key)
    defer { open.removeLast() }
    let found: [MachineSpec] = try read(
      file, chosen: fragment.map { Name($0, at: written.position) }, for: machine
    )
    .machines
    guard found.count == 1 else {
      let choices: String = found.prefix(8).map {
        Spelling.quoted("\(written.text)#\($0.name.text)")
      }.joined(
        separator: " or ")
      throw Finding(
        .unknownName,
        "\(written.cited) has \(Spelling.count(found.count, "machine"))"
          + (found.isEmpty ? "" : "; write \(choices)"),
        at: written.position)
    }
    var result: MachineSpec = found[0]
    (result.name, result.states[0].name) = (machine.name, machine.name)
    return result
  }
}
