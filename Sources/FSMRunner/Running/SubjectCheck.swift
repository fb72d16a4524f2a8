import FSMAnalysis
import FSMModel

/// Takes one subject through whichever checks its model and the run's source allow.
struct SubjectCheck {
  private static let mostSuggestions: Int = 500

  var subject: SpecSubject
  let selection: CheckRun.Selection
  let context: CheckRun
  var result: SubjectResult
  private var suggestion: (Int) -> [String]? = { _ in nil }

  init(_ selection: CheckRun.Selection, in context: CheckRun) {
    (subject, self.selection, self.context) = (selection.subject, selection, context)
    result = SubjectResult(
      name: subject.name, kind: subject.model?.kind ?? selection.offer?.kind ?? .machine,
      model: subject.model)
  }

  var options: CheckOptions { context.options }
  var scenarios: [Scenario] {
    subject.scenarios.filter { selection.scenarios?.contains($0.name.text) ?? true }
  }

  private var implementation: Implementation? {
    guard case .live(let connections) = context.source else { return nil }
    return selection.offer.map { Implementation(offer: $0, connections: connections) }
  }

  mutating func run() async {
    do {
      if let offer = selection.offer,
        offer.kind != result.kind || subject.declaration != nil && offer.kind == .rules
      {
        throw Finding(
          .adapter,
          "the adapter serves \(Spelling.cited(offer.name)) as a \(offer.kind.noun), which the spec says it is not",
          at: subject.name.position)
      }
      switch subject.model {
      case .machine(let machine): try await check(machine)
      case .rules(let rules): try await check(rules)
      case nil: return try await checkFromImplementation()
      }
      if selection.offer == nil { try requireExcuse() }
    } catch {
      var finding = Finding(error)
      finding.position = finding.position ?? subject.name.position
      result.evidence.findings.append(finding)
      if case .live(let connections) = context.source {
        for connection in connections { connection.abandon() }
      }
    }
  }

  /// The result with its coverage, which depends on the other subjects' tests too.
  func finished(among all: [SubjectResult]) -> SubjectResult {
    var final: SubjectResult = result
    final.hosts = selection.hosts.filter { host in
      all.contains { $0.name.text == host && $0.mode != .model }
    }
    // What a model alone went through must not count for an implementation.
    final.coverage = Coverage(
      of: result, among: all.filter { $0.mode != .model || result.mode == .model })
    let order: [String: Int] = Dictionary(subject.scenarios.enumerated().map { ($1.name.text, $0) })
    { $1 }
    final.evidence.scenarios.sort {
      (order[$0.name.text] ?? .max, $0.name.text) < (order[$1.name.text] ?? .max, $1.name.text)
    }
    if !result.evidence.unseen.isEmpty {
      final.notes.append(
        "not compared, as the adapter does not show: "
          + result.evidence.unseen.joined(separator: ", "))
    }
    guard selection.scenarios == nil, options.shard == nil else {
      final.notes.append(
        options.shard.map { "this is shard \($0.index) of \($0.count)" }
          ?? "only some scenarios were run, and no generated tests")
      return final
    }
    for item in final.coverage.items.indices.filter({ final.coverage.items[$0].count == 0 }).prefix(
      Self.mostSuggestions)
    {
      final.suggestions[item] = suggestion(item)
    }
    let totals: Coverage.Totals = final.coverage.itemTotals
    if let minimum = options.minimumCoverage,
      Double(totals.byScenarios) * 100 < minimum * Double(totals.total)
    {
      let noun: String = result.kind == .machine ? "transition" : "rule"
      let message: String =
        "scenarios cover \(totals.byScenarios) of the \(Spelling.count(totals.total, noun)) of \(subject.name.cited) "
        + "(\(totals.percent)%), below the minimum of \(Int(exactly: minimum).map(String.init) ?? String(minimum))%"
      let shown: [[String]] = final.suggestions.inKeyOrder.prefix(3).map {
        [""] + $0.value.map { "  " + $0 }
      }
      final.modelFindings.append(
        Finding(
          .coverage, message, at: subject.name.position,
          detail: shown.isEmpty ? [] : ["To cover more, add:"] + shown.joined()))
    }
    return final
  }

