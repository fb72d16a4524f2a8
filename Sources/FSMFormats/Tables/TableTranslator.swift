import FSMModel

/// Makes a rule set of a decision table. Every cell that is wrong goes to `diagnostics`.
struct TableTranslator {
  /// A cell with what was read in it.
  private struct Read<Content> {
    let cell: LocatedText
    let content: Content
  }

  let table: DecisionTable
  let name: Name
  /// The inputs that other rule sets give.
  let feeds: [Feed]
  let diagnostics: Diagnostics

  func ruleSet() -> RuleSet {
    var ruleSet = RuleSet(name: name, policy: table.policy)
    ruleSet.origin = .table(name.position)
    ruleSet.feeds = feeds
    if table.outputs.count == 1 {
      ruleSet.headingOfLoneOutput = table.outputs[0].name.text.nonEmpty
    }

    let errorsBefore: Int = diagnostics.errorCount
    let tests: [[Read<CellTest>?]] = table.inputs.indices.map(tests(inColumn:))
    let inputs: [TypedName] = inputs(testedBy: tests)

    // The linker would only say again that a cell is of the wrong type.
    let areSound: Bool = diagnostics.errorCount == errorsBefore
    let conditions: [[Expr?]] = zip(inputs, areSound ? tests : []).map { input, column in
      column.map { $0.map { $0.content.condition(on: input, at: $0.cell.position) } }
    }

    var seen: Set<String> = Set(feeds.map(\.name.text))
    ruleSet.inputs = inputs.filter { seen.insert($0.name.text).inserted }
    ruleSet.outputs = table.outputs.indices.compactMap { index in
      declaredType(of: table.outputs[index]).map { TypedName(table.label(ofOutput: index), $0) }
    }.filter(\.type.isWorthDeclaring)

    let results: [[SignalTemplate.Argument]] = table.outputs.indices.map(results(inColumn:))
    ruleSet.rules = table.rows.enumerated().map { index, row in
      var rule = DecisionRule(name: row.name)
      rule.isElse = row.isDefault
      rule.test = Expr.joining(conditions.compactMap { $0[index] }[...], with: .and)
      rule.outcomes = [
        SignalTemplate(Name(name.text, at: row.name.position), arguments: results.map { $0[index] })
      ]
      return rule
    }
    return ruleSet
  }

  private func parser(for column: DecisionTable.Column) -> CellParser {
    CellParser(
      dialect: table.dialect, holdsText: column.type?.kind == .string,
      inputs: table.inputs.map(\.name.text))
  }

  // MARK: - Inputs

  private func tests(inColumn index: Int) -> [Read<CellTest>?] {
    let parser: CellParser = parser(for: table.inputs[index])

    return table.rows.map { row in
      let cell: LocatedText = row.tests[index]
      guard case let test?? = diagnostics.attempt({ try parser.test(in: cell) }) else { return nil }
      guard !row.isDefault else {
        diagnostics.add(.syntax, "a default row tests no input", at: cell.position)
        return nil
      }
      return Read(cell: cell, content: test)
    }
  }

  /// The input of each column. Columns of one name have one type.
  private func inputs(testedBy tests: [[Read<CellTest>?]]) -> [TypedName] {
    let columns: [String: [Int]] = Dictionary(grouping: table.inputs.indices) {
      table.inputs[$0].name.text
    }

    var types: [String: ValueType] = [:]
    for (index, column) in table.inputs.enumerated() where types[column.name.text] == nil {
      let alike: [Int] = columns[column.name.text] ?? [index]
      let values: [Read<Value>] = alike.flatMap { tests[$0] }.compactMap(\.self).flatMap { test in
        test.content.values.map { Read(cell: test.cell, content: $0) }
      }

      let declared: ValueType? = alike.compactMap { declaredType(of: table.inputs[$0]) }.first
      var type: ValueType = declared ?? ValueType(inferredFrom: values.map(\.content))
      requireOneKind(of: values, in: column.name, declared: declared)
      warnOfLetterCase(among: values)
      warnOfTestsInWords(among: values)

      let isFed: Bool = feeds.contains { $0.name.text == column.name.text }
      if isFed || values.contains(where: { $0.content == .null }) { type.isOptional = true }
      types[column.name.text] = type
    }
    return table.inputs.map { TypedName($0.name, types[$0.name.text] ?? ValueType(.string)) }
  }

