/// Writes paths as scenarios that can be pasted into a spec, and as the tables that failures show.
package enum ScenarioText {
  static let indentation: String = "  "
  /// The length in bytes at which steps go on on a new line.
  private static let lineWidth: Int = 90
  /// Nobody would paste a scenario with more steps than this.
  private static let longestAdvice: Int = 200

  /// The step that says that an event is rejected.
  package static func rejection(of event: String) -> String {
    // Unquoted, these would be read as keywords, with `rejected` as their state or variable.
    let isKeyword: Bool = event == "reach" || event == "expect"
    return "\(isKeyword ? Spelling.quoted(event) : event) rejected"
  }

  /// The lines of a scenario with these steps.
  package static func scenario(
    _ name: String, for subject: String, steps: [String], onePerLine: Bool = false
  ) -> [String] {
    var body: [String] = []
    for step in steps {
      if !onePerLine, let last = body.last, last.utf8.count + step.utf8.count < lineWidth {
        body[body.count - 1] = "\(last); \(step)"
      } else {
        body.append(indentation + step)
      }
    }

    let head = "scenario \(Spelling.quoted(name)) for \(Spelling.name(subject)) {"
    return [head] + body + ["}"]
  }

  /// The end of a failure: the scenario that replays it.
  package static func advice(
    _ name: String, for subject: String, steps: [String],
    lead: String = "To keep this as a test, add:"
  ) -> [String] {
    guard (1...longestAdvice).contains(steps.count) else { return [] }

    let lines: [String] = scenario(name, for: subject, steps: steps)
    return ["", lead, ""] + lines.map { indentation + $0 }
  }
}
