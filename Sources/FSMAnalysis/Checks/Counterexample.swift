import FSMModel

extension StateGraph {
  /// A path of more events than this is not offered as a scenario.
  private static let mostEventsToReplay: Int = 200
  /// A table shows no more than this many rows at each end of so long a path.
  private static let mostRowsAtEachEnd: Int = 16

  /// A finding with the path that shows it: as events, as a table, and as a scenario to paste.
  ///
  /// The remark goes on the table's last row. By default the scenario is named after the code.
  func explain(
    _ finding: Finding, by path: [Edge], remark: String? = nil, scenario name: String? = nil
  ) -> Finding {
    let events: [FSMSignal] = path.compactMap(\.input).map { inputs[$0] }
    let isShort: Bool = events.count <= Self.mostEventsToReplay

    var rows: [ScenarioText.Row] = isShort ? path.map(row) : rowsAtEnds(of: path)
    if let remark {
      rows[rows.count - 1].remark = remark
    }

    var explained: Finding = finding
    explained.subject = machine.name.text
    explained.path = events
    explained.detail = ScenarioText.table(start: rows[0], Array(rows.dropFirst()))
    if isShort {
      explained.detail += ScenarioText.advice(
        name ?? finding.code.rawValue,
        for: machine.name.text,
        steps: scenarioSteps(along: path),
        lead: "To replay it, add:")
    }
    return explained
  }

  private func row(for edge: Edge) -> ScenarioText.Row {
    let event: String = edge.input.map { inputs[$0].description } ?? ""
    return ScenarioText.Row(event, machine.summary(of: step(edge), isStart: edge.isStart))
  }

  /// A row for each edge of a long path. The table leaves out the middle, so that is left blank.
  private func rowsAtEnds(of path: [Edge]) -> [ScenarioText.Row] {
    let middle: Range<Int> = (Self.mostRowsAtEachEnd + 1)..<(path.count - Self.mostRowsAtEachEnd)
    return path.indices.map { index in
      middle.contains(index) ? ScenarioText.Row("") : row(for: path[index])
    }
  }
}
