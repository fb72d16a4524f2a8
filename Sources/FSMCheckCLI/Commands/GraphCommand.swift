import FSMModel
import FSMReports
import FSMRunner

enum GraphCommand: Command {
  static let name: String = "graph"
  static let usage: String = "FILE -o OUT.svg"
  static let summary: String = "Draw a machine or rule set without running anything"
  static let operandCount: ClosedRange<Int> = 1...1
  static let options: [Option] = [.output, .subject, .around, .scenario]

  static func run(_ arguments: Arguments) async throws -> Verdict {
    let path: String = try arguments.required(.output)
    guard arguments[.around] == nil || arguments[.scenario] == nil else {
      throw Finding(.usage, "--around and --scenario cannot be used together")
    }

    let specs: SpecSet = try SpecSet.valid(arguments.operands)
    let diagram: Diagram =
      if let state = arguments[.around] {
        try diagram(around: state, in: specs.machine(named: arguments[.subject]))
      } else if let scenario = arguments[.scenario] {
        try await diagram(ofScenario: scenario, for: arguments[.subject], in: specs)
      } else {
        Diagram(try specs.model(named: arguments[.subject]))
      }

    try Renderer.draw(diagram, into: path, sparing: arguments.operands)
    return .passed
  }

  private static func diagram(around name: String, in machine: Machine) throws(Finding) -> Diagram {
    let states: [Int] = machine.states.matches(dotted: name)
    if states.count == 1 { return NeighbourhoodDiagram(of: states[0], in: machine).diagram }

    let known: [String] = (states.isEmpty ? machine.states.proper : states).map(machine.states.name)
    let trouble: String = states.isEmpty ? "no state" : "several states named"
    let message = "\(machine.name.cited) has \(trouble) \(Spelling.cited(name))"
    throw Finding(.usage, message + NearestName.hint(name, known))
  }

  /// The scenario is played on the model.
  private static func diagram(ofScenario name: String, for subject: String?, in specs: SpecSet)
    async throws -> Diagram
  {
    let owner: Name = try owner(ofScenario: name, for: subject, in: specs)
    var options = CheckOptions()
    options.isModelOnly = true
    options.filter = name

    let run: RunResult = await CheckRun(specs, source: .none, options: options).run()
    let played: [ScenarioResult] = run.subjects.first { $0.name == owner }?.evidence.scenarios ?? []
    guard let scenario = played.first(where: { $0.name.text == name }) else {
      let unplayable = Finding(.unsupported, "\(Spelling.cited(name)) needs an implementation")
      throw run.findings.first ?? unplayable
    }
    return Diagram(scenario, of: try specs.model(named: owner.text))
  }

  private static func owner(ofScenario name: String, for subject: String?, in specs: SpecSet) throws
    -> Name
  {
    let chosen: Name? = try subject.map { try specs.model(named: $0).name }
    let all: [SpecSubject] = specs.subjects.filter { chosen == nil || $0.name == chosen }
    let owners: [SpecSubject] = all.filter { $0.scenarios.contains { $0.name.text == name } }

    guard let owner = owners.first else {
      let known: [String] = all.flatMap(\.scenarios).map(\.name.text)
      throw Finding(
        .usage, "there is no scenario \(Spelling.cited(name))" + NearestName.hint(name, known))
    }
    guard owners.count == 1 else {
      throw Finding(
        .usage, "several subjects have a scenario \(Spelling.cited(name)); choose with --subject")
    }

    return owner.name
  }
}

extension Option {
  fileprivate static let around: Option = .init(
    "around", "STATE", .text,
    help: "Draw only this state and its neighbours, with whole labels")

  fileprivate static let scenario: Option = .init(
    "scenario", "NAME", .text,
    help: "Draw only the path of this scenario")
}
