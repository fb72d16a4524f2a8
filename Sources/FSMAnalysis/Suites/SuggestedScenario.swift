import FSMModel

extension StateGraph {
  /// The most edges, with the start, in a scenario that is worth suggesting.
  private static let longestSuggestion: Int = 200

  /// The lines of a scenario that takes a transition, where some path does.
  package func suggestedScenario(for transition: Int) -> [String]? {
    guard let last = firstTaken[transition], let target = last.target else { return nil }
    let path: [Edge] = shortestPath(endingWith: last)
    guard path.count <= Self.longestSuggestion else { return nil }

    var steps: [String] = stepsLeading(along: path.dropLast())
    steps += last.isStart ? [scenarioStep(expecting: target)] : scenarioSteps(along: [last])

    let name: String = scenarioName(for: machine.transitions[transition])
    return ScenarioText.scenario(name, for: machine.name.text, steps: steps)
  }

  /// Bare events will do, unless the machine has choices that the steps must settle.
  private func stepsLeading(along path: ArraySlice<Edge>) -> [String] {
    guard isDeterministic else { return scenarioSteps(along: path) }
    return path.compactMap(\.input).map { inputs[$0].description }
  }

  private func scenarioName(for transition: Machine.Transition) -> String {
    var name = "\(transition.trigger.label) from \(machine.states.name(of: transition.source))"
    if let condition = transition.condition.label {
      name += " [\(condition)]"
    }
    if transition.alternatives.count > 1 {
      name += " to \(machine.describe(transition.targets))"
    }
    return name
  }
}
