import FSMModel
import FSMRunner

/// The workflow commands that make GitHub Actions show findings on a pull request's lines.
package enum GitHubAnnotations {
  /// The console's text, fenced so that nothing in it is taken for a command, and then an annotation for each finding.
  package static func text(_ run: RunResult, console: String, path: (String) -> String) -> String {
    let token = "fsmcheck-" + Fingerprint.of(console)
    let annotations: [String] = run.findingsByWeight.prefix(50).map { finding in
      let place: String =
        finding.position.map {
          "file=\(escape(path($0.file), also: ":,")),line=\($0.line),col=\($0.column),"
        } ?? ""
      let body: String = ([Spelling.printable(finding.message)] + finding.detailLines).joined(
        separator: "\n")
      return
        "::\(finding.severity) \(place)title=fsmcheck \(finding.code.rawValue)::\(escape(body, also: ""))\n"
    }
    return "::stop-commands::\(token)\n\(console)::\(token)::\n" + annotations.joined()
  }

  private static func escape(_ text: String, also extra: String) -> String {
    text.unicodeScalars.map { scalar in
      ("%\r\n" + extra).unicodeScalars.contains(scalar)
        ? "%" + String(0x100 + scalar.value, radix: 16, uppercase: true).dropFirst()
        : String(scalar)
    }.joined()
  }
}
