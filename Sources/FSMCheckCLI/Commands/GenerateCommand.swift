import FSMAnalysis
import FSMModel
import FSMRunner

enum GenerateCommand: Command {
  static let name: String = "generate"
  static let usage: String = "FILE [--method tour|complete] [--extra-states K] [--format fsm|json]"
  static let summary: String = "Print a test suite for a machine"
  static let operandCount: ClosedRange<Int> = 1...1
  static let options: [Option] = [method, .extraStates, format, .subject, .maxConfigurations]

  private static let method: Option = .init(
    "method", "METHOD", .choice(["tour", "complete"]), help: "tour (the default) or complete")
  private static let format: Option = .init(
    "format", "FORMAT", .choice(["fsm", "json"]), help: "fsm (the default) or json")

  static func run(_ arguments: Arguments) throws -> Verdict {
    let machine: Machine = try SpecSet.valid(arguments.operands).machine(named: arguments[.subject])
    let graph = StateGraph(
      exploring: machine, inputs: Alphabet(machine).inputs,
      limit: arguments.checkOptions.maxConfigurations
    ) {
      Terminal.progress("\(Spelling.count($0, "configuration")) found")
    }
    var findings: [Finding] = graph.obstacles
    let isJSON: Bool = arguments[format] == "json"
    let text: String
    if arguments[method] == "complete" || arguments[method] == nil && arguments[.extraStates] != nil
    {
      guard graph.isComplete else {
        Terminal.report(findings)
        return Verdict(of: findings)
      }
      let suite = try CompleteSuite(
        graph, extraStates: arguments.whole(.extraStates) ?? 0, seeing: nil)
      findings += suite.shortfall.map { [Finding(.partial, $0, at: machine.name.position)] } ?? []
      text = isJSON ? json(suite.tests, graph) : SuiteText(graph).complete(suite)
    } else {
      guard arguments[.extraStates] == nil else {
        throw Finding(.usage, "--extra-states goes with --method complete")
      }
      text = isJSON ? json(graph.tourInputs(), graph) : SuiteText(graph).tour()
    }
    try Terminal.write(text)
    Terminal.report(findings)
    return Verdict(of: findings)
  }

  /// One test a line.
  private static func json(_ tests: [[Int]], _ graph: StateGraph) -> String {
    let events: [String] = graph.inputs.map(\.eventJSON.line)
    return "{\"version\": 1, \"tests\": [\n"
      + tests.map { "  [" + $0.map { events[$0] }.joined(separator: ",") + "]" }.joined(
        separator: ",\n") + "\n]}\n"
  }
}
