import FSMModel
import FSMRunner

/// `report.json`.
package enum JSONReport {
  private static let version: Int = 1

  package static func text(_ run: RunResult) -> String {
    let subjects: [JSON] = run.subjects.map { json(for: $0, verdict: run.verdict(of: $0)) }
    let report = JSON([
      "version": .int(version),
      "verdict": .string(run.verdict.rawValue),
      "summary": .string(run.headline),
      "partial": run.isPartial ? .bool(true) : nil,
      "findings": .array(run.findings.map(\.json)),
      "subjects": .array(subjects),
      "removedSubjects": run.removedSubjects.map(JSON.strings),
    ])
    return report.document
  }

  private static func json(for subject: SubjectResult, verdict: Verdict) -> JSON {
    JSON([
      "name": .string(subject.name.text),
      "kind": .string(subject.kind.rawValue),
      "mode": .string(subject.mode.rawValue),
      "verdict": .string(verdict.rawValue),
      "partOf": subject.hosts.isEmpty ? nil : .strings(subject.hosts),
      "configurations": subject.configurations.map(JSON.int),
      "eventsSent": .int(subject.evidence.eventsSent),
      "compared": .strings(subject.comparedNames),
      "notes": .strings(subject.notes),
      "scenarios": .array(subject.evidence.scenarios.map { json(for: $0, of: subject) }),
      "coverage": coverage(of: subject),
      "untested": .array(subject.untested.map { json(forUntested: $0, of: subject) }),
      "policy": subject.rules.map { .string($0.policy.rawValue) },
      "items": subject.model.map { _ in items(of: subject) },
      "changes": subject.changes.map { json(for: $0, of: subject) },
    ])
  }

  /// What a later run needs of each transition or rule to take this one as its base.
  private static func items(of subject: SubjectResult) -> JSON {
    let items: [JSON] = subject.coverage.items.enumerated().map { item, mark in
      JSON([
        "name": subject.kind == .rules ? .string(subject.name(ofItem: item)) : nil,
        "text": .string(subject.text(ofItem: item)),
        "class": .string(mark.standing.rawValue),
      ])
    }
    return .array(items)
  }

  private static func json(for changes: Changes, of subject: SubjectResult) -> JSON {
    func lines(_ items: some Sequence<Int>) -> [String] {
      items.sorted().map(subject.line(ofItem:))
    }

    var listed: [ListedChange] = lines(changes.added).map(ListedChange.added)
    listed += changes.removed.map(ListedChange.removed)
    listed += changes.changed.inKeyOrder.map { .changed(old: $1, new: subject.line(ofItem: $0)) }

    let rest = JSON([
      "untested": .strings(lines(changes.untested)),
      "lostCoverage": .strings(lines(changes.lostCoverage)),
      "notes": .strings(changes.notes + changes.caveats),
    ])
    return listed.json.adding(rest)
  }

  private static func json(for scenario: ScenarioResult, of subject: SubjectResult) -> JSON {
    let visited: [String]? = subject.machine.map { machine in
      scenario.steps.flatMap(\.states).map(machine.states.name)
    }
    let fired: [String] = scenario.steps.flatMap(\.rules).map(\.description)

    return JSON([
      "name": .string(scenario.name.text),
      "verdict": .string(scenario.verdict.rawValue),
      "failure": scenario.failure.map(JSON.string),
      "visited": visited.map(JSON.strings),
      "rulesFired": fired.isEmpty ? nil : .strings(fired),
    ])
  }

  private static func coverage(of subject: SubjectResult) -> JSON {
    let items: JSON = json(for: subject.coverage.itemTotals)
    switch subject.kind {
    case .machine:
      return JSON(["transitions": items, "states": json(for: subject.coverage.stateTotals)])
    case .rules:
      return JSON(["rules": items])
    }
  }

  private static func json(for totals: Coverage.Totals) -> JSON {
    JSON([
      "total": .int(totals.total),
      "byScenarios": .int(totals.byScenarios),
      "byAny": .int(totals.byAny),
    ])
  }

  private static func json(forUntested item: Int, of subject: SubjectResult) -> JSON {
    JSON([
      "name": .string(subject.name(ofItem: item)),
      "line": subject.position(ofItem: item).map { .int($0.line) },
      "class": .string(subject.coverage.items[item].standing.rawValue),
      "scenario": subject.suggestions[item].map { .string($0.joined(separator: "\n")) },
    ])
  }
}
