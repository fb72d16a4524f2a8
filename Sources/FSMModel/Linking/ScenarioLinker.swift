/// Links one subject's scenarios, writing out the steps of those that they `run`.
struct ScenarioLinker {
  private let scenarios: [String: ScenarioSpec]
  private let stepLinker: ScenarioStepLinker
  private let diagnostics: Diagnostics
  /// The steps of the scenarios that are done, so that each is linked once however often it is run.
  private var linked: [String: [Scenario.Line]] = [:]
  /// The steps of all scenarios so far. Those that run each other twice over could fill the memory.
  private var stepCount: Int = 0

  init(_ scenarios: [ScenarioSpec], stepLinker: ScenarioStepLinker, diagnostics: Diagnostics) {
    self.scenarios = Dictionary(scenarios.map { ($0.name.text, $0) }) { first, _ in first }
    self.stepLinker = stepLinker
    self.diagnostics = diagnostics
  }

  /// The scenario, without the steps that are wrong. Those are reported.
  mutating func link(_ scenario: ScenarioSpec) -> Scenario {
    Scenario(name: scenario.name, steps: lines(of: scenario, runBy: []))
  }

  private var hasTooManySteps: Bool { stepCount > Limits.scenarioSteps }

  private mutating func lines(
    of scenario: ScenarioSpec,
    runBy callers: [String]
  ) -> [Scenario.Line] {
    if let known = linked[scenario.name.text] { return known }

    if scenario.steps.isEmpty {
      let message = "the scenario \(scenario.name.cited) has no steps, so it would check nothing"
      diagnostics.add(.syntax, message, at: scenario.name.position)
    }

    let running: [String] = callers + [scenario.name.text]
    var result: [Scenario.Line] = []
    for (step, position) in scenario.steps where !hasTooManySteps {
      do {
        result += try lines(for: step, at: position, running: running)
      } catch {
        diagnostics.add(Finding(error))
      }
    }

    linked[scenario.name.text] = result
    return result
  }

  /// What one written step comes to.
  private mutating func lines(
    for step: ScenarioSpec.Step,
    at position: SourcePosition,
    running: [String]
  ) throws -> [Scenario.Line] {
    let result: [Scenario.Line]
    if case .run(let name) = step {
      let other: ScenarioSpec = try scenario(named: name, runBy: running)
      result = lines(of: other, runBy: running)
    } else {
      result = [(step: try stepLinker.link(step, at: position), position: position)]
    }

    stepCount += result.count
    if hasTooManySteps {
      let limit: String = Spelling.count(Limits.scenarioSteps, "step")
      throw Finding(.tooLarge, "the scenarios come to more than \(limit)", at: position)
    }
    return result
  }

  /// The scenario that a `run` names, if it can be run there.
  private func scenario(named name: Name, runBy callers: [String]) throws -> ScenarioSpec {
    guard let scenario = scenarios[name.text] else {
      throw Finding.unknown("scenario of this subject named", name, among: scenarios.keys)
    }
    guard !callers.contains(name.text) else {
      throw Finding(.type, "the scenario \(name.cited) would run itself", at: name.position)
    }
    guard callers.count < Limits.nesting else { throw Finding.tooDeep(at: name.position) }
    return scenario
  }
}
