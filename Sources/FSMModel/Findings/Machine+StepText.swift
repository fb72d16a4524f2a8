extension Machine {
  /// The most states passed through that a table shows for one step.
  private static let shownStatesPassed: Int = 8

  /// A step as a scenario would assert it.
  package func scenarioLine(_ event: FSMSignal, _ step: Step) -> String {
    guard step.fault == nil else { return event.description }
    guard step.isHandled else { return ScenarioText.rejection(of: event.description) }

    let reached: [String] = step.configuration.leaves.map(states.spelling)
    return "\(event) -> \(reached.joined(separator: ", "))\(emitClause(of: step))"
  }

  /// What a step did, for a failure's table.
  package func summary(of step: Step, isStart: Bool = false) -> String {
    guard step.fault == nil else { return "" }
    guard step.isHandled || isStart else { return "not taken" }

    let passed: ArraySlice<Int> = statesPassed(by: step.route).prefix(Self.shownStatesPassed)
    let names: [String] = passed.map(states.name) + [describe(step.configuration)]
    let summary: String = names.joined(separator: " -> ") + emitClause(of: step)
    return isStart ? summary : "-> \(summary)"
  }

  private func emitClause(of step: Step) -> String {
    step.outputs.isEmpty ? "" : " emit \(step.outputs.spelled)"
  }
}