  private mutating func check(
    _ machine: Machine, discovered: DiscoveredMachine? = nil, inputs: [FSMSignal]? = nil
  )
    async throws(Finding)
  {
    let check = MachineCheck(
      machine, scenarios: subject.scenarios, offered: selection.offer?.events, inputs: inputs,
      options: options)
    suggestion = check.suggestion
    defer { result = check.result }
    if let discovered, !discovered.isComplete {
      // Beyond what was discovered, everything would look like a dead end. A path that breaks a requirement is real.
      let safety: Set<SourcePosition> = Set(machine.requirements.filter(\.isSafety).map(\.position))
      check.result.modelFindings.removeAll {
        $0.code != .requirement || !safety.contains($0.position ?? machine.name.position)
      }
      check.result.mode = .live
      check.result.evidence.scenarios = scenarios.map {
        ScenarioResult(
          name: $0.name, verdict: .inconclusive, failure: "not run, as discovery did not finish")
      }
      return
    }
    let sound: [Scenario] = try await check.rehearse(scenarios)
    if let implementation {
      try await check.test(implementation, scenarios: sound, generates: selection.scenarios == nil)
    } else if case .records(let records) = context.source, let offer = selection.offer {
      try await records.replay(offer.name, of: subject, in: context.specs, into: check)
    }
  }

  private mutating func check(_ rules: RuleSet?) async throws(Finding) {
    let check = RuleCheck(subject.name, rules: rules, options: options)
    suggestion = check.suggestion
    defer { result = check.result }
    let sound: [Scenario] = try await check.rehearse(scenarios)
    if let implementation {
      try await check.test(implementation, scenarios: sound, generates: selection.scenarios == nil)
    } else if case .records(let records) = context.source, let offer = selection.offer {
      try await records.replay(offer.name, of: subject, in: context.specs, into: check)
    }
  }

  private mutating func checkFromImplementation() async throws(Finding) {
    guard let offer = selection.offer else {
      let known: [String] =
        context.specs.specification.subjectNames.map(\.text) + context.offers.map(\.name)
      if case .records = context.source, subject.declaration != nil { return try requireExcuse() }
      guard subject.declaration != nil else {
        throw .unknown("machine or rule set", subject.name, among: known)
      }
      let message = "\(subject.name.cited) comes from the implementation, and was not checked"
      if options.isModelOnly {
        return result.modelFindings.append(Finding(.modelOnly, message, at: subject.name.position))
      }
      throw Finding(
        .adapter,
        message + ": no adapter serves it"
          + NearestName.hint(subject.name.text, context.offers.map(\.name)))
    }
    guard !subject.writtenScenarios.isEmpty || subject.declaration?.requirements.isEmpty == false
    else {
      throw Finding(
        .syntax,
        "\(subject.name.cited) comes from the implementation, so it needs a scenario or a requirement: comparing code with itself checks nothing"
      )
    }
    let diagnostics = Diagnostics()
    let linker = Linker(context.specs.specification, diagnostics: diagnostics)
    var discovered: DiscoveredMachine?
    if offer.kind == .machine {
      var spec: MachineSpec?
      if let implementation {
        discovered = try await DiscoveredMachine(subject, implementation, options: options)
      }
      if case .records(let records) = context.source {
        spec = try records.discoveredSpec(offer.name, of: subject)
      }
      guard let spec = discovered?.spec ?? spec else { return }
      subject.model = linker.link(spec).map(SubjectModel.machine)
    }
    if diagnostics.errorCount == 0 {
      subject.scenarios = linker.link(subject.writtenScenarios, to: subject.model)
    }
    guard diagnostics.errorCount == 0 else {
      result.modelFindings += diagnostics.findings
      return
    }
    guard case .machine(let machine) = subject.model else { return try await check(nil) }
    defer {
      result.evidence.findings =
        (discovered?.findings ?? []) + result.evidence.findings.map(DiscoveredMachine.explained)
      result.evidence.eventsSent += discovered?.eventsSent ?? 0
      result.discovered = discovered?.text
      result.notes.append("the graph was discovered from the implementation")
    }
    try await check(machine, discovered: discovered, inputs: discovered?.inputs)
  }

  /// A subject that was not checked against code is an error, unless the run has none or the user has said so.
  private func requireExcuse() throws(Finding) {
    guard selection.hosts.isEmpty, !options.withoutAdapter.contains(subject.name.text) else {
      return
    }
    let way = "; to check only its spec, list it under \"withoutAdapter\" in fsmcheck.json"
    switch context.source {
    case .none: return
    case .records:
      throw Finding(.staleRun, "there is no run record for \(subject.name.cited)\(way)")
    case .live:
      let served: String =
        context.offers.isEmpty
        ? "nothing"
        : context.offers.prefix(12).map { Spelling.cited($0.name) }.joined(separator: ", ")
      throw Finding(
        .adapter, "the adapter does not serve \(subject.name.cited) (it serves \(served))\(way)")
    }
  }
}

extension Requirement {
  /// Whether a counterexample to it stays one however the machine goes on.
  fileprivate var isSafety: Bool {
    switch form {
    case .onlyAfter, .never, .always: true
    case .canReach, .canAlwaysReach, .eventually: false
    }
  }
}
