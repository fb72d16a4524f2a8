import FSMModel

extension StateGraph {
  /// A path of more events than this is not offered as a scenario.
  private static let mostEventsToReplay: Int = 200
  /// Working out a row costs a step, so a longer path has only this many at each end.
  private static let mostRowsAtEachEnd: Int = 1000

  /// A finding with the path that shows it: as events, as a table, and as a scenario to paste.
  ///
  /// The remark goes on the table's last row. By default the scenario is named after the code.
  ///
  /// - Parameter check: A last step for the scenario, which fails for as long as the fault is there.
  func explain(
    _ finding: Finding, by path: [Edge], remark: String? = nil, scenario name: String? = nil,
    check: String? = nil, ending: TimedPath.Ending? = nil
  ) -> Finding {
    let isTimed: Bool = !machine.timers.isEmpty || ending != nil
    let timed: TimedPath? = isTimed ? TimedPath(path, ending: ending, in: self) : nil
    let events: [Signal] = timed?.signals ?? path.compactMap(\.input).map { inputs[$0] }
    let isShort: Bool = events.count <= Self.mostEventsToReplay

    var rows: [ScenarioText.Row] = timed?.rows ?? self.rows(of: path)
    if let remark {
      rows[rows.count - 1].remark = remark
    }

    var explained: Finding = finding
    explained.subject = machine.name.text
    explained.path = events
    explained.detail = ScenarioText.table(start: rows[0], Array(rows.dropFirst()))
    if isShort {
      var steps: [String] = timed?.scenarioSteps ?? scenarioSteps(along: path)
      if let check {
        // The last event's result is the fault, so the scenario must not insist on it.
        steps = steps.dropLast() + events.suffix(1).map(\.description) + [check]
      }
      explained.detail += ScenarioText.advice(
        name ?? finding.code.rawValue,
        for: machine.name.text,
        steps: steps,
        lead: check == nil ? "To replay it, add:" : "To keep this as a test, add:")
    }
    return explained
  }

  private func rows(of path: [Edge]) -> [ScenarioText.Row] {
    path.enumerated().map { index, edge in
      let event: String = edge.input.map { inputs[$0].description } ?? ""
      guard min(index, path.count - index) < Self.mostRowsAtEachEnd else {
        return ScenarioText.Row(event)
      }

      let source: Configuration? = edge.source.map { self[$0] }
      return ScenarioText.Row(event, machine.summary(of: step(edge), from: source))
    }
  }
}
