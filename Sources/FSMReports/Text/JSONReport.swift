import FSMModel
import FSMRunner

/// `report.json`.
package enum JSONReport {
  package static func text(_ run: RunResult) -> String {
    JSON([
      "version": .int(1), "verdict": .string(run.verdict.rawValue),
      "summary": .string(run.headline),
      "findings": .array(run.findings.map(\.json)),
      "subjects": .array(run.subjects.map { subject($0, verdict: run.verdict(of: $0)) }),
    ]).document
  }

  private static func subject(_ subject: SubjectResult, verdict: Verdict) -> JSON {
    let coverage: Coverage = subject.coverage
    let untested: [JSON] = subject.untested.map { item in
      JSON([
        "name": .string(subject.name(ofItem: item)),
        "line": subject.position(ofItem: item).map { .int($0.line) },
        "class": .string(coverage.items[item].standing.rawValue),
        "scenario": subject.suggestions[item].map { .string($0.joined(separator: "\n")) },
      ])
    }
    return JSON([
      "name": .string(subject.name.text), "kind": .string(subject.kind.rawValue),
      "mode": .string(subject.mode.rawValue),
      "verdict": .string(verdict.rawValue),
      "partOf": subject.hosts.isEmpty ? nil : .strings(subject.hosts),
      "configurations": subject.configurations.map(JSON.int),
      "eventsSent": .int(subject.evidence.eventsSent),
      "compared": .strings(
        subject.kind == .rules && subject.mode != .model
          ? ["outcomes"] : subject.evidence.compared.names),
      "notes": .strings(subject.notes),
      "scenarios": .array(subject.evidence.scenarios.map { scenario($0, of: subject) }),
      "coverage": subject.kind == .rules
        ? JSON(["rules": totals(coverage.itemTotals)])
        : JSON(["transitions": totals(coverage.itemTotals), "states": totals(coverage.stateTotals)]
        ),
      "untested": .array(untested),
    ])
  }

  private static func scenario(_ scenario: ScenarioResult, of subject: SubjectResult) -> JSON {
    let entered: [String]? = subject.machine.map { machine in
      scenario.steps.flatMap(\.states).map(machine.states.name)
    }
    let fired: [String] = scenario.steps.flatMap(\.rules).map(\.description)
    return JSON([
      "name": .string(scenario.name.text), "verdict": .string(scenario.verdict.rawValue),
      "failure": scenario.failure.map(JSON.string),
      "visited": entered.map(JSON.strings), "rulesFired": fired.isEmpty ? nil : .strings(fired),
    ])
  }

  private static func totals(_ totals: Coverage.Totals) -> JSON {
    JSON([
      "total": .int(totals.total), "byScenarios": .int(totals.byScenarios),
      "byAny": .int(totals.byAny),
    ])
  }
}
