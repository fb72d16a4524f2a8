import FSMModel

/// A decision table that a file holds. It is not read yet, so that the faults of one that is not
/// wanted do not matter.
struct TableCandidate {
  var name: Name
  /// What else it may be chosen by, or an input may call it.
  var aliases: [String] = []
  /// The names of its outputs.
  var outputs: [String]
  /// The places in the file's list of the tables that it says it needs. With none, any may feed it.
  var required: [Int]?
  /// Whether it is read when none is chosen.
  var isReadUnasked: Bool = true
  var read: () throws -> DecisionTable
}

/// The decision tables of one file, and which of them feed which.
struct TableList {
  private let candidates: [TableCandidate]
  private let context: ImportContext
  let names: CandidateNames

  init(_ candidates: [TableCandidate], _ context: ImportContext) {
    self.candidates = candidates
    self.context = context
    names = CandidateNames(candidates.map { (name: $0.name.text, aliases: $0.aliases) })
  }

  var isEmpty: Bool { candidates.isEmpty }

  func readAll() -> [RuleSet] {
    let all: [RuleSet] = candidates.indices.filter { candidates[$0].isReadUnasked }
      .compactMap { index in context.diagnostics.attempt { try ruleSet(at: index, declared: nil) } }
    return Self.withTheTypesOfTheirFeeders(all)
  }

  /// One table, and all that feed it. A `declared` rule set gives their columns types.
  func read(at chosen: Int, declared: RuleSet? = nil) throws -> FedTable {
    var ruleSets: [RuleSet] = []
    var wanted: [Int] = [chosen]

    while ruleSets.count < wanted.count {
      let index: Int = wanted[ruleSets.count]
      let ruleSet: RuleSet = try ruleSet(at: index, declared: declared, isFeeder: index != chosen)
      ruleSets.append(ruleSet)

      let feeders: [Int] = ruleSet.feeds.compactMap { names.all.firstIndex(of: $0.source.text) }
      wanted = (wanted + feeders).distinct
    }

    ruleSets = Self.withTheTypesOfTheirFeeders(ruleSets)
    var found = FedTable(table: ruleSets[0], feeders: Array(ruleSets.dropFirst()))
    if let declared { try found.adoptDeclarations(of: declared) }
    return found
  }

  /// The table that `rules NAME from` means where it does not say: the one of that name, or else
  /// the only one that feeds no other.
  func index(meantBy name: Name, at path: Name) throws(Finding) -> Int {
    if let index = names.index(ofName: name.text) { return index }

    let required: Set<Int> = Set(candidates.flatMap { $0.required ?? [] })
    let outermost: [Int] = candidates.indices.filter {
      candidates[$0].isReadUnasked && !required.contains($0)
    }
    if outermost.count == 1 { return outermost[0] }
    if candidates.count == 1 { return 0 }
    throw .notOne("decision table", among: names.all, in: path)
  }

  private func ruleSet(at index: Int, declared: RuleSet?, isFeeder: Bool = false) throws -> RuleSet
  {
    let name = Name(names.all[index], at: candidates[index].name.position)
    var table: DecisionTable = try candidates[index].read()
    try table.requireSoundShape(at: name.position)

    // A feed that the spec declares takes the place of whatever the file would give that input.
    var feeds: [Feed] = isFeeder ? [] : declared?.feeds ?? []
    let columns: [String] = table.inputs.map(\.name.text)
    if let stray = feeds.first(where: { !columns.contains($0.name.text) }) {
      throw Finding.unknown("input", stray.name, among: columns)
    }

    let isOwn: Set<String> = Set((declared?.inputs ?? []).map(\.name.text) + feeds.map(\.name.text))
    var seen: Set<String> = isOwn
    for column in table.inputs where seen.insert(column.name.text).inserted {
      guard candidates[index].required != nil || column.type == nil else { continue }
      if let feed = try feed(for: column.name, ofTable: index) { feeds.append(feed) }
    }
    if isOwn.isEmpty { warnOfUnusedSources(of: index, feeds: feeds) }

    if let declared {
      table.adoptTypes(from: declared)
      if !isFeeder { table.adoptOutputTypes(from: declared) }
    }
    return TableTranslator(table: table, name: name, feeds: feeds, diagnostics: context.diagnostics)
      .ruleSet()
  }

