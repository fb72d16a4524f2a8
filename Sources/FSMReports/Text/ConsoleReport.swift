import FSMModel
import FSMRunner

/// The run as a terminal or a CI log shows it.
package struct ConsoleReport {
  private enum Ink: Int {
    case bold = 1
    case faint = 2
    case red = 31
    case green = 32
    case yellow = 33
  }

  private static let mostFindings: Int = 200

  private let usesColor: Bool

  package init(usesColor: Bool) { self.usesColor = usesColor }

  package func text(_ run: RunResult) -> String {
    let summaries: [String] = run.subjects.map { summary($0, verdict: run.verdict(of: $0)) }
    let last: String =
      paint(run.verdict.rawValue.capitalizedFirst, .bold, ink(run.verdict)) + ": " + run.headline
    return text(run.findings, sources: run.sources) + summaries.joined()
      + (summaries.isEmpty ? "" : "\n") + last + "\n"
  }

  /// Warnings come first, so that the errors are what is left on the screen.
  package func text(_ findings: [Finding], sources: [String: String]) -> String {
    let errors: [Finding] = findings.filter(\.isError)
    let shown: [Finding] =
      Array(findings.filter { !$0.isError }.prefix(Self.mostFindings / 4))
      + errors.prefix(Self.mostFindings + 1)
    var lines: [String: [Substring]] = [:]
    let blocks: [String] = shown.map { finding in
      var body: [String] =
        finding.detail.isEmpty
        ? [] : [""] + finding.detailLines.map { $0.hasPrefix("  ✗") ? paint($0, .red) : $0 }
      if finding.code.verdict == .invalid, finding.code != .adapter,
        let position = finding.position,
        let source = sources[position.file]
      {
        if lines[position.file] == nil {
          lines[position.file] = source.utf8.split(separator: 10, omittingEmptySubsequences: false)
            .map(Substring.init)
        }
        body =
          (lines[position.file]?.dropFirst(position.line - 1).first.map {
            excerpt($0, column: position.column)
          } ?? [])
          + body
      }
      return ([headline(finding)] + body).joined(separator: "\n") + "\n\n"
    }
    return blocks.joined()
      + (shown.count < findings.count
        ? "… and \(findings.count - shown.count) more findings, all in report.json\n\n" : "")
  }

  private func headline(_ finding: Finding) -> String {
    paint(Spelling.printable(finding.position?.description ?? "fsmcheck") + ":", .bold) + " "
      + paint(finding.severity + ":", .bold, finding.isError ? .red : .yellow) + " "
      + Spelling.printable(Spelling.clipped(finding.message, to: 1000))
      + paint(" [\(finding.code.rawValue)]", .faint)
  }

  /// The line with a caret under the column, or as much of a long line as is near it.
  private func excerpt(_ line: Substring, column: Int) -> [String] {
    let skipped: Int = column > 100 ? column - 60 : 0
    let scalars: [Unicode.Scalar] = line.unicodeScalars.dropFirst(skipped).prefix(120).map {
      $0 == "\t" ? " " : $0
    }
    guard !scalars.isEmpty else { return [] }
    let lead: String = skipped > 0 ? "…" : ""
    let before: String =
      lead
      + Spelling.printable(
        String(String.UnicodeScalarView(scalars.prefix(max(0, column - 1 - skipped)))))
    let width: Int = before.reduce(0) { $0 + ($1.isWide ? 2 : 1) }
    return [
      "    " + lead + Spelling.printable(String(String.UnicodeScalarView(scalars))),
      "    " + String(repeating: " ", count: width) + paint("^", .green),
    ]
  }

  private func summary(_ subject: SubjectResult, verdict: Verdict) -> String {
    let mark: String = paint(
      verdict == .passed ? "✓" : verdict == .inconclusive ? "?" : "✗", ink(verdict))
    let head: String =
      "\(mark) \(paint(Spelling.printable(subject.name.text), .bold)) (\(Spelling.printable(subject.modePhrase))): \(subject.scenariosPhrase)"
    let facts: [String] =
      (subject.model == nil ? [] : [subject.coveragePhrase]) + [
        subject.effortPhrases.joined(separator: "; ")
      ]
      + subject.notes
    return
      ([head] + facts.filter { !$0.isEmpty }.map { "    " + paint(Spelling.printable($0), .faint) })
      .joined(
        separator: "\n") + "\n"
  }

  private func ink(_ verdict: Verdict) -> Ink {
    verdict == .passed ? .green : verdict == .inconclusive ? .yellow : .red
  }

  private func paint(_ text: String, _ inks: Ink...) -> String {
    usesColor
      ? "\u{1B}[\(inks.map { String($0.rawValue) }.joined(separator: ";"))m\(text)\u{1B}[0m" : text
  }
}

extension String {
  var capitalizedFirst: String { prefix(1).uppercased() + dropFirst() }
}

extension Character {
  /// Whether a terminal gives it two columns.
  fileprivate var isWide: Bool {
    unicodeScalars.contains {
      $0.properties.isEmojiPresentation || (0x2E80...0xD7A3).contains($0.value)
        || (0xFF01...0xFF60).contains($0.value)
    }
  }
}
