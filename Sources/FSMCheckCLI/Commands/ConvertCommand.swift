import FSMFormats
import FSMGeneration
import FSMLanguage
import FSMModel
import FSMRunner

enum ConvertCommand: Command {
  static let name: String = "convert"
  static let usage: String = "FILE --to FORMAT"
  static let summary: String = "Print a model in another format"
  static let operandCount: ClosedRange<Int> = 1...1
  static let options: [Option] = [target, .subject]

  private static let writableFormats: [Format] = Format.allCases.filter {
    $0 != .dmn && $0 != .typescript
  }
  /// Swift is written but never read, so it is no `Format`.
  private static let swift: String = "swift"
  private static let target: Option = .init(
    "to", "FORMAT", .choice(writableFormats.map(\.rawValue) + [swift]),
    help: "fsm, json, mermaid, plantuml, dot, scxml, markdown, csv or swift")

  static func run(_ arguments: Arguments) throws -> Verdict {
    let wanted: String = try arguments.required(target)
    if wanted == swift {
      return try writeSwift(arguments.operands, subject: arguments[.subject])
    }

    let format = Format(rawValue: wanted) ?? .fsm
    let specs = try SpecSet.valid(arguments.operands)

    if format == .fsm {
      try writeSpec(specs, subject: arguments[.subject])
    } else if format == .csv || format == .markdown,
      let rules = try specs.model(named: arguments[.subject]).rules
    {
      return try writeTable(rules, from: specs, as: format)
    } else if format == .csv {
      throw Finding(.usage, "CSV holds a decision table, and this is a machine")
    } else {
      try export(specs, subject: arguments[.subject], as: format)
    }
    return .passed
  }

  /// Prints one subject, or else everything.
  private static func writeSpec(_ specs: SpecSet, subject: String?) throws(Finding) {
    var specification: Specification = specs.specification
    if let subject {
      let model: SubjectModel = try specs.model(named: subject)
      specification = specs.specification(of: model.name.text)
    }
    try Terminal.write(SpecWriter.write(specification))
  }

  /// Prints typed states, or else says why there can be none.
  private static func writeSwift(_ paths: [String], subject: String?) throws(Finding) -> Verdict {
    let specs = SpecSet(paths: paths, loader: .withGraphviz)
    if specs.isValid, subject != nil || specs.writtenMachines.isEmpty {
      // This throws if there is no such machine.
      _ = try specs.machine(named: subject)
    }

    let (text, findings) = specs.swiftSource(of: subject)
    Terminal.report(findings, sources: specs.sources)
    guard let text else { return .invalid }

    try Terminal.write(text)
    return .passed
  }

  /// Prints a decision table, or else says why there can be none.
  private static func writeTable(
    _ rules: RuleSet, from specs: SpecSet, as format: Format
  ) throws(Finding) -> Verdict {
    let table: TableExport
    do {
      table = try TableExport(rules, as: format)
    } catch {
      Terminal.report([error], sources: specs.sources)
      return .invalid
    }

    try Terminal.write(table.text)
    let scenario: Name? = specs.specification.scenarios.first?.name
    let omission: Finding? = scenario.map {
      Finding(.lossyExport, "only .fsm can hold scenarios, so they are left out", at: $0.position)
    }
    Terminal.report(table.warnings + [omission].compactMap(\.self))
    return .passed
  }

  /// Prints machines in another format, and warns of what it cannot hold.
  private static func export(_ specs: SpecSet, subject: String?, as format: Format) throws(Finding)
  {
    // Only JSON can hold several machines.
    var machines: [Machine] = specs.writtenMachines
    if format != .json || subject != nil || machines.isEmpty {
      machines = [try specs.machine(named: subject)]
    }

    let exports: [Export] = machines.map(Export.init)
    try Terminal.write(format == .json ? Export.json(exports) : exports[0].text(as: format))
    Terminal.report(exports.flatMap(\.warnings) + omissions(from: specs.specification))
  }

  private static func omissions(from specification: Specification) -> [Finding] {
    guard let first = specification.scenarios.first?.name ?? specification.ruleSets.first?.name
    else { return [] }

    let message = "only .fsm can hold scenarios and rule sets, so they are left out"
    return [Finding(.lossyExport, message, at: first.position)]
  }
}
