import FSMModel

/// All that a run found. Every report is made from this.
package struct RunResult {
  /// The findings that are about no one subject's behaviour.
  package var general: [Finding] = []
  package var subjects: [SubjectResult] = []
  /// The text of each spec file, by its path.
  package var sources: [String: String] = [:]
  package var isStrict: Bool = false
  /// Whether a filter or a shard left tests out.
  package internal(set) var isPartial: Bool = false

  /// The subjects that only the base has, if the run has one.
  package var removedSubjects: [String]?

  package init(general: [Finding] = []) {
    self.general = general
  }

  /// What there is to say of a run that has begun, should it never end.
  package static var unfinished: RunResult { RunResult(general: [Wording.notFinished]) }

  package var findings: [Finding] { general + subjects.flatMap(\.findings) }

  /// A run that was interrupted is inconclusive, whatever it had found by then.
  package var verdict: Verdict {
    isInterrupted ? .inconclusive : Verdict(of: findings, strict: isStrict)
  }

  package var checkedNoImplementation: Bool { subjects.allSatisfy { $0.mode == .model } }

  /// Whether this very run was cut short, and not just one whose record it has merged.
  package var isInterrupted: Bool {
    general.contains { $0.code == .interrupted }
      || subjects.contains { $0.isInterrupted && $0.mode != .recorded }
  }

  package func verdict(of subject: SubjectResult) -> Verdict {
    Verdict(of: subject.findings + subject.adapterEnding, strict: isStrict)
  }

  /// Adds what was wrong with how the adapter ended, which counts against all that it served.
  mutating func note(adapterEnding findings: [Finding]) {
    general += findings
    for index in subjects.indices where subjects[index].mode == .live {
      subjects[index].adapterEnding = findings
    }
  }

  /// Says that a signal ended the run, and how far it had got.
  package mutating func noteInterruption(by signal: String) {
    general.removeAll { $0.code == .interrupted }
    general.append(Wording.stopped(by: signal, having: subjects))
  }
}
