import FSMGraphviz
import FSMModel
import FSMRunner

/// One of the things that `fsmcheck` can be asked to do.
protocol Command: SendableMetatype {
  static var name: String { get }
  /// What follows the name.
  static var usage: String { get }
  static var summary: String { get }
  static var options: [Option] { get }
  static var operandCount: ClosedRange<Int> { get }

  /// A finding that is thrown is shown, and its verdict is the command's.
  static func run(_ arguments: Arguments) async throws -> Verdict
}

/// Thrown when a command has shown why it cannot go on.
struct AlreadyReported: Error {}

extension SpecSet {
  /// Loads specs for a command other than `check`, showing what is wrong with them.
  static func valid(_ paths: [String]) throws -> SpecSet {
    let specs = SpecSet(paths: paths, loader: .withGraphviz)
    Terminal.report(specs.findings, sources: specs.sources)
    guard specs.isValid else { throw AlreadyReported() }
    return specs
  }

  /// The model of this name, or else the only one that no other is built from.
  func model(named name: String?, kind: SubjectKind? = nil) throws(Finding) -> SubjectModel {
    let all: [SubjectModel] = subjects.compactMap(\.model).filter { kind == nil || $0.kind == kind }
    let names: [String] = all.map(\.name.text)
    let noun: String = kind?.noun ?? "machine or rule set"
    guard !all.isEmpty else {
      throw Finding(
        .usage, "there is no written \(noun) in " + sources.keys.sorted().joined(separator: ", "))
    }
    let parts: Set<String> = Set(subjects.flatMap(\.parts))
    let chosen: [SubjectModel] = all.filter { model in
      name.map { $0 == model.name.text } ?? !parts.contains(model.name.text)
    }
    guard chosen.count != 1 else { return chosen[0] }
    guard let name else {
      throw Finding(
        .usage,
        "say which with --subject: " + names.prefix(20).map(Spelling.cited).joined(separator: ", "))
    }
    throw Finding(
      .usage, "there is no \(noun) \(Spelling.cited(name))" + NearestName.hint(name, names))
  }

  func machine(named name: String?) throws(Finding) -> Machine {
    guard case .machine(let machine) = try model(named: name, kind: .machine) else {
      throw Finding(.usage, "this needs a machine")
    }
    return machine
  }
}

extension SpecLoader {
  static var withGraphviz: SpecLoader { SpecLoader(parseDOT: Graphviz.read) }
}
