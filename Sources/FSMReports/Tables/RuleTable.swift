import FSMAnalysis
import FSMFormats
import FSMModel
import FSMRunner

/// Sets a rule set out as a decision table, in file order.
struct RuleTable {
  private let rules: RuleSet
  private let subject: SubjectResult
  private let conditions: [RuleRow]
  /// Whether any rule tests more than cells can say.
  private let hasRemainders: Bool
  private let inputs: [String]
  /// Each has a column. There are none where outcomes differ in more than their arguments.
  private let outputs: [String]

  init(_ rules: RuleSet, of subject: SubjectResult) {
    self.rules = rules
    self.subject = subject
    conditions = rules.rules.map(RuleRow.init)
    hasRemainders = conditions.contains { !$0.remainder.isEmpty }
    inputs = rules.inputs.map(\.name.text) + rules.feeds.map(\.name.text)

    let isUniform: Bool =
      rules.outcomeNames.count == 1 && rules.rules.allSatisfy { $0.outcomes.count == 1 }
    outputs = isUniform ? rules.outputLabels : []
  }

  var contents: Grid.Contents {
    let results: [String] = outputs.isEmpty ? ["outcome"] : outputs
    let resultHeadings: [String] = results.map { "→ \(rules.headingOfLoneOutput ?? $0)" }
    let headings: [String] = inputs + (hasRemainders ? ["and"] : []) + resultHeadings

    let gaps: [[String: Value]] = subject.findings.filter { $0.code == .ruleGap }.compactMap(
      \.inputs)
    let caveat = "The search for gaps stops at \(Limits.gaps), so there may be more."

    return Grid.Contents(
      corner: rules.policy.rawValue,
      columns: headings.map { Grid.Column(heading: $0) },
      rows: rules.rules.indices.map(row(ofRule:)) + gaps.map(row(ofGap:)),
      notes: gaps.count < Limits.gaps ? [] : [caveat])
  }

  private func row(ofRule index: Int) -> Grid.Row {
    let rule: DecisionRule = rules.rules[index]
    let mark: Coverage.Mark = subject.coverage.items[index]
    let standing: String = rule.isElse ? " (else)" : ""
    let salience: String = rule.salience == 0 ? "" : " (salience \(rule.salience))"

    let heading = Grid.Entry(
      text: subject.changePrefix(of: index) + rule.name.text + standing + salience + mark.tally,
      look: Diagram.Look(mark.standing),
      key: .item(index),
      tooltip: [subject.line(ofItem: index), rule.name.position.fileAndLine] + mark.notes)

    var tests: [String] = inputs.map { CellWriter.text(of: conditions[index].cells[$0]) }
    if hasRemainders {
      tests.append(Expr.joining(conditions[index].remainder[...], with: .and)?.description ?? "-")
    }
    return Grid.Row(heading: heading, texts: tests + results(of: rule))
  }

  private func results(of rule: DecisionRule) -> [String] {
    guard outputs.isEmpty else {
      return outputs.map { rule.outcomes[0][$0]?.description ?? "-" }
    }
    return [rule.results]
  }

  /// It shows one of the inputs that the gap has.
  private func row(ofGap values: [String: Value]) -> Grid.Row {
    let tests: [String] = inputs.map { name in
      values[name].map { CellWriter.text(of: CellTest([.equal($0)])) } ?? "-"
    }
    let rest: [String] = (hasRemainders ? ["-"] : []) + ["none"]
    return Grid.Row(heading: Grid.Entry(text: "gap, such as", look: .gap), texts: tests + rest)
  }
}

extension Grid.Row {
  fileprivate init(heading: Grid.Entry, texts: [String]) {
    let entries: [[Grid.Entry]] = texts.map { [Grid.Entry(text: $0, isFaint: $0 == "-")] }
    self.init(heading: heading, cells: Dictionary(uniqueKeysWithValues: zip(0..., entries)))
  }
}
