import FSMModel
import FSMRunner

/// The sentences that every report shares.
extension SubjectResult {
  var itemNoun: String { kind == .machine ? "transition" : "rule" }

  /// How the implementation was reached, or plainly that it was not.
  var modePhrase: String {
    switch mode {
    case .live: "live"
    case .recorded: "recorded"
    case .model:
      hosts.isEmpty
        ? "model only: no implementation was checked"
        : "checked only as part of " + hosts.joined(separator: ", ")
    }
  }

  var coveragePhrase: String {
    let totals: Coverage.Totals = coverage.itemTotals
    return
      "\(totals.byScenarios) of \(Spelling.count(totals.total, itemNoun)) by scenarios (\(totals.percent)%), \(totals.byAny) by any test"
  }

  var statesPhrase: String {
    let totals: Coverage.Totals = coverage.stateTotals
    return
      "\(totals.byScenarios) of \(Spelling.count(totals.total, "state")) by scenarios, \(totals.byAny) by any test"
  }

  var scenariosPhrase: String {
    let (passed, all): (Int, Int) = (
      evidence.scenarios.count { $0.verdict == .passed }, evidence.scenarios.count
    )
    return all == 0
      ? "no scenarios"
      : (passed == all ? "" : "\(passed) of ") + Spelling.count(all, "scenario") + " passed"
  }

  /// How much was done, and what was compared.
  var effortPhrases: [String] {
    let compared: [String] =
      kind == .rules ? (mode == .model ? [] : ["outcomes"]) : evidence.compared.names
    return [
      configurations.map { Spelling.count($0, "configuration") },
      mode == .model
        ? nil : Spelling.count(evidence.eventsSent, kind == .machine ? "event" : "input") + " sent",
      compared.isEmpty ? nil : "compared " + compared.joined(separator: ", "),
    ].compactMap { $0 }
  }

  func name(ofItem item: Int) -> String {
    machine?.spelling(ofTransition: item) ?? rules?.rules[item].name.text ?? ""
  }

  func position(ofItem item: Int) -> SourcePosition? {
    machine?.transitions[item].position ?? rules?.rules[item].name.position
  }

  /// The transitions or rules that no scenario takes.
  var untested: [Int] { coverage.items.indices.filter { coverage.items[$0].count == 0 } }
}

extension RunResult {
  var headline: String {
    let (errors, warnings): (Int, Int) = (
      findings.count(where: \.isError), findings.count { !$0.isError }
    )
    let parts: [String?] = [
      Spelling.count(subjects.count, "subject"),
      errors == 0 ? nil : Spelling.count(errors, "error"),
      warnings == 0 ? nil : Spelling.count(warnings, "warning") + (isStrict ? " (strict)" : ""),
    ]
    return parts.compactMap { $0 }.joined(separator: ", ")
      + (checkedNoImplementation ? "; no implementation was checked" : "")
  }

  /// Errors before warnings, and otherwise as they were found.
  var findingsByWeight: [Finding] { findings.filter(\.isError) + findings.filter { !$0.isError } }
}

extension Finding {
  /// The first line, in the form that Xcode and editors link.
  package var headline: String {
    Spelling.printable(
      "\(position?.description ?? "fsmcheck"): \(severity): \(message) [\(code.rawValue)]")
  }

  /// The headline with its evidence.
  package var text: String {
    ([headline] + (detail.isEmpty ? [] : [""]) + detailLines).joined(separator: "\n")
  }

  var detailLines: [String] {
    detail.map { $0.isEmpty ? "" : "  " + Spelling.printable(Spelling.clipped($0, to: 1000)) }
  }
}
