import FSMAnalysis
import FSMModel
import FSMRunner

enum GenerateCommand: Command {
  private enum Method: String, CaseIterable {
    case tour, complete
  }

  private enum Format: String, CaseIterable {
    case fsm, json
  }

  static let name: String = "generate"
  static let usage: String = "FILE [--method tour|complete] [--extra-states K] [--format fsm|json]"
  static let summary: String = "Print a test suite for a machine or rule set"
  static let operandCount: ClosedRange<Int> = 1...1
  static let options: [Option] = [method, .extraStates, format, .subject, .maxConfigurations]

  private static let method: Option = .init(
    "method", "METHOD", .choice(Method.allCases.map(\.rawValue)),
    help: "tour (the default) or complete")
  private static let format: Option = .init(
    "format", "FORMAT", .choice(Format.allCases.map(\.rawValue)),
    help: "fsm (the default) or json")

  static func run(_ arguments: Arguments) throws -> Verdict {
    let specs = try SpecSet.valid(arguments.operands)

    let extraStates: Int? = arguments.whole(.extraStates)
    let impliedMethod: Method = extraStates == nil ? .tour : .complete
    let method: Method = arguments[method].flatMap(Method.init) ?? impliedMethod
    let format: Format = arguments[format].flatMap(Format.init) ?? .fsm

    if let rules = try specs.ruleSet(meantBy: arguments[.subject]) {
      guard extraStates == nil else { throw Finding(.usage, "a rule set has no states to add to") }
      return try write(RuleSuite(rules, hasBoundaries: method == .complete), as: format)
    }

    let machine: Machine = try specs.machine(named: arguments[.subject])
    let graph: StateGraph = explore(machine, limit: arguments.checkOptions.maxConfigurations)
    var findings: [Finding] = graph.obstacles
    switch method {
    case .tour where extraStates != nil:
      throw Finding(.usage, "--extra-states goes with --method complete")
    case .tour:
      try Terminal.write(tour(of: graph, as: format))
    case .complete where graph.isComplete:
      let graph: StateGraph = graph.withCommonInputs(
        limit: arguments.checkOptions.maxConfigurations)
      let suite = try CompleteSuite(graph, extraStates: extraStates ?? 0, seeing: nil)
      if let shortfall = suite.shortfall {
        findings.append(Finding(.partial, shortfall, at: machine.name.position))
      }
      try Terminal.write(text(of: suite, for: graph, as: format))
    case .complete:
      // No suite can be complete for part of a graph, and the obstacles say why it is only part.
      break
    }

    Terminal.report(findings)
    return Verdict(of: findings)
  }

  private static func write(_ suite: RuleSuite, as format: Format) throws -> Verdict {
    try Terminal.write(format == .fsm ? suite.scenarios : suite.json)
    Terminal.report(suite.findings)
    return Verdict(of: suite.findings)
  }

  private static func explore(_ machine: Machine, limit: Int) -> StateGraph {
    StateGraph(exploring: machine, alphabet: Alphabet(machine), limit: limit) { count in
      Terminal.progress("\(Spelling.count(count, "configuration")) found")
    }
  }

  private static func tour(of graph: StateGraph, as format: Format) -> String {
    switch format {
    case .fsm: SuiteText(graph).tour()
    case .json: json(graph.tourInputs(), for: graph)
    }
  }

  private static func text(of suite: CompleteSuite, for graph: StateGraph, as format: Format)
    -> String
  {
    switch format {
    case .fsm: SuiteText(graph).complete(suite)
    case .json: json(suite.tests, for: graph)
    }
  }

  /// One test a line.
  private static func json(_ tests: [[Int]], for graph: StateGraph) -> String {

    let lines: [String] = tests.map { test in
      "  [" + graph.signals(sending: test).map(\.eventJSON.line).joined(separator: ",") + "]"
    }
    return """
      {"version": 1, "tests": [
      \(lines.joined(separator: ",\n"))
      ]}

      """
  }
}
