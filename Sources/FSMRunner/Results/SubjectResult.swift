import FSMModel

/// All that a run found of one machine or rule set.
package struct SubjectResult {
  /// How the implementation was reached.
  package enum Mode: String {
    case live, recorded, model
  }

  package let name: Name
  package var kind: SubjectKind
  package var model: SubjectModel?
  package var mode: Mode = .model
  /// The subjects through which its implementation was checked, if it has no adapter of its own.
  package var hosts: [String] = []
  package var configurations: Int?
  /// What the model alone shows.
  package var modelFindings: [Finding] = []
  package var evidence: Evidence = .init()
  /// What a reader should know about how far the check went.
  package var notes: [String] = []
  package var coverage: Coverage = .init()
  /// For transitions and rules that no scenario takes, a scenario that would.
  package var suggestions: [Int: [String]] = [:]
  package var seconds: Double = 0
  /// What changed since the base, if the run has one.
  package var changes: Changes?

  /// Whether the run ended before the model was there and searched.
  package var isModelUnchecked: Bool = false
  /// What was wrong with how its adapter ended. A run reports that once, for all its subjects.
  var adapterEnding: [Finding] = []
  /// The model, as text, where it was discovered.
  package internal(set) var discovered: String?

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

  package var machine: Machine? { model?.machine }
  package var rules: RuleSet? { model?.rules }

  var isInterrupted: Bool { evidence.findings.contains { $0.code == .interrupted } }

  /// Forgets what the model alone covered, as only what an implementation does counts from here on.
  mutating func expectImplementation(_ newMode: Mode) {
    guard mode == .model else { return }
    mode = newMode
    evidence.scenarios = evidence.scenarios.filter { $0.verdict != .passed }
      .map { ScenarioResult(name: $0.name, outcome: $0.outcome) }
  }
}

extension SubjectModel {
  package var machine: Machine? {
    guard case .machine(let machine) = self else { return nil }
    return machine
  }

  package var rules: RuleSet? {
    guard case .rules(let rules) = self else { return nil }
    return rules
  }
}
