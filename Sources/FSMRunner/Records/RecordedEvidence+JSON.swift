import FSMAnalysis
import FSMModel

extension RecordedEvidence {
  /// A count from a file is held to this, so that no sum of them overflows.
  private static let mostEvents: Int = .max >> 16

  init(json: JSON) throws(RunRecord.Defect) {
    self.init(
      eventsSent: min(max(0, json["eventsSent"]?.int ?? 0), Self.mostEvents),
      compared: Aspects(names: json.strings("compared")),
      unseen: json.strings("unseen"),
      generated: json["generated"].map(Parts.init),
      scenarios: try json.checkedList("scenarios").map(Scenario.init),
      findings: try json.checkedList("findings").map(Entry.init),
      disagreements: try json.checkedList("disagreements").map(Disagreement.init))
  }

  var json: JSON {
    JSON([
      "eventsSent": .int(eventsSent),
      "compared": .strings(compared.names),
      "unseen": unseen.isEmpty ? nil : .strings(unseen),
      "generated": generated?.json,
      "scenarios": .array(scenarios.map(\.json)),
      "findings": .array(findings.map(\.json)),
      "disagreements": .array(disagreements.map(\.json)),
    ])
  }
}

extension RecordedEvidence.Parts {
  fileprivate init(json: JSON) {
    let rules: [Rule] = json.list("rules").compactMap { pair in
      guard let names = pair.names(count: 2) else { return nil }
      return Rule(ruleSet: names[0], name: names[1])
    }
    self.init(
      label: json["label"]?.string ?? "",
      transitions: json.strings("transitions"),
      entered: json.strings("entered"),
      active: json.strings("active"),
      rules: rules)
  }

  fileprivate var json: JSON {
    JSON([
      "label": .string(label),
      "transitions": .strings(transitions),
      "entered": .strings(entered),
      "active": .strings(active),
      "rules": rules.isEmpty ? nil : .array(rules.map { .strings([$0.ruleSet, $0.name]) }),
    ])
  }
}

extension RecordedEvidence.Scenario {
  fileprivate init(json: JSON) throws(RunRecord.Defect) {
    guard let name = json["name"]?.string,
      let verdict = json["verdict"]?.string.flatMap(Verdict.init)
    else { throw .damaged(key: "scenarios") }

    self.init(
      name: name,
      fingerprint: json["text"]?.string,
      verdict: verdict,
      failure: json["failure"]?.string,
      finding: json["finding"]?.int,
      steps: json.list("steps").map(RecordedEvidence.Parts.init))
  }

  fileprivate var json: JSON {
    JSON([
      "name": .string(name),
      "text": fingerprint.map(JSON.string),
      "verdict": .string(verdict.rawValue),
      "failure": failure.map(JSON.string),
      "finding": finding.map(JSON.int),
      "steps": .array(steps.map(\.json)),
    ])
  }
}

extension RecordedEvidence.Entry {
  fileprivate init(json: JSON) {
    self.init(finding: Finding(json: json), item: json["on"]?.string)
  }

  fileprivate var json: JSON {
    finding.json.adding(JSON(["on": item.map(JSON.string)]))
  }
}

extension RecordedEvidence.Disagreement {
  fileprivate init(json: JSON) {
    let strays: [Stray] = json.list("strays").compactMap { triple in
      guard let names = triple.names(count: 3) else { return nil }
      return Stray(from: names[0], label: names[1], to: names[2])
    }
    self.init(
      path: json.list("path").map { ($0.elements ?? []).compactMap(\.string) },
      failed: json.strings("failed"),
      states: json.strings("states"),
      strays: strays)
  }

  fileprivate var json: JSON {
    JSON([
      "path": .array(path.map(JSON.strings)),
      "failed": .strings(failed),
      "states": .strings(states),
      "strays": .array(strays.map { .strings([$0.from, $0.label, $0.to]) }),
    ])
  }
}

extension JSON {
  /// The strings of an array that has just this many.
  fileprivate func names(count: Int) -> [String]? {
    let names: [String] = (elements ?? []).compactMap(\.string)
    return names.count == count ? names : nil
  }
}
