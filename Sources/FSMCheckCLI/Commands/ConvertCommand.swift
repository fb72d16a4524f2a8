import FSMFormats
import FSMLanguage
import FSMModel
import FSMRunner

enum ConvertCommand: Command {
  static let name: String = "convert"
  static let usage: String = "FILE --to FORMAT"
  static let summary: String = "Print a model in another format"
  static let operandCount: ClosedRange<Int> = 1...1
  static let options: [Option] = [target, .subject]

  private static let target: Option = .init(
    "to", "FORMAT", .choice(Format.allCases.filter { $0 != .markdown }.map(\.rawValue)),
    help: "fsm, json, mermaid, plantuml, dot or scxml")

  static func run(_ arguments: Arguments) throws -> Verdict {
    let format = Format(rawValue: try arguments.required(target)) ?? .fsm
    let specs: SpecSet = try SpecSet.valid(arguments.operands)
    guard format != .fsm else {
      try Terminal.write(
        SpecWriter.write(
          try arguments[.subject].map {
            specs.specification(of: try specs.model(named: $0).name.text)
          }
            ?? specs.specification))
      return .passed
    }
    let all: [Machine] = specs.subjects.compactMap {
      if case .machine(let machine) = $0.model { machine } else { nil }
    }
    let exports: [Export] =
      (format == .json && arguments[.subject] == nil && !all.isEmpty
      ? all : [try specs.machine(named: arguments[.subject])]).map(Export.init)
    try Terminal.write(format == .json ? Export.json(exports) : exports[0].text(as: format))
    let lost: [Name] =
      specs.specification.scenarios.map(\.name) + specs.specification.ruleSets.map(\.name)
    let leftOut: [Finding] = lost.prefix(1).map {
      Finding(
        .lossyExport, "only .fsm can hold scenarios and rule sets, so they are left out",
        at: $0.position)
    }
    Terminal.report(exports.flatMap(\.warnings) + leftOut)
    return .passed
  }
}
