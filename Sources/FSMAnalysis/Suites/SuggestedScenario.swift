import FSMModel

extension StateGraph {
  /// The lines of a scenario that takes a transition, where some path does.
  package func suggestedScenario(for transition: Int) -> [String]? {
    guard let hop = firstTaken[transition], hop.to >= 0,
      case let hops = hops(through: hop),
      hops.count <= 200
    else { return nil }
    let steps: [String] = scenarioSteps(hops)
    let lead: [String] = zip(hops.dropFirst(), steps).dropLast().map {
      isDeterministic ? inputs[$0.input].description : $1
    }
    let arrow: Machine.Transition = machine.transitions[transition]
    let name: String =
      "\(arrow.trigger.label) from \(machine.states.name(of: arrow.source))"
      + (arrow.condition.label.map { " [\($0)]" } ?? "")
      + (arrow.alternatives.count > 1 ? " to \(machine.describe(arrow.targets))" : "")
    let arrived = "expect in(\(machine.states.spelling(of: self[hop.to].leaves[0])))"
    return ScenarioText.scenario(
      name, for: machine.name.text, steps: lead + [steps.last ?? arrived])
  }
}
