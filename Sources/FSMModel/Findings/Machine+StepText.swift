extension Machine {
  /// The most states passed through that a table shows for one step.
  private static let shownStatesPassed: Int = 8

  /// A step as a scenario would assert it.
  package func scenarioLine(_ event: Signal, _ step: Step) -> String {
    guard step.fault == nil else { return event.description }
    guard step.isHandled else { return ScenarioText.rejection(of: event.description) }

    let reached: [String] = step.configuration.leaves.map(states.spelling)
    return "\(event) -> \(reached.joined(separator: ", "))\(emitClause(of: step))"
  }

  /// What a step did, for a failure's table. Of the variables, it shows those that changed.
  ///
  /// - Parameter source: Where it was taken. The start has none, and shows every variable.
  package func summary(of step: Step, from source: Configuration?) -> String {
    guard step.fault == nil else { return "" }
    guard step.isHandled || source == nil else { return "not taken" }
    guard !step.isDeferred else { return "deferred" }

    let before: [String: Value] = source.map(data(in:)) ?? [:]
    let changed: [String: Value] = data(in: step.configuration).filter {
      before[$0.key] != $0.value
    }
    let values: String = changed.isEmpty ? "" : " " + Spelling.arguments(changed)

    let passed: ArraySlice<Int> = statesPassed(by: step.route).prefix(Self.shownStatesPassed)
    let names: [String] = passed.map(states.name) + [describe(step.configuration.leaves)]
    let calls: String = step.calls.isEmpty ? "" : " calls \(step.calls.spelled)"
    let summary: String = names.joined(separator: " -> ") + values + emitClause(of: step) + calls
    return source == nil ? summary : "-> \(summary)"
  }

  private func emitClause(of step: Step) -> String {
    step.outputs.isEmpty ? "" : " emit \(step.outputs.spelled)"
  }
}
