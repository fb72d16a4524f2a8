import FSMModel
import FSMRunner

/// `summary.md`, for a pull request. Long lists are cut, as comments and step summaries have size limits.
package enum MarkdownReport {
  package static func text(_ run: RunResult) -> String {
    var lines: [String] = [
      "## fsmcheck: \(run.verdict.rawValue)", "", run.headline.capitalizedFirst + ".", "",
    ]
    if !run.subjects.isEmpty {
      lines += [
        "| Subject | Verdict | Implementation | Scenarios | Coverage |", "|---|---|---|---|---|",
      ]
      lines +=
        run.subjects.map { subject in
          let cells: [String] = [
            subject.name.text, run.verdict(of: subject).rawValue, subject.modePhrase,
            subject.scenariosPhrase,
            subject.coveragePhrase,
          ]
          return "| " + cells.map(\.markdown).joined(separator: " | ") + " |"
        } + [""]
    }
    for finding in run.findingsByWeight.prefix(30) {
      let place: String = finding.position.map { " (\($0.file):\($0.line))".markdown } ?? ""
      lines +=
        [
          "**\(finding.severity.capitalizedFirst), \(finding.code.rawValue)**\(place): \(finding.message.markdown)",
          "",
        ]
        + code(finding.detail)
    }
    if run.findings.count > 30 {
      lines += ["… and \(run.findings.count - 30) more findings, all in report.json.", ""]
    }
    for subject in run.subjects where !subject.untested.isEmpty {
      let count: String = Spelling.count(subject.untested.count, subject.itemNoun)
      lines += [
        "<details><summary>\(subject.name.text.markup): \(count) that no scenario takes</summary>",
        "",
      ]
      lines +=
        code(
          subject.untested.prefix(15).flatMap {
            subject.suggestions[$0] ?? ["// never taken: \(subject.name(ofItem: $0))"]
          }) + ["</details>", ""]
    }
    return lines.joined(separator: "\n")
  }

  /// A block whose fence is longer than any run of backticks in it.
  private static func code(_ lines: [String]) -> [String] {
    guard !lines.isEmpty else { return [] }
    let longest: Int =
      lines.flatMap { $0.unicodeScalars.split { $0 != "`" } }.map(\.count).max() ?? 0
    let fence = String(repeating: "`", count: max(3, longest + 1))
    return [fence] + lines.map(Spelling.printable) + [fence, ""]
  }
}
