import FSMModel
import FSMRunner

/// The run as a terminal or a CI log shows it.
package struct ConsoleReport {
  private static let mostWarnings: Int = 50
  /// All that reading specs can give, with the one that says that it stopped there.
  private static let mostErrors: Int = Limits.errors + 1
  private static let indent: String = "    "
  /// How a finding's evidence marks the step that went wrong.
  private static let failedStepMark: String = "  " + ScenarioText.failureMark

  private let palette: Palette

  package init(usesColor: Bool) {
    palette = Palette(usesColor: usesColor)
  }

  /// The findings, a summary of each subject, and the verdict.
  package func text(_ run: RunResult) -> String {
    var output: String = text(run.findings, sources: run.sources)

    let summaries: [String] = run.subjects.flatMap { summary(of: $0, run.verdict(of: $0)) }
    if !summaries.isEmpty {
      output += paragraph(summaries)
    }

    let verdict: String = run.verdict.rawValue.capitalizedFirst
    return output + "\(palette.paint(verdict, .bold, run.verdict.color)): \(run.headline)\n"
  }

  /// Warnings come first, so that the errors are what is left on the screen.
  package func text(_ findings: [Finding], sources: [String: String]) -> String {
    let warnings = findings.filter { !$0.isError }.prefix(Self.mostWarnings)
    let errors = findings.filter(\.isError).prefix(Self.mostErrors)

    var sourceLines = SourceLines(sources)
    var output = ""
    for finding in warnings + errors {
      let lines: [String] =
        [headline(of: finding)] + quotation(for: finding, in: &sourceLines) + evidence(of: finding)
      output += paragraph(lines)
    }

    let leftOut: Int = findings.count - warnings.count - errors.count
    if leftOut > 0 {
      output += paragraph(["… and \(leftOut) more findings, all in report.json"])
    }
    return output
  }

  private func paragraph(_ lines: [String]) -> String {
    lines.joined(separator: "\n") + "\n\n"
  }

  // MARK: Findings

  private func headline(of finding: Finding) -> String {
    let place: String = palette.paint(Spelling.printable(finding.place) + ":", .bold)
    let color: Palette.Style = finding.isError ? .red : .yellow
    let severity: String = palette.paint(finding.severity + ":", .bold, color)
    let code: String = palette.paint(" [\(finding.code.rawValue)]", .faint)
    return "\(place) \(severity) \(finding.message.asOneLine)\(code)"
  }

  /// The line with a caret under the column, for a fault in what the user wrote there.
  private func quotation(for finding: Finding, in sourceLines: inout SourceLines) -> [String] {
    let isFaultInText: Bool = finding.code.verdict == .invalid && finding.code != .adapter
    guard isFaultInText,
      let position = finding.position,
      let excerpt = sourceLines.excerpt(at: position)
    else { return [] }

    let caret = String(repeating: " ", count: excerpt.indent) + palette.paint("^", .green)
    return [Self.indent + excerpt.text, Self.indent + caret]
  }

  private func evidence(of finding: Finding) -> [String] {
    guard !finding.detail.isEmpty else { return [] }
    let lines: [String] = finding.detailLines.map { line in
      line.hasPrefix(Self.failedStepMark) ? palette.paint(line, .red) : line
    }
    return [""] + lines
  }

  // MARK: Subjects

  private func summary(of subject: SubjectResult, _ verdict: Verdict) -> [String] {
    let mark: String = palette.paint(verdict.mark, verdict.color)
    let name: String = palette.paint(Spelling.printable(subject.name.text), .bold)
    let mode: String = Spelling.printable(subject.modePhrase)
    var lines: [String] = ["\(mark) \(name) (\(mode)): \(subject.scenariosPhrase)"]

    let effort: String = subject.effortPhrases.joined(separator: "; ")
    for fact in subject.coveragePhrases + [effort] + subject.notes where !fact.isEmpty {
      lines.append(Self.indent + palette.paint(Spelling.printable(fact), .faint))
    }
    return lines
  }
}

extension Verdict {
  fileprivate var mark: String {
    switch self {
    case .passed: "✓"
    case .inconclusive: "?"
    case .failed, .invalid: "✗"
    }
  }

  fileprivate var color: Palette.Style {
    switch self {
    case .passed: .green
    case .inconclusive: .yellow
    case .failed, .invalid: .red
    }
  }
}
