import FSMAnalysis
import FSMModel

/// What running tests showed. Evidence from several runs can be put together.
package struct Evidence {
  package var findings: [Finding] = []
  package var scenarios: [ScenarioResult] = []
  /// Everything that generated tests went through.
  package var generated: CoveredParts = .init()
  package var ranGeneratedTests: Bool = false
  package var disagreements: [Disagreement] = []
  package var eventsSent: Int = 0
  package var compared: Aspects = []
  /// What the spec speaks of and the adapter does not show.
  package var unseen: [String] = []

  /// Adds the evidence of other tests.
  mutating func append(_ other: Evidence) {
    findings += other.findings
    scenarios += other.scenarios
    generated = CoveredParts(joining: [generated, other.generated])
    ranGeneratedTests = ranGeneratedTests || other.ranGeneratedTests
    disagreements = (disagreements + other.disagreements).distinct
    eventsSent += other.eventsSent
    compared.formUnion(other.compared)
    unseen = (unseen + other.unseen).distinct
  }

  /// Adds the evidence of a run that may have made the same tests. A scenario that both ran counts
  /// once, with its worse verdict.
  mutating func formUnion(_ other: Evidence) {
    var rest: Evidence = other
    rest.scenarios = []
    for scenario in other.scenarios {
      guard let index = scenarios.firstIndex(where: { $0.name.text == scenario.name.text }) else {
        rest.scenarios.append(scenario)
        continue
      }
      if scenario.verdict > scenarios[index].verdict { scenarios[index] = scenario }
    }
    appendWithoutKnownFindings(rest)
  }

  /// Adds the evidence of other tests, which may have come upon the same faults.
  mutating func appendWithoutKnownFindings(_ other: Evidence) {
    let known: Set<Finding> = Set(findings.map(\.withoutEvidence))
    var rest: Evidence = other
    rest.findings.removeAll { known.contains($0.withoutEvidence) }
    append(rest)
  }

  /// Adds an error as the one that stopped a scenario.
  mutating func stop(_ scenario: inout ScenarioResult, by error: Finding) {
    findings.append(error)
    scenario.outcome = .stopped(by: error)
  }

  /// Makes one of the findings the one that stopped these scenarios.
  mutating func stopScenarios(named names: Set<String>, by error: Finding) {
    for index in scenarios.indices where names.contains(scenarios[index].name.text) {
      scenarios[index].outcome = .stopped(by: error)
    }
  }

  /// Adds a warning as the reason why a scenario cannot count as passed.
  mutating func leave(_ scenario: inout ScenarioResult, uncheckedFor warning: Finding) {
    findings.append(warning)
    if scenario.verdict == .passed { scenario.outcome = .unchecked(warning.message) }
  }
}

extension Finding {
  /// What is the same when two runs come upon one fault by different paths.
  fileprivate var withoutEvidence: Finding { Finding(code, message, at: position) }
}
