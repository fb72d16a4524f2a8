import FSMModel
import FSMRunner

/// `summary.md`, for a pull request. Long lists are cut, as comments and step summaries have size
/// limits.
package enum MarkdownReport {
  private static let mostFindings: Int = 30
  private static let mostSuggestions: Int = 15
  private static let mostChangedSubjects: Int = 10

  private static let shortestFence: Int = 3

  package static func text(_ run: RunResult) -> String {
    var blocks: [String] = [
      "## fsmcheck: \(run.verdict.rawValue)",
      run.headline.capitalizedFirst + ".",
    ]
    blocks += changes(in: run)
    if !run.subjects.isEmpty {
      blocks.append(table(of: run))
    }

    blocks += run.findingsWithErrorsFirst.prefix(mostFindings).flatMap(description)
    let leftOut: Int = run.findings.count - mostFindings
    if leftOut > 0 {
      blocks.append("… and \(leftOut) more findings, all in report.json.")
    }

    blocks += run.subjects.flatMap(suggestions)
    return blocks.joined(separator: "\n\n") + "\n"
  }

  private static func changes(in run: RunResult) -> [String] {
    guard run.removedSubjects != nil else { return [] }

    var blocks: [String] = ["### What changed"] + run.remarksOnChanges.map(\.markdown)
    for (place, list) in run.changeLists.enumerated() {
      blocks.append("**\(list.subject.name.text.markdown)**: \(list.headline.markdown).")
      guard place < mostChangedSubjects, !list.groups.isEmpty else { continue }
      blocks.append(codeBlock(list.groups.flatMap(diffLines), language: "diff"))
    }
    return blocks + ["### Results"]
  }

  private static func diffLines(of group: ChangeList.Group) -> [String] {
    let lines: [String] = group.entries.prefix(ChangeList.entriesAtAGlance).flatMap { entry in
      [entry.before.map { "- " + $0.asOneLine }, "\(group.sign) \(entry.text.asOneLine)"]
        .compactMap(\.self)
    }
    let leftOut: Int = group.entries.count - ChangeList.entriesAtAGlance
    let rest: [String] = leftOut > 0 ? ["  … and \(leftOut) more, all in report.json"] : []
    return ["# " + group.title] + lines + rest
  }

  private static func table(of run: RunResult) -> String {
    var lines: [String] = [
      row(Overview.headings),
      "|" + String(repeating: "---|", count: Overview.headings.count),
    ]
    for subject in run.subjects {
      let verdict: Verdict = run.verdict(of: subject)
      lines.append(row([subject.name.text, verdict.rawValue] + Overview.facts(about: subject)))
    }
    return lines.joined(separator: "\n")
  }

  private static func row(_ cells: [String]) -> String {
    "| " + cells.map(\.markdown).joined(separator: " | ") + " |"
  }

  private static func description(of finding: Finding) -> [String] {
    let kind = "**\(finding.severity.capitalizedFirst), \(finding.code.rawValue)**"
    let place: String = finding.position.map { " (\($0.fileAndLine.markdown))" } ?? ""
    let headline = "\(kind)\(place): \(finding.message.markdown)"
    return finding.detail.isEmpty ? [headline] : [headline, codeBlock(finding.detail)]
  }

  /// A folded list of scenarios that would take what none does yet.
  private static func suggestions(for subject: SubjectResult) -> [String] {
    let untested: [Int] = subject.untested
    guard !untested.isEmpty else { return [] }

    let count: String = Spelling.count(untested.count, subject.itemNoun)
    let summary: Markup = "<summary>\(subject.name.text): \(count) that no scenario takes</summary>"
    let scenarios: [String] = untested.prefix(mostSuggestions).flatMap { item in
      subject.suggestions[item] ?? ["// never taken: \(subject.name(ofItem: item))"]
    }
    return ["<details>" + summary.source, codeBlock(scenarios), "</details>"]
  }

  /// A block whose fence is longer than any run of backticks in it.
  private static func codeBlock(_ lines: [String], language: String = "") -> String {
    let backtickRuns = lines.flatMap { $0.unicodeScalars.split { $0 != "`" } }
    let longestRun: Int = backtickRuns.map(\.count).max() ?? 0
    let fence = String(repeating: "`", count: max(shortestFence, longestRun + 1))
    return ([fence + language] + lines.map(Spelling.printable) + [fence]).joined(separator: "\n")
  }
}
