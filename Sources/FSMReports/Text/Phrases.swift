import FSMAnalysis
import FSMModel
import FSMRunner

/// The sentences that every report shares. An item is what coverage counts: a transition or a rule.
extension SubjectResult {
  var itemNoun: String { kind == .machine ? "transition" : "rule" }

  /// How the implementation was reached, or plainly that it was not.
  var modePhrase: String {
    switch mode {
    case .live: "live"
    case .recorded: "recorded"
    case .model where hosts.isEmpty: "model only: no implementation was checked"
    case .model: "checked only as part of " + hosts.joined(separator: ", ")
    }
  }

  /// What its pictures are headed with.
  func title(with verdict: Verdict) -> String {
    "\(name.text): \(verdict.rawValue) (\(modePhrase))"
  }

  var coveragePhrase: String {
    let totals: Coverage.Totals = coverage.itemTotals
    let share = "\(totals.byScenarios) of \(Spelling.count(totals.total, itemNoun))"
    return "\(share) by scenarios (\(totals.percent)%), \(totals.byAny) by any test"
  }

  /// The coverage, if there is a model to cover.
  var coveragePhrases: [String] { model == nil ? [] : [coveragePhrase] }

  var statesPhrase: String {
    let totals: Coverage.Totals = coverage.stateTotals
    let share = "\(totals.byScenarios) of \(Spelling.count(totals.total, "state"))"
    return "\(share) by scenarios, \(totals.byAny) by any test"
  }

  var scenariosPhrase: String {
    let total: Int = evidence.scenarios.count
    guard total > 0 else { return "no scenarios" }

    let passed: Int = evidence.scenarios.count { $0.verdict == .passed }
    let scenarios: String = Spelling.count(total, "scenario")
    return passed == total ? "\(scenarios) passed" : "\(passed) of \(scenarios) passed"
  }

  /// How much was done, and what was compared.
  var effortPhrases: [String] {
    var phrases: [String] = []
    if let configurations {
      phrases.append(Spelling.count(configurations, "configuration"))
    }
    if mode != .model {
      let noun: String = kind == .machine ? "event" : "input"
      phrases.append(Spelling.count(evidence.eventsSent, noun) + " sent")
    }
    if !comparedNames.isEmpty {
      phrases.append("compared " + comparedNames.joined(separator: ", "))
    }
    return phrases
  }

  /// What of the implementation was compared with the spec.
  var comparedNames: [String] {
    switch kind {
    case .machine: evidence.compared.names
    case .rules: mode == .model ? [] : ["outcomes"]
    }
  }

  /// The items that no scenario takes.
  var untested: [Int] {
    coverage.items.indices.filter { coverage.items[$0].count == 0 }
  }

  func name(ofItem item: Int) -> String {
    machine?.spelling(ofTransition: item) ?? rules?.rules[item].name.text ?? ""
  }

  /// A whole transition, or all that a rule says but its name.
  func text(ofItem item: Int) -> String {
    machine?.describe(transition: item, showsInternal: true) ?? rules?.rules[item].content ?? ""
  }

  /// A whole transition or rule.
  func line(ofItem item: Int) -> String {
    rules?.line(ofRule: item) ?? text(ofItem: item)
  }

  func position(ofItem item: Int) -> SourcePosition? {
    machine?.transitions[item].position ?? rules?.rules[item].name.position
  }
}

extension RunResult {
  /// How many subjects, errors and warnings there are.
  var headline: String {
    let errors: Int = findings.count(where: \.isError)
    let warnings: Int = findings.count - errors

    var counts: [String] = [Spelling.count(subjects.count, "subject")]
    if errors > 0 {
      counts.append(Spelling.count(errors, "error"))
    }
    if warnings > 0 {
      counts.append(Spelling.count(warnings, "warning") + (isStrict ? " (strict)" : ""))
    }

    let caveat: String = checkedNoImplementation ? "; no implementation was checked" : ""
    return counts.joined(separator: ", ") + caveat
  }

  /// Errors before warnings, and otherwise as they were found.
  var findingsWithErrorsFirst: [Finding] {
    findings.filter(\.isError) + findings.filter { !$0.isError }
  }
}

/// The table of subjects that the summary and the page both have.
enum Overview {
  static let headings: [String] = ["Subject", "Verdict", "Implementation", "Scenarios", "Coverage"]

  /// The cells that follow a subject's name and verdict.
  static func facts(about subject: SubjectResult) -> [String] {
    [subject.modePhrase, subject.scenariosPhrase, subject.coveragePhrase]
  }
}
