import FSMModel
import FSMReports
import FSMRunner
import Testing

/// Expects a whole text. A failure shows the text as it is, ready to be reviewed and pasted in.
func expect(_ actual: String, is expected: String, at place: SourceLocation = #_sourceLocation) {
  let lines = actual.split(separator: "\n", omittingEmptySubsequences: false)
  let trimmed = lines.dropLast(lines.reversed().prefix(while: \.isEmpty).count)
  let text = trimmed.joined(separator: "\n")
  if text != expected {
    Issue.record("The text is:\n\(text)", sourceLocation: place)
  }
}

extension String {
  /// The text with the temporary folder taken out of its paths.
  var withoutWorkspace: String { replacing(#/\/\S*fsmcheck test [0-9A-F-]+\//#, with: "") }
}

extension RunResult {
  /// All that the console shows of the run.
  var transcript: String { ConsoleReport(usesColor: false).text(self).withoutWorkspace }

  /// The errors in full, as the console shows them.
  var errorText: String {
    ConsoleReport(usesColor: false).text(findings.filter(\.isError), sources: [:]).withoutWorkspace
  }

  /// The first line of each finding.
  var headlines: String { findings.map(\.headline).joined(separator: "\n").withoutWorkspace }
}
