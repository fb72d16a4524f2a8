import FSMAnalysis
import FSMModel

/// All that a run found. Every report is made from this.
package struct RunResult {
  /// The findings that are about no one subject's behaviour.
  package var general: [Finding] = []
  package var subjects: [SubjectResult] = []
  package var sources: [String: String] = [:]
  package var isStrict: Bool = false

  package init(general: [Finding] = []) { self.general = general }

  package var findings: [Finding] { general + subjects.flatMap(\.findings) }
  package var verdict: Verdict { Verdict(of: findings, strict: isStrict) }
  package var checkedNoImplementation: Bool { subjects.allSatisfy { $0.mode == .model } }

  package func verdict(of subject: SubjectResult) -> Verdict {
    Verdict(of: subject.findings, strict: isStrict)
  }
}
