import FSMAnalysis
import FSMModel

/// Translates between evidence, which goes by a model's numbers, and a record's, which goes by name.
struct EvidenceNaming {
  /// A record speaks of something that the specs do not have, or not in that form.
  struct Stale: Error {}

  /// The name of the machine itself among its states.
  private static let rootName: String = "**"

  private let subject: SpecSubject
  private let specs: SpecSet
  /// The names and lines of the transitions, or of the rules.
  private let items: Numbering<String>
  private let positions: [SourcePosition]
  private let states: Numbering<String>

  init(_ model: SubjectModel?, of subject: SpecSubject, in specs: SpecSet) {
    self.subject = subject
    self.specs = specs

    if let machine = model?.machine {
      items = Self.numbering(machine.transitions.indices.map(machine.spelling(ofTransition:)))
      positions = machine.transitions.map(\.position)
      states = Numbering(
        [Self.rootName] + machine.states.indices.dropFirst().map(machine.states.spelling))
    } else {
      let rules: [Name] = model?.rules?.rules.map(\.name) ?? []
      items = Self.numbering(rules.map(\.text))
      positions = rules.map(\.position)
      states = Numbering([Self.rootName])
    }
  }

  /// Numbers names, telling apart those that come again: `x`, `x #2`, `x #3`.
  private static func numbering(_ names: [String]) -> Numbering<String> {
    var counts: [String: Int] = [:]
    let unique: [String] = names.map { name in
      let count: Int = counts[name, default: 0] + 1
      counts[name] = count
      return count == 1 ? name : "\(name) #\(count)"
    }
    return Numbering(unique)
  }

  // MARK: From numbers to names

  func recorded(_ evidence: Evidence) -> RecordedEvidence {
    RecordedEvidence(
      eventsSent: evidence.eventsSent,
      compared: evidence.compared,
      unseen: evidence.unseen,
      generated: evidence.ranGeneratedTests ? recorded(evidence.generated) : nil,
      scenarios: evidence.scenarios.map { recorded($0, among: evidence.findings) },
      findings: evidence.findings.map(recorded),
      disagreements: evidence.disagreements.map(recorded))
  }

  private func recorded(_ parts: CoveredParts) -> RecordedEvidence.Parts {
    RecordedEvidence.Parts(
      label: parts.label,
      transitions: parts.transitions.map { items[$0] },
      entered: parts.states.map { states[$0] },
      active: parts.leaves.map { states[$0] },
      rules: parts.rules.map { .init(ruleSet: $0.ruleSet, name: $0.name) })
  }

  private func recorded(
    _ scenario: ScenarioResult, among findings: [Finding]
  ) -> RecordedEvidence.Scenario {
    RecordedEvidence.Scenario(
      name: scenario.name.text,
      fingerprint: subject.fingerprint(ofScenario: scenario.name.text),
      verdict: scenario.verdict,
      failure: scenario.failure,
      finding: scenario.finding.flatMap(findings.firstIndex(of:)),
      steps: scenario.steps.map(recorded))
  }

  private func recorded(_ finding: Finding) -> RecordedEvidence.Entry {
    var portable: Finding = finding
    if let file = finding.position?.file {
      portable.position?.file = SpecFiles.baseName(of: file)
    }

    let item: Int? = finding.position.flatMap(positions.firstIndex(of:))
    return RecordedEvidence.Entry(finding: portable, item: item.map { items[$0] })
  }

  private func recorded(_ disagreement: Disagreement) -> RecordedEvidence.Disagreement {
    RecordedEvidence.Disagreement(
      path: disagreement.path.map { step in step.map { items[$0] } },
      failed: disagreement.failed.map { items[$0] },
      states: disagreement.failedStates.map { states[$0] },
      strays: disagreement.strays.map { .init(from: states[$0.from], label: $0.label, to: $0.to) })
  }

  // MARK: From names to numbers

  func evidence(from recorded: RecordedEvidence) throws -> Evidence {
    let findings: [Finding] = recorded.findings.map(finding)
    return Evidence(
      findings: findings,
      scenarios: try recorded.scenarios.map { try scenario($0, among: findings) },
      generated: try recorded.generated.map(parts) ?? CoveredParts(),
      ranGeneratedTests: recorded.generated != nil,
      disagreements: try recorded.disagreements.map(disagreement),
      eventsSent: recorded.eventsSent,
      compared: recorded.compared,
      unseen: recorded.unseen)
  }

  private func numbers(of names: [String], in table: Numbering<String>) throws -> [Int] {
    let numbers: [Int] = names.compactMap(table.existing)
    guard numbers.count == names.count else { throw Stale() }
    return numbers
  }

  private func parts(_ recorded: RecordedEvidence.Parts) throws -> CoveredParts {
    CoveredParts(
      label: recorded.label,
      transitions: try numbers(of: recorded.transitions, in: items),
      states: try numbers(of: recorded.entered, in: states),
      rules: recorded.rules.compactMap(firing),
      leaves: try numbers(of: recorded.active, in: states))
  }

  private func firing(_ rule: RecordedEvidence.Parts.Rule) -> RuleFiring? {
    guard let ruleSet = specs.specification.ruleSets.first(where: { $0.name.text == rule.ruleSet }),
      let index = ruleSet.rules.firstIndex(where: { $0.name.text == rule.name })
    else { return nil }
    return RuleFiring(ruleSet, index)
  }

  private func scenario(
    _ recorded: RecordedEvidence.Scenario, among findings: [Finding]
  ) throws -> ScenarioResult {
    guard
      let name = subject.writtenScenarios.map(\.name).first(where: { $0.text == recorded.name }),
      recorded.fingerprint == subject.fingerprint(ofScenario: recorded.name)
    else { throw Stale() }

    var result = ScenarioResult(name: name, steps: try recorded.steps.map(parts))
    let failure: String = recorded.failure ?? ""
    if let index = recorded.finding, findings.indices.contains(index) {
      result.outcome = .stopped(by: findings[index])
    } else if recorded.verdict == .inconclusive {
      result.outcome = .unchecked(failure)
    } else if recorded.verdict != .passed {
      result.outcome = .stopped(by: Finding(.scenario, failure, at: name.position))
    }
    return result
  }

  /// The finding at its transition's or rule's present line, else where it was, else at the subject.
  private func finding(_ entry: RecordedEvidence.Entry) -> Finding {
    var finding: Finding = entry.finding
    let file: String? = specs.sources.keys.sorted().first { path in
      SpecFiles.baseName(of: path) == finding.position?.file
    }

    if let item = entry.item.flatMap(items.existing) {
      finding.position = positions[item]
    } else if let file {
      finding.position?.file = file
    } else {
      finding.position = subject.name.position
    }
    return finding
  }

  private func disagreement(_ recorded: RecordedEvidence.Disagreement) throws -> Disagreement {
    let strays: [Disagreement.Stray] = recorded.strays.compactMap { stray in
      guard let source = states.existing(stray.from) else { return nil }
      return Disagreement.Stray(from: source, label: stray.label, to: stray.to)
    }
    return Disagreement(
      path: try recorded.path.map { try numbers(of: $0, in: items) },
      failed: try numbers(of: recorded.failed, in: items),
      failedStates: try numbers(of: recorded.states, in: states),
      strays: strays)
  }
}