  // MARK: - Outputs

  private func results(inColumn index: Int) -> [SignalTemplate.Argument] {
    let column: DecisionTable.Column = table.outputs[index]
    let parser: CellParser = parser(for: column)
    let values: [Read<Value>] = table.rows.map { row in
      let cell: LocatedText = row.results[index]
      return Read(cell: cell, content: diagnostics.attempt { try parser.value(in: cell) } ?? .null)
    }

    // Among numbers, text with no quotes is most likely a number that was not understood.
    if column.type == nil {
      let unquoted: [Read<Value>] = values.filter { !$0.cell.text.hasPrefix("\"") }
      requireOneKind(of: unquoted, in: column.name, declared: nil)
    }

    let label: Name = table.label(ofOutput: index)
    return values.map { (label, Expr(.literal($0.content), at: $0.cell.position)) }
  }

  // MARK: - Types

  /// A column's type, narrowed to the values that it allows.
  private func declaredType(of column: DecisionTable.Column) -> ValueType? {
    guard let cell = column.allowed,
      case let allowed?? = diagnostics.attempt({ try parser(for: column).test(in: cell) })
    else { return column.type }

    guard let type = ValueType(allowing: allowed, areWhole: column.type?.kind == .int) else {
      let message = """
        the allowed values of \(column.name.cited) are neither one list nor one range of numbers, \
        so others are tried too
        """
      diagnostics.add(.lossyImport, message, at: cell.position)
      return column.type
    }
    return type
  }

  private func requireOneKind(of all: [Read<Value>], in column: Name, declared: ValueType?) {
    let values: [Read<Value>] = all.filter { $0.content != .null }

    // The odd ones out are to blame, wherever they stand.
    let texts: [Read<Value>] = values.filter { $0.content.text != nil }
    let others: [Read<Value>] = values.filter { $0.content.text == nil }
    let most: [Read<Value>] = texts.count > others.count ? texts : others
    guard let first = most.first else { return }

    let kind: ValueKind = declared?.kind ?? ValueKind(first.content)

    for odd in values where ValueKind.shared(by: [kind, ValueKind(odd.content)]) == nil {
      let expectation: String =
        declared.map { "\(column.cited) is \($0)" }
        ?? "\(first.content) on line \(first.cell.position.line) is \(kind.noun)"
      let isUntyped: Bool = declared == nil && table.dialect != .feel
      let advice: String =
        isUntyped
        ? "; if the column holds text, head it \(Spelling.cited(column.text + ": String"))" : ""

      let message = "\(odd.content) is \(ValueKind(odd.content).noun), but \(expectation)\(advice)"
      diagnostics.add(.type, message, at: odd.cell.position)
    }
  }

  private func warnOfTestsInWords(among values: [Read<Value>]) {
    for value in values where !value.cell.text.contains("\"") {
      guard let text = value.content.text, let test = CellParser.test(suggestedBy: text) else {
        continue
      }

      let message = """
        \(value.content) is read as text; write \(test) for a test, or put quotes round it if text \
        is meant
        """
      diagnostics.add(.lossyImport, message, at: value.cell.position)
    }
  }

  /// A spreadsheet capitalises a word of its own accord.
  private func warnOfLetterCase(among values: [Read<Value>]) {
    var spellings: [String: Read<Value>] = [:]

    for value in values where !value.cell.text.contains("\"") {
      guard let key = value.content.text?.lowercased() else { continue }
      let first: Read<Value> = spellings[key] ?? value
      spellings[key] = first
      guard first.content != value.content else { continue }

      let message = """
        \(value.content) and \(first.content) on line \(first.cell.position.line) differ only in \
        letter case, and are read as two values; put quotes round one if that is meant
        """
      diagnostics.add(.lossyImport, message, at: value.cell.position)
    }
  }
}

extension ValueKind {
  fileprivate var noun: String {
    switch self {
    case .int, .double: "a number"
    case .bool: "a truth value"
    default: "text"
    }
  }
}
