import FSMModel

extension StateGraph {
  /// A finding with the path that shows it: as events, as a table, and as a scenario ready to paste.
  func explain(_ finding: Finding, by hops: [Hop], remark: String = "", scenario name: String)
    -> Finding
  {
    var result: Finding = finding
    result.subject = machine.name.text
    result.path = hops.dropFirst().map { inputs[$0.input] }
    // A table shows only the ends of a long path, so the middle is not worked out.
    let isShort: Bool = hops.count <= 201
    var rows: [ScenarioText.Row] = hops.enumerated().map { index, hop in
      guard isShort || index <= 16 || index >= hops.count - 16 else { return ScenarioText.Row("") }
      return ScenarioText.Row(
        hop.from < 0 ? "" : inputs[hop.input].description,
        machine.summary(of: step(hop), isStart: hop.from < 0))
    }
    rows[rows.count - 1].remark = remark
    result.detail = ScenarioText.table(start: rows[0], Array(rows.dropFirst()))
    if isShort {
      result.detail += ScenarioText.advice(
        name, for: machine.name.text, steps: scenarioSteps(hops), lead: "To replay it, add:")
    }
    return result
  }

  /// The steps of a scenario that follows these hops.
  package func scenarioSteps(_ hops: [Hop]) -> [String] {
    hops.filter { $0.from >= 0 }.map { machine.scenarioLine(inputs[$0.input], step($0)) }
  }
}
