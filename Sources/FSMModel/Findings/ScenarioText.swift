/// Writes paths as scenarios that can be pasted into a spec, and as the tables that failures show.
package enum ScenarioText {
  /// One line of a failure's table.
  package struct Row: Sendable {
    package var event: String
    package var result: String
    package var remark: String

    package init(_ event: String, _ result: String = "", remark: String = "") {
      self.event = event
      self.result = result
      self.remark = remark
    }
  }

  package static func rejection(of event: String) -> String {
    (event == "reach" || event == "expect" ? Spelling.quoted(event) : event) + " rejected"
  }

  package static func scenario(
    _ name: String, for subject: String, steps: [String], onePerLine: Bool = false
  )
    -> [String]
  {
    var lines: [String] = []
    for step in steps {
      if !onePerLine, let last = lines.last, last.utf8.count + step.utf8.count < 90 {
        lines[lines.count - 1] += "; " + step
      } else {
        lines.append("  " + step)
      }
    }
    return ["scenario \(Spelling.quoted(name)) for \(Spelling.name(subject)) {"] + lines + ["}"]
  }

  /// The end of a failure: the scenario that replays it.
  package static func advice(
    _ name: String, for subject: String, steps: [String],
    lead: String = "To keep this as a test, add:"
  ) -> [String] {
    guard !steps.isEmpty, steps.count <= 200 else { return [] }
    return ["", lead, ""] + scenario(name, for: subject, steps: steps).map { "  " + $0 }
  }

  /// The start, then a row for each event, with a mark on the last line. The middle of a long path is left out.
  package static func table(start: Row, _ all: [Row]) -> [String] {
    let rows: [Row] =
      all.count <= 40 ? all : all.prefix(15) + [Row("… \(all.count - 30) more")] + all.suffix(15)
    func pad(_ text: String, to width: Int) -> String {
      text + String(repeating: " ", count: max(0, width - text.count))
    }
    let eventWidth: Int = min(40, rows.map(\.event.count).max() ?? 0)
    let resultWidth: Int = min(40, rows.map(\.result.count).max() ?? 0)
    var lines: [String] = [start.result + (start.remark.isEmpty ? "" : "    " + start.remark)]
    for row in rows {
      let result: String =
        row.remark.isEmpty ? row.result : pad(row.result, to: resultWidth) + "    " + row.remark
      lines.append(result.isEmpty ? row.event : pad(row.event, to: eventWidth) + "  " + result)
    }
    return lines.enumerated().map { ($0 == lines.count - 1 ? "✗ " : "  ") + $1 }
  }
}

extension Machine {
  /// A step as a scenario would assert it.
  package func scenarioLine(_ event: FSMSignal, _ step: Step) -> String {
    guard step.fault == nil else { return event.description }
    guard step.isHandled else { return ScenarioText.rejection(of: event.description) }
    let states: String = step.configuration.leaves.map(self.states.spelling).joined(separator: ", ")
    return "\(event) -> \(states)" + (step.outputs.isEmpty ? "" : " emit \(step.outputs.spelled)")
  }

  /// What a step did, for a failure's table.
  package func summary(of step: Step, isStart: Bool = false) -> String {
    guard step.fault == nil else { return "" }
    guard step.isHandled || isStart else { return "not taken" }
    let passed: [String] =
      statesPassed(by: step.route).prefix(8).map(states.name) + [describe(step.configuration)]
    return (isStart ? "" : "-> ") + passed.joined(separator: " -> ")
      + (step.outputs.isEmpty ? "" : " emit \(step.outputs.spelled)")
  }
}
