import FSMModel

extension StateGraph {
  /// The steps of a scenario that follows a path, each of which asserts what its event does.
  ///
  /// If the machine has timers, the path must begin with the start.
  func scenarioSteps(along path: some Sequence<Edge>) -> [String] {
    guard machine.timers.isEmpty else { return TimedPath(Array(path), in: self).scenarioSteps }
    return path.compactMap { edge in
      edge.input.map { machine.scenarioLine(inputs[$0], step(edge)) }
    }
  }

  /// The step that asserts being in a configuration, for a scenario that sends no event.
  func scenarioStep(expecting node: Int) -> String {
    "expect in(\(stateSpelling(of: node)))"
  }

  /// A configuration's first innermost state, as a spec writes it.
  func stateSpelling(of node: Int) -> String {
    machine.states.spelling(of: self[node].leaves[0])
  }
}
