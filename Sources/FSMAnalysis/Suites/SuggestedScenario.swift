import FSMModel

extension StateGraph {
  /// The most edges, with the start, in a scenario that is worth suggesting.
  private static let longestSuggestion: Int = 200

  /// The lines of a scenario that takes a transition, where some path does.
  package func suggestedScenario(for transition: Int) -> [String]? {
    guard let last = firstTaken[transition], let target = last.target else { return nil }
    let path: [Edge] = shortestPath(endingWith: last)
    guard path.count <= Self.longestSuggestion else { return nil }

    let steps: [String] = last.isStart ? [scenarioStep(expecting: target)] : steps(along: path)

    let name: String = scenarioName(for: machine.transitions[transition])
    return ScenarioText.scenario(name, for: machine.name.text, steps: steps)
  }

  /// Bare events will do before the last, unless the machine has choices that the steps must settle.
  private func steps(along path: [Edge]) -> [String] {
    let asserting: [String] = scenarioSteps(along: path)
    guard isDeterministic else { return asserting }

    let events: [Signal] = signals(sending: path.compactMap(\.input))
    return events.dropLast().map(\.description) + asserting.suffix(1)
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
