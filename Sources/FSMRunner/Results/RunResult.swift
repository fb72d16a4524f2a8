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

  package func verdict(of subject: SubjectResult) -> Verdict { Verdict(of: subject.findings, strict: isStrict) }
}

package struct SubjectResult {
  package enum Mode: String {
    case live, recorded, model
  }

  package let name: Name
  package var kind: SubjectKind
  package var model: SubjectModel?
  package var mode: Mode = .model
  /// The subjects through which its implementation was checked, where it has no adapter of its own.
  package var hosts: [String] = []
  package var configurations: Int?
  /// What the model alone shows.
  package var modelFindings: [Finding] = []
  package var evidence: Evidence = Evidence()
  /// What a reader should know about how far the check went.
  package var notes: [String] = []
  package var coverage: Coverage = Coverage()
  /// For transitions and rules that no scenario takes, a scenario that would.
  package var suggestions: [Int: [String]] = [:]
  package var seconds: Double = 0
  /// The model, as text, where it was discovered.
  var discovered: String?

  package init(name: Name, kind: SubjectKind, model: SubjectModel?) {
    self.name = name
    self.kind = kind
    self.model = model
  }

  package var findings: [Finding] {
    (modelFindings + evidence.findings).map { finding in
      var named: Finding = finding
      named.subject = name.text
      return named
    }
  }

  package var machine: Machine? { if case .machine(let machine) = model { machine } else { nil } }
  package var rules: RuleSet? { if case .rules(let rules) = model { rules } else { nil } }
}

/// What running tests showed. Evidence from several runs can be added together.
package struct Evidence {
  package var findings: [Finding] = []
  package var scenarios: [ScenarioResult] = []
  /// Everything that generated tests took.
  package var generated: Visit = Visit()
  package var disagreements: [Disagreement] = []
  package var eventsSent: Int = 0
  package var compared: Aspects = []
  package var ranGeneratedTests: Bool = false
}

package struct ScenarioResult {
  package var name: Name
  package var verdict: Verdict = .passed
  /// The start, and then each event, as far as it got.
  package var steps: [Visit] = []
  /// Why it did not pass.
  package var failure: String?
}

/// The parts of a model that one step, or many, went through.
package struct Visit {
  package var label: String = ""
  package var transitions: [Int] = []
  package var states: [Int] = []
  package var rules: [RuleFiring] = []
  /// The innermost states that are active afterwards.
  package var leaves: [Int] = []

  mutating func formUnion(_ other: Visit) {
    (transitions, states, rules) = (
      (transitions + other.transitions).distinct, (states + other.states).distinct, (rules + other.rules).distinct
    )
  }
}

/// Where on the graph an implementation went wrong.
package struct Disagreement: Hashable {
  /// A move or outcome that the implementation made and the spec lacks.
  package struct Stray: Hashable {
    package var from: Int
    package var label: String
    /// The name of a state or outcome, which the spec may not have.
    package var to: String
  }

  /// The transitions of each event on the way there. Only the first disagreement of a fault has them.
  package var path: [[Int]] = []
  /// The transitions or rules on which it disagreed.
  package var failed: [Int] = []
  package var failedStates: [Int] = []
  package var strays: [Stray] = []
}

extension SubjectResult {
  /// Forgets what the model alone covered, as only what an implementation does counts from here on.
  mutating func expectImplementation(_ newMode: Mode) {
    guard mode == .model else { return }
    mode = newMode
    evidence.scenarios = evidence.scenarios.filter { $0.verdict != .passed }.map {
      ScenarioResult(name: $0.name, verdict: $0.verdict, failure: $0.failure)
    }
  }
}
