import FSMLanguage
import FSMModel
import Testing

/// Reads the model's types from `.fsm` text, with no files.
enum ModelText {
  /// What linking makes of a spec.
  struct Linked {
    var ruleSets: [String: RuleSet]
    var scenarios: [Scenario]
    var findings: [Finding]
  }

  static let start = SourcePosition(file: "spec.fsm")

  static func expression(_ text: String) throws -> Expr {
    try #require(SpecReader.expression(text, at: start))
  }

  static func specification(_ text: String) throws -> Specification {
    let diagnostics = Diagnostics()
    let specification = SpecReader.read(text, file: start.file, diagnostics: diagnostics)
    try #require(diagnostics.findings.map(\.message) == [])
    return specification
  }

  /// Links the first machine, or else the first rule set, and the scenarios to it.
  static func link(_ text: String) throws -> Linked {
    let specification = try specification(text)
    let diagnostics = Diagnostics()
    let linker = Linker(specification, diagnostics: diagnostics)

    let machine = specification.machines.first.flatMap(linker.link)
    let rules = specification.ruleSets.first.flatMap { linker.ruleSets[$0.name.text] }
    let model = machine.map(SubjectModel.machine) ?? rules.map(SubjectModel.rules)
    let scenarios = linker.link(specification.scenarios, to: model)
    return Linked(ruleSets: linker.ruleSets, scenarios: scenarios, findings: diagnostics.findings)
  }

  /// What linking finds wrong, one finding a line, in the order of the text.
  static func mistakes(in text: String) throws -> String {
    let findings = try link(text).findings.sorted { $0.position ?? start < $1.position ?? start }
    return findings.map(line).joined(separator: "\n")
  }

  /// The rule set named `R`.
  static func rules(_ text: String) throws -> RuleSet {
    let linked = try link(text)
    try #require(linked.findings.map(\.message) == [])
    return try #require(linked.ruleSets["R"])
  }

  static func line(for finding: Finding) -> String {
    let place = finding.position.map { "\($0.line):\($0.column): " } ?? ""
    return "\(place)\(finding.message) [\(finding.code.rawValue)]"
  }
}
