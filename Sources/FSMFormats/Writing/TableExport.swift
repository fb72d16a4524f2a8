import FSMModel

/// Writes a rule set as a decision table that reads back the same, and says what that cannot hold.
package struct TableExport {
  package private(set) var warnings: [Finding] = []
  package private(set) var text: String = ""

  private let isMarkdown: Bool

  /// In Markdown, the tables that feed it come first. CSV holds just one.
  package init(_ rules: RuleSet, as format: Format) throws(Finding) {
    isMarkdown = format == .markdown

    if isMarkdown {
      let sections: [String] = try (rules.feeders + [rules]).map { table throws(Finding) in
        SheetWriter.markdown(try rows(of: table), title: table.name.text)
      }
      text = sections.joined(separator: "\n")
    } else {
      text = SheetWriter.csv(try rows(of: rules))
    }
  }

  /// The headings, and then a row for each rule.
  private mutating func rows(of rules: RuleSet) throws(Finding) -> [[String]] {
    let cells: [RuleRow] = try rules.rules.map { rule throws(Finding) in try Self.cells(of: rule) }
    let columns: [[String]] =
      [try labels(of: rules)] + inputColumns(of: rules, cells: cells)
      + (try outputColumns(of: rules))

    if let first = rules.requirements.first {
      warn("only .fsm can hold requirements, so they are left out", at: first.position)
    }
    return columns[0].indices.map { row in columns.map { $0[row] } }
  }

  private mutating func warn(_ message: String, at position: SourcePosition) {
    warnings.append(Finding(.lossyExport, message, at: position))
  }

  private static func cells(of rule: DecisionRule) throws(Finding) -> RuleRow {
    let row = RuleRow(rule)
    guard let odd = row.remainder.first else { return row }

    let message = "no cell can say \(odd.cited): a cell compares one input with values"
    throw Finding(.unsupported, message, at: odd.position)
  }

  // MARK: - Columns

  private mutating func labels(of rules: RuleSet) throws(Finding) -> [String] {
    guard rules.policy != .chain, rules.rules.count(where: \.isElse) <= 1 else {
      let cause: String = rules.policy == .chain ? "is a chain" : "has several 'else' rules"
      throw Finding(
        .unsupported, "\(rules.name.cited) \(cause), as no table can", at: rules.name.position)
    }
    if rules.policy == .all {
      warn(
        "'all' becomes 'collect', which keeps an outcome that comes twice", at: rules.name.position)
    }

    var number = 0
    let labels: [String] = rules.rules.map { rule in
      if rule.isElse { return "else" }
      number += 1
      return String(number)
    }
    return [(rules.policy == .all ? .collect : rules.policy).rawValue] + labels
  }

  private mutating func inputColumns(of rules: RuleSet, cells: [RuleRow]) -> [[String]] {
    func column(_ name: String, heading: ([Value]) -> String) -> [String] {
      let tests: [CellTest?] = cells.map { $0.cells[name] }
      return [heading(tests.flatMap { $0?.values ?? [] })] + tests.map(CellWriter.text(of:))
    }

    if !isMarkdown, let feed = rules.feeds.first {
      let message =
        "CSV holds one table, so \(feed.name.cited) becomes a plain input; Markdown holds all"
      warn(message, at: feed.name.position)
    }
    let fed: [[String]] = rules.feeds.map { feed in
      let output: String = feed.output.text == RuleSet.loneOutput ? "" : "." + feed.output.text
      return column(feed.name.text) { _ in CellWriter.heading(feed.source.text + output) }
    }

    let inherited: Set<String> = Set(rules.feeders.flatMap(\.inputs).map(\.name.text))
    let titles: Set<String> = Set(
      rules.feeders.flatMap { [$0.name.text, $0.headingOfLoneOutput ?? ""] + $0.outputLabels })
    let own: [TypedName] = rules.inputs.filter { input in
      !inherited.contains(input.name.text) || cells.contains { $0.cells[input.name.text] != nil }
    }

    return fed
      + own.map { input in
        column(input.name.text) { values in
          // A column with a type is never taken for a feed.
          let isPlain: Bool =
            ValueType(inferredFrom: values) == input.type && !titles.contains(input.name.text)
          return CellWriter.heading(input.name.text, type: isPlain ? nil : input.type)
        }
      }
  }

  private mutating func outputColumns(of rules: RuleSet) throws(Finding) -> [[String]] {
    let outcomes: [Signal] = try rules.rules.map { rule throws(Finding) in
      try Self.outcome(of: rule)
    }
    var labels: [String] = (rules.outputs.map(\.name.text) + rules.outputLabels).distinct
    var values: [[Value]] = labels.map { label in outcomes.map { $0.arguments[label] ?? .null } }

    if labels.isEmpty || rules.outcomeNames != [rules.name.text] {
      let message = "a table's outcomes are all named after it, so their own names become an output"
      warn(message, at: rules.name.position)
      labels.append(labels.contains("outcome") ? "outcome name" : "outcome")
      values.append(outcomes.map { .string($0.name) })
    } else if labels.count == 1, labels != [RuleSet.loneOutput] {
      warn("a table's only output is labelled '\(RuleSet.loneOutput)'", at: rules.name.position)
    }

    return zip(labels, values).map { label, values in
      let kind: ValueKind? = ValueKind.shared(by: values.map(ValueKind.init))
      let type: ValueType? = rules.outputs.first { $0.name.text == label }?.type
      let heading: String = CellWriter.heading(
        rules.headingOfLoneOutput ?? label, type: type ?? (kind == nil ? ValueType(.any) : nil))
      return ["→ " + heading] + values.map { CellWriter.text(ofOutput: $0, inputs: rules.inputs) }
    }
  }

  private static func outcome(of rule: DecisionRule) throws(Finding) -> Signal {
    guard rule.outcomes.count == 1 else {
      let count: String = Spelling.count(rule.outcomes.count, "outcome")
      throw Finding(
        .unsupported, "\(rule.name.cited) has \(count), but a row has one", at: rule.name.position)
    }

    let arguments: [Expr] = rule.outcomes[0].arguments.map(\.value)
    if let odd = arguments.first(where: { $0.constant == nil || $0.constant?.elements != nil }) {
      let message = "no cell can say \(odd.cited): an output is a number, a truth value or text"
      throw Finding(.unsupported, message, at: odd.position)
    }
    return rule.outcomes[0].constantPart
  }
}
