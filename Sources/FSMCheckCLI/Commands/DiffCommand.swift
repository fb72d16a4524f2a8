import FSMAnalysis
import FSMModel
import FSMReports
import FSMRunner

enum DiffCommand: Command {
  static let name: String = "diff"
  static let usage: String = "A B [--json] [--shared-events] [-o OUT.svg]"
  static let summary: String =
    "Show what changed between two machines, and a path on which they differ"
  static let operandCount: ClosedRange<Int> = 2...2
  static let options: [Option] = [json, sharedEvents, .output, .subject, .maxConfigurations]

  private static let json: Option = .init("json", help: "Print JSON")
  private static let sharedEvents: Option = .init(
    "shared-events", help: "Send only the events that both machines have")

  static func run(_ arguments: Arguments) throws -> Verdict {
    let machines: [Machine] = try arguments.operands.map {
      try SpecSet.valid([$0]).machine(named: arguments[.subject])
    }
    let comparison = BehaviourDiff(
      machines[0], machines[1], sharedEventsOnly: arguments.isSet(sharedEvents))
    guard !comparison.inputs.isEmpty || !arguments.isSet(sharedEvents) else {
      throw Finding(
        .usage, "these machines share no event, so --shared-events would compare nothing")
    }
    let result: BehaviourDiff.Result = comparison.run(
      limit: arguments.whole(.maxConfigurations) ?? 1_000_000)
    let report = DiffReport(StructureDiff(machines[0], machines[1]), result)
    if let path = arguments[.output] {
      try Renderer.draw(report.diagram, into: path, sparing: arguments.operands)
    }
    try Terminal.write(arguments.isSet(json) ? report.json : report.text)
    switch result {
    case .different: return .failed
    case .unfinished:
      Terminal.report([Finding(.limit, "the comparison stopped early; raise --max-configurations")])
      return .inconclusive
    case .equivalent:
      if !comparison.sampled.isEmpty {
        Terminal.report([
          Finding(
            .partial, "sampled, not exhaustive: " + comparison.sampled.joined(separator: ", "))
        ])
      }
      return .passed
    }
  }
}
