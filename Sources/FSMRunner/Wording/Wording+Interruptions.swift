import FSMModel

/// What is said of a check that was not allowed to finish.
extension Wording {
  static let interrupted: Finding = .init(.interrupted, "the check was interrupted before it began")

  static let notFinished: Finding = .init(
    .interrupted, "the run has not finished: it is still going, or it was killed")

  static func notReached(_ name: Name) -> Finding {
    let message = "\(name.cited) was not checked, as the run was interrupted first"
    return Finding(.interrupted, message, at: name.position)
  }

  static func interrupted(_ result: SubjectResult, awaiting stimulus: Stimulus?) -> Finding {
    var progress: String = "after " + Spelling.count(result.evidence.eventsSent, "event")
    if result.isModelUnchecked, result.evidence.eventsSent == 0, let count = result.configurations {
      progress = "while its model was searched, at " + Spelling.count(count, "configuration")
    }

    let message = """
      the check of \(result.name.cited) was interrupted \(progress)\(clause(awaiting: stimulus))
      """
    return Finding(.interrupted, message, at: result.name.position)
  }

  static func stopped(by signal: String, having subjects: [SubjectResult]) -> Finding {
    guard !subjects.isEmpty else {
      return Finding(.interrupted, "the run was stopped by \(signal) before anything was checked")
    }

    let finished: Int = subjects.count { !$0.isInterrupted }
    let progress = "\(finished) of \(Spelling.count(subjects.count, "subject")) checked"
    return Finding(.interrupted, "the run was stopped by \(signal), with \(progress)")
  }

  static func stopped(by signal: String, havingWritten machines: Int) -> Finding {
    let progress = "\(Spelling.count(machines, "machine")) written"
    return Finding(.interrupted, "discovery was stopped by \(signal), with \(progress)")
  }

  /// A check in this process that did not stop when it was cancelled.
  static func stuck(_ subject: String, at journal: JournalContents?) -> Finding {
    let message = """
      the check of \(Spelling.cited(subject)) was interrupted and did not stop, so it was left \
      running; the last thing that it began is marked below
      """
    return Finding(
      .interrupted, message, path: journal?.path, inputs: journal?.inputs,
      detail: journal.map(table(of:)) ?? [])
  }

  static func clause(awaiting stimulus: Stimulus?) -> String {
    stimulus.map { ", while it waited for the reply to \(cited($0))" } ?? ""
  }
}
