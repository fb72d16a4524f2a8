import FSMModel

/// All that a run found. Every report is made from this.
package struct RunResult {
  /// The findings that are about no one subject's behaviour.
  package var general: [Finding] = []
  package var subjects: [SubjectResult] = []
  /// The text of each spec file, by its path.
  package var sources: [String: String] = [:]
  package var isStrict: Bool = false

  package init(general: [Finding] = []) {
    self.general = general
  }

  /// What there is to say of a run that has begun, should it never end.
  package static var unfinished: RunResult { RunResult(general: [Wording.notFinished]) }

  package var findings: [Finding] { general + subjects.flatMap(\.findings) }

  /// A run that was interrupted is inconclusive, whatever it had found by then.
  package var verdict: Verdict {
    let findings: [Finding] = findings
    if findings.contains(where: { $0.code == .interrupted }) { return .inconclusive }
    return Verdict(of: findings, strict: isStrict)
  }

  package var checkedNoImplementation: Bool { subjects.allSatisfy { $0.mode == .model } }

  package func verdict(of subject: SubjectResult) -> Verdict {
    Verdict(of: subject.findings, strict: isStrict)
  }

  /// Says that a signal ended the run, and how far it had got.
  package mutating func noteInterruption(by signal: String) {
    general.removeAll { $0.code == .interrupted }
    general.append(Wording.stopped(by: signal, having: subjects))
  }
}
