import FSMModel
import FSMRunner

/// The workflow commands that make GitHub Actions show findings on a pull request's lines.
package enum GitHubAnnotations {
  /// GitHub shows no more than this for one job.
  private static let mostAnnotations: Int = 50
  private static let reservedInMessage: Set<Unicode.Scalar> = ["%", "\r", "\n"]
  private static let reservedInProperty: Set<Unicode.Scalar> = reservedInMessage.union([":", ","])

  /// The console's text, fenced so that nothing in it is taken for a command, and then an
  /// annotation for each finding.
  ///
  /// - Parameter path: Gives a file's path within the repository.
  package static func text(_ run: RunResult, console: String, path: (String) -> String) -> String {
    let token = "fsmcheck-" + Fingerprint.of(console)
    let fencedConsole = "::stop-commands::\(token)\n\(console)::\(token)::\n"

    let findings = run.findingsWithErrorsFirst.prefix(mostAnnotations)
    return fencedConsole + findings.map { annotation(for: $0, path: path) }.joined()
  }

  private static func annotation(for finding: Finding, path: (String) -> String) -> String {
    var properties: [String] = []
    if let position = finding.position {
      let file: String = percentEncoding(reservedInProperty, in: path(position.file))
      properties = ["file=\(file)", "line=\(position.line)", "col=\(position.column)"]
    }
    properties.append("title=fsmcheck \(finding.code.rawValue)")

    let lines: [String] = [Spelling.printable(finding.message)] + finding.detailLines
    let message: String = percentEncoding(reservedInMessage, in: lines.joined(separator: "\n"))
    return "::\(finding.severity) \(properties.joined(separator: ","))::\(message)\n"
  }

  private static func percentEncoding(_ reserved: Set<Unicode.Scalar>, in text: String) -> String {
    let pieces: [String] = text.unicodeScalars.map { scalar in
      guard reserved.contains(scalar) else { return String(scalar) }
      return "%" + String(scalar.value, radix: 16, uppercase: true).zeroPadded(to: 2)
    }
    return pieces.joined()
  }
}
