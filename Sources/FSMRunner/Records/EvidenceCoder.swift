import FSMAnalysis
import FSMLanguage
import FSMModel

/// Writes evidence as JSON and reads it back. Transitions and states go by name, so that moving lines changes nothing.
struct EvidenceCoder {
  private let subject: SpecSubject
  private let sources: [String]
  private let items: Numbering<String> = .init()
  private let states: Numbering<String>
  private let positions: [SourcePosition]

  init(_ model: SubjectModel?, subject: SpecSubject, sources: [String]) {
    (self.subject, self.sources) = (subject, sources)
    var names: [String] = []
    switch model {
    case .machine(let machine):
      (names, positions) = (
        machine.transitions.indices.map(machine.spelling(ofTransition:)),
        machine.transitions.map(\.position)
      )
      states = Numbering(
        machine.states.indices.map { $0 == 0 ? "**" : machine.states.spelling(of: $0) })
    case .rules(let rules):
      (names, positions, states) = (
        rules.rules.map(\.name.text), rules.rules.map(\.name.position), Numbering(["**"])
      )
    case nil: (positions, states) = ([], Numbering(["**"]))
    }
    var seen: [String: Int] = [:]
    for name in names {
      seen[name, default: 0] += 1
      _ = items.number(name + (seen[name] == 1 ? "" : " #\(seen[name] ?? 0)"))
    }
  }

  /// Identifies what a scenario says, so that the record of an edited one is not believed.
  private func fingerprint(ofScenario name: String) -> String? {
    var (wanted, relevant): ([String], Specification) = ([name], Specification())
    while let next = wanted.popLast(),
      var scenario = subject.writtenScenarios.first(where: { $0.name.text == next })
    {
      guard !relevant.scenarios.contains(where: { $0.name.text == next }) else { continue }
      scenario.subject = nil
      relevant.scenarios.append(scenario)
      for case (.run(let other), _) in scenario.steps { wanted.append(other.text) }
    }
    return relevant.scenarios.isEmpty ? nil : Fingerprint.of(SpecWriter.write(relevant))
  }

  func encode(_ evidence: Evidence) -> JSON {
    JSON([
      "eventsSent": .int(evidence.eventsSent), "compared": .strings(evidence.compared.names),
      "unseen": evidence.unseen.isEmpty ? nil : .strings(evidence.unseen),
      "generated": evidence.ranGeneratedTests ? encode(evidence.generated) : nil,
      "scenarios": .array(
        evidence.scenarios.map {
          JSON([
            "name": .string($0.name.text),
            "text": fingerprint(ofScenario: $0.name.text).map(JSON.string),
            "verdict": .string($0.verdict.rawValue),
            "failure": $0.failure.map(JSON.string), "steps": .array($0.steps.map(encode)),
          ])
        }),
      "findings": .array(evidence.findings.map(encode)),
      "disagreements": .array(
        evidence.disagreements.map { place in
          JSON([
            "path": .array(place.path.map { spell($0, items) }),
            "failed": spell(place.failed, items),
            "states": spell(place.failedStates, states),
            "strays": .array(place.strays.map { .strings([states[$0.from], $0.label, $0.to]) }),
          ])
        }),
    ])
  }

