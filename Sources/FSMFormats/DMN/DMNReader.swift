import FSMModel

/// Reads the decision tables of DMN 1.1 to 1.5, which differ in little but their namespace.
struct DMNReader {
  private let root: XMLElement
  private let context: ImportContext
  private let types: DMNTypes
  /// The decisions and knowledge models that are tables, each with its `<decisionTable>`.
  private var tables: [(owner: XMLElement, table: XMLElement)] = []

  static func tables(in text: String, _ context: ImportContext) throws(Finding) -> [TableCandidate]
  {
    let root: XMLElement = try XMLScanner.parse(text, context).root.withoutOwnPrefixes
    guard root.name == "definitions" else {
      let message =
        "this XML is not DMN: its root is \(Spelling.cited(root.name)), not 'definitions'"
      throw Finding(.unsupported, message, at: root.position)
    }
    XMLVocabulary.dmn.warnings(about: root).forEach(context.diagnostics.add)

    var reader = DMNReader(root: root, context: context, types: DMNTypes(root))
    reader.findTables()
    guard !reader.tables.isEmpty else {
      throw Finding(.unsupported, "this file has no decision table", at: root.position)
    }
    return reader.candidates
  }

  private mutating func findTables() {
    for owner in root.children
    where owner.name == "decision" || owner.name == "businessKnowledgeModel" {
      if let table = (owner.child("encapsulatedLogic") ?? owner).child("decisionTable") {
        tables.append((owner, table))
      } else {
        let message = """
          \(name(of: owner).cited) is not a decision table, and is left out; \
          to a table that needs it, it is an input
          """
        context.diagnostics.add(.lossyImport, message, at: owner.position)
      }
    }
  }

  private var candidates: [TableCandidate] {
    let places: [String?: Int] = Dictionary(zip(tables.map { $0.owner["id"] }, 0...)) { first, _ in
      first
    }

    return tables.map { owner, table in
      let links: [XMLElement] = owner.children("informationRequirement").flatMap {
        $0.children("requiredDecision")
      }
      return TableCandidate(
        name: name(of: owner),
        aliases: [owner.child("variable")?["name"], owner["id"]].compactMap(\.self),
        outputs: table.children("output").map { name(ofOutput: $0).text },
        required: links.compactMap { $0["href"]?.split(separator: "#").last }
          .compactMap { places[String($0)] }.distinct,
        read: { try read(table, of: owner) })
    }
  }

  private func name(of owner: XMLElement) -> Name {
    let given: String? = [owner["name"], owner["id"]].lazy.compactMap {
      $0?.withPlainSpaces.nonEmpty
    }.first
    return Name(given ?? context.defaultName, at: owner.position)
  }

  private func name(ofOutput output: XMLElement) -> Name {
    Name((output["name"]?.nonEmpty ?? output["label"] ?? "").withPlainSpaces, at: output.position)
  }

  // MARK: - One table

  private func read(_ element: XMLElement, of owner: XMLElement) throws -> DecisionTable {
    var table = DecisionTable(policy: try policy(of: element), dialect: .feel)
    let outputs: [XMLElement] = element.children("output")
    guard !outputs.isEmpty else {
      throw Finding(.syntax, "this table has no <output>", at: element.position)
    }

    table.inputs = try element.children("input").map(column(forInput:))
    table.outputs = try outputs.map {
      try column(forOutput: $0, of: owner, isAlone: outputs.count == 1)
    }
    table.rows = try element.children("rule").enumerated().map { index, rule in
      DecisionTable.Row(
        name: Name("row \(index + 1)", at: rule.position),
        tests: try cells("inputEntry", of: rule, under: table.inputs.count),
        results: try cells("outputEntry", of: rule, under: outputs.count))
    }

    let defaults: [LocatedText] = outputs.map { ($0.child("defaultOutputEntry") ?? $0).cell }
    if let first = defaults.first(where: { !$0.text.isEmpty }) {
      let anything = [LocatedText](
        repeating: LocatedText("", at: first.position), count: table.inputs.count)
      let name = Name("default", at: first.position)
      table.rows.append(.init(name: name, isDefault: true, tests: anything, results: defaults))
    }
    return table
  }

  private func policy(of table: XMLElement) throws(Finding) -> RuleSet.Policy {
    let hitPolicy: String = table["hitPolicy"] ?? "UNIQUE"
    let written: String = [hitPolicy, table["aggregation"]?.nonEmpty].compactMap(\.self).joined(
      separator: " ")

    guard let policy = RuleSet.Policy(heading: written) else {
      let known: [String] = RuleSet.Policy.ofTables.map { $0.rawValue.uppercased() }
      throw Finding.unknown("hit policy", Name(written, at: table.position), among: known)
    }
    return policy
  }

  private func column(forInput input: XMLElement) throws(Finding) -> DecisionTable.Column {
    let expression: XMLElement = input.child("inputExpression") ?? input
    let spellings: [String?] = [
      expression.cell.text, input["camunda:inputVariable"], input["label"],
    ]
    guard let name = spellings.lazy.compactMap({ $0?.withPlainSpaces.nonEmpty }).first else {
      throw Finding(.syntax, "this input has no expression, and so no name", at: input.position)
    }

    var column: DecisionTable.Column = types.column(
      Name(name, at: expression.position), typeRef: expression["typeRef"], path: name)
    column.allowed = input.child("inputValues")?.filledCell ?? column.allowed
    return column
  }

  private func column(
    forOutput output: XMLElement, of owner: XMLElement, isAlone: Bool
  ) throws(Finding) -> DecisionTable.Column {
    let label: Name = name(ofOutput: output)
    guard isAlone || !label.text.isEmpty else {
      throw Finding(.syntax, "one of several outputs needs a name", at: output.position)
    }

    let decision: String = name(of: owner).text
    var column: DecisionTable.Column = types.column(
      label, typeRef: output["typeRef"], path: isAlone ? decision : "\(decision).\(label.text)")
    column.allowed = output.child("outputValues")?.filledCell ?? column.allowed
    return column
  }

  private func cells(_ name: String, of rule: XMLElement, under columns: Int) throws
    -> [LocatedText]
  {
    let entries: [XMLElement] = rule.children(name)
    guard entries.count == columns else {
      let message =
        "this rule has \(entries.count) <\(name)> for \(Spelling.count(columns, "column"))"
      throw Finding(.syntax, message, at: rule.position)
    }

    // Other languages write values as FEEL does, but not tests.
    for entry in entries where name == "inputEntry" && entry.filledCell != nil {
      guard let language = entry["expressionLanguage"], !language.lowercased().contains("feel")
      else {
        continue
      }
      let message = "this cell is written in \(Spelling.cited(language)), and only FEEL is read"
      throw Finding(.unsupported, message, at: entry.position)
    }
    return entries.map(\.cell)
  }
}

extension XMLElement {
  /// What its `<text>` holds.
  var cell: LocatedText {
    LocatedText(child("text")?.text.trimmed ?? "", at: (child("text") ?? self).position)
  }

  var filledCell: LocatedText? { cell.text.isEmpty ? nil : cell }
}
