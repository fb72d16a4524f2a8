import FSMAnalysis
import FSMModel
import FSMReports
import FSMRunner

enum DiffCommand: Command {
  static let name: String = "diff"
  static let usage: String = "A B [--json] [--shared-events] [-o OUT.svg]"
  static let summary: String =
    "Show what changed between two models, and where they behave differently"
  static let operandCount: ClosedRange<Int> = 2...2
  static let options: [Option] = [json, sharedEvents, .output, .subject, .maxConfigurations]

  private static let json: Option = .init("json", help: "Print JSON")
  private static let sharedEvents: Option = .init(
    "shared-events",
    help: "Send only the events that both machines have")

  /// How many pairs of configurations are compared, unless `--max-configurations` says.
  private static let defaultLimit: Int = 1_000_000

  static func run(_ arguments: Arguments) throws -> Verdict {
    let specs: [SpecSet] = try arguments.operands.map { try .valid([$0]) }
    let subject: String? = arguments[.subject]

    switch (try specs[0].ruleSet(meantBy: subject), try specs[1].ruleSet(meantBy: subject)) {
    case (let old?, let new?):
      return try compare(RuleDiff(old, new), arguments)
    case (nil, nil):
      return try compare(
        specs[0].machine(named: subject), with: specs[1].machine(named: subject), arguments)
    default:
      throw Finding(.usage, "a rule set can be compared only with another rule set")
    }
  }

  private static func compare(_ diff: RuleDiff, _ arguments: Arguments) throws -> Verdict {
    let behaviour: RuleDiff.Behaviour = try diff.behaviour()
    let report = RuleDiffReport(diff, behaviour)

    if let path = arguments[.output] {
      try Renderer.draw(report.diagram, into: path, sparing: arguments.operands)
    }
    try Terminal.write(arguments.isSet(json) ? report.json : report.text)

    switch behaviour {
    case .equivalent:
      return .passed
    case .different:
      return .failed
    case .unfinished:
      Terminal.report([Finding(.limit, "the comparison stopped early; narrow the inputs' types")])
      return .inconclusive
    }
  }

  private static func compare(_ old: Machine, with new: Machine, _ arguments: Arguments) throws
    -> Verdict
  {

    let comparison = BehaviourDiff(old, new, sharedEventsOnly: arguments.isSet(sharedEvents))
    if arguments.isSet(sharedEvents), comparison.inputs.isEmpty {
      throw Finding(
        .usage, "these machines share no event, so --shared-events would compare nothing")
    }

    let limit: Int = arguments.whole(.maxConfigurations) ?? defaultLimit
    let result: BehaviourDiff.Result = comparison.run(limit: limit)
    let report = DiffReport(StructureDiff(old, new), result)

    if let path = arguments[.output] {
      try Renderer.draw(report.diagram, into: path, sparing: arguments.operands)
    }
    try Terminal.write(arguments.isSet(json) ? report.json : report.text)
    Terminal.report(caveats(about: result, sampled: comparison.sampled))
    return result.verdict
  }

  /// Why a difference may have been missed.
  private static func caveats(about result: BehaviourDiff.Result, sampled: [String]) -> [Finding] {
    switch result {
    case .unfinished:
      return [Finding(.limit, "the comparison stopped early; raise --max-configurations")]
    case .equivalent(let bounds):
      var causes: [String] = bounds.map { "the comparison stops \($0)" }
      if !sampled.isEmpty {
        causes.append("sampled, not exhaustive: " + sampled.joined(separator: ", "))
      }
      return causes.map { Finding(.partial, $0) }
    case .different:
      return []
    }
  }
}

extension BehaviourDiff.Result {
  fileprivate var verdict: Verdict {
    switch self {
    case .equivalent: .passed
    case .different: .failed
    case .unfinished: .inconclusive
    }
  }
}