  /// The evidence, or `nil` if it speaks of something that the specs do not have.
  func decode(_ json: JSON, ruleSets: [RuleSet]) -> Evidence? {
    var isStale = false
    func read(_ list: JSON?, _ table: Numbering<String>) -> [Int] {
      let names: [JSON] = list?.elements ?? []
      let numbers: [Int] = names.compactMap { $0.string.flatMap(table.existing) }
      isStale = isStale || numbers.count < names.count
      return numbers
    }
    func visit(_ json: JSON?) -> Visit {
      let rules: [RuleFiring] = (json?["rules"]?.elements ?? []).compactMap { pair in
        guard let set = ruleSets.first(where: { $0.name.text == pair.elements?.first?.string })
        else { return nil }
        return set.rules.firstIndex { $0.name.text == pair.elements?.last?.string }.map {
          RuleFiring(set, $0)
        }
      }
      return Visit(
        label: json?["label"]?.string ?? "", transitions: read(json?["transitions"], items),
        states: read(json?["entered"], states), rules: rules,
        leaves: read(json?["active"], states))
    }
    var evidence = Evidence(
      generated: visit(json["generated"]), ranGeneratedTests: json["generated"] != nil)
    evidence.eventsSent = min(max(0, json["eventsSent"]?.int ?? 0), 1 << 40)
    evidence.compared = Aspects(names: json["compared"]?.elements?.compactMap(\.string) ?? [])
    evidence.unseen = json["unseen"]?.elements?.compactMap(\.string) ?? []
    evidence.findings = (json["findings"]?.elements ?? []).map(finding)
    for scenario in json["scenarios"]?.elements ?? [] {
      guard
        let written = subject.writtenScenarios.first(where: {
          $0.name.text == scenario["name"]?.string
        }),
        scenario["text"]?.string == fingerprint(ofScenario: written.name.text),
        let verdict = scenario["verdict"]?.string.flatMap(Verdict.init)
      else { return nil }
      let steps: [Visit] = (scenario["steps"]?.elements ?? []).map(visit)
      evidence.scenarios.append(
        ScenarioResult(
          name: written.name, verdict: verdict, steps: steps, failure: scenario["failure"]?.string))
    }
    evidence.disagreements = (json["disagreements"]?.elements ?? []).map { place in
      let strays: [Disagreement.Stray] = (place["strays"]?.elements ?? []).compactMap { stray in
        guard let parts = stray.elements?.compactMap(\.string), parts.count == 3,
          let from = states.existing(parts[0])
        else { return nil }
        return Disagreement.Stray(from: from, label: parts[1], to: parts[2])
      }
      return Disagreement(
        path: (place["path"]?.elements ?? []).map { read($0, items) },
        failed: read(place["failed"], items),
        failedStates: read(place["states"], states), strays: strays)
    }
    return isStale ? nil : evidence
  }

  private func spell(_ numbers: [Int], _ table: Numbering<String>) -> JSON {
    .strings(numbers.map { table[$0] })
  }

  private func encode(_ visit: Visit) -> JSON {
    JSON([
      "label": .string(visit.label), "transitions": spell(visit.transitions, items),
      "entered": spell(visit.states, states),
      "active": spell(visit.leaves, states),
      "rules": visit.rules.isEmpty
        ? nil : .array(visit.rules.map { .strings([$0.ruleSet, $0.name]) }),
    ])
  }

  private func encode(_ finding: Finding) -> JSON {
    var portable: Finding = finding
    portable.position?.file = SpecFiles.baseName(of: finding.position?.file ?? "")
    let anchor = JSON([
      "on": positions.firstIndex { $0 == finding.position }.map { .string(items[$0]) }
    ])
    return .object((portable.json.members ?? []) + (anchor.members ?? []))
  }

  private func finding(_ json: JSON) -> Finding {
    let file: String? = sources.first { SpecFiles.baseName(of: $0) == json["file"]?.string }
    let written: SourcePosition? = file.map {
      SourcePosition(
        file: $0, line: max(1, json["line"]?.int ?? 1), column: max(1, json["column"]?.int ?? 1))
    }
    return Finding(
      json["code"]?.string.flatMap(Finding.Code.init) ?? .mismatch, json["message"]?.string ?? "",
      at: json["on"]?.string.flatMap(items.existing).map { positions[$0] } ?? written
        ?? subject.name.position,
      path: json["path"]?.elements?.compactMap(FSMSignal.init(event:)),
      inputs: json["inputs"]?.values,
      detail: json["detail"]?.elements?.compactMap(\.string) ?? [])
  }
}

extension Finding {
  /// The finding as `report.json` and run records hold it.
  package var json: JSON {
    JSON([
      "code": .string(code.rawValue), "severity": .string(severity), "message": .string(message),
      "subject": subject.map(JSON.string),
      "file": position.map { .string($0.file) }, "line": position.map { .int($0.line) },
      "column": position.map { .int($0.column) },
      "path": path.map { .array($0.map(\.eventJSON)) }, "inputs": inputs.map { JSON(values: $0) },
      "detail": detail.isEmpty ? nil : .strings(detail),
    ])
  }
}