  // MARK: - Feeds

  /// An input is fed by another table if it has that one's name, its output's, or `table.output`.
  private func feed(for input: Name, ofTable index: Int) throws(Finding) -> Feed? {
    let sources: [Int] =
      candidates[index].required
      ?? candidates.indices.filter { $0 != index && candidates[$0].isReadUnasked }

    var feeds: [Feed] = []
    for source in sources {
      let table: TableCandidate = candidates[source]
      let titles: [String] = [names.all[source]] + table.aliases
      let sourceName = Name(names.all[source], at: input.position)

      let output: String? = table.outputs.first { output in
        input.text == output || titles.contains { input.text == "\($0).\(output)" }
      }
      guard output != nil || titles.contains(input.text) else { continue }

      let label: Name? =
        table.outputs.count == 1 ? nil : output.map { Name($0, at: input.position) }
      feeds.append(Feed(input, from: sourceName, output: label))
    }

    guard feeds.count > 1 else { return feeds.first }
    let message = """
      \(input.cited) could come from \(feeds[0].source.cited) or \(feeds[1].source.cited); \
      write the table's name and a dot before it
      """
    throw Finding(.syntax, message, at: input.position)
  }

  /// An input that is any number or any text in one table takes the type that a feeder gives it.
  private static func withTheTypesOfTheirFeeders(_ tables: [RuleSet]) -> [RuleSet] {
    let byName: [String: RuleSet] = Dictionary(tables.map { ($0.name.text, $0) }) { one, _ in one }

    return tables.map { table in
      var narrowed: RuleSet = table
      var seen: Set<String> = []
      var waiting: [Feed] = table.feeds

      while let name = waiting.popLast()?.source.text {
        guard seen.insert(name).inserted, let feeder = byName[name] else { continue }
        narrowed.narrowInputs(to: feeder.inputs)
        waiting += feeder.feeds
      }
      return narrowed
    }
  }

  private func warnOfUnusedSources(of index: Int, feeds: [Feed]) {
    let used: Set<String> = Set(feeds.map(\.source.text))

    for source in candidates[index].required ?? [] where !used.contains(names.all[source]) {
      let message = """
        \(Spelling.cited(names.all[index])) requires \(Spelling.cited(names.all[source])), but no \
        input is just its result, so the two are checked apart
        """
      context.diagnostics.add(.lossyImport, message, at: candidates[index].name.position)
    }
  }
}

extension DecisionTable {
  fileprivate func requireSoundShape(at position: SourcePosition) throws(Finding) {
    guard rows.count <= Limits.tableRows, inputs.count + outputs.count <= Limits.tableColumns else {
      let most = "\(Spelling.count(Limits.tableRows, "row")) and \(Limits.tableColumns) columns"
      throw Finding(.tooLarge, "a table may have at most \(most)", at: position)
    }

    var names: Set<String> = []
    if let second = outputs.first(where: { !names.insert($0.name.text).inserted }) {
      throw Finding(.syntax, "two outputs are named \(second.name.cited)", at: second.name.position)
    }
    if policy.aggregates, outputs.count > 1 {
      let message = "under '\(policy.rawValue)', a table has just one output"
      throw Finding(.syntax, message, at: outputs[1].name.position)
    }
  }
}

extension RuleSet {
  fileprivate mutating func narrowInputs(to others: [TypedName]) {
    for (index, own) in inputs.enumerated() where [.double, .string].contains(own.type.base) {
      guard let other = others.first(where: { $0.name.text == own.name.text })?.type,
        ValueKind.shared(by: [own.type.kind, other.kind]) != nil
      else { continue }
      inputs[index].type.base = other.base
    }
  }
}
