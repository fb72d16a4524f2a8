/// Checks the names and types in rule sets, and joins each to those that feed it.
struct RuleSetLinker {
  /// The rule sets that have been linked, by name.
  private(set) var linked: [String: RuleSet] = [:]

  private let written: [String: RuleSet]
  private let diagnostics: Diagnostics
  /// The rule sets that wait for a feeder to be linked, outermost first.
  private var waiting: [String] = []

  /// Of two with one name, the first is kept.
  init(_ ruleSets: [RuleSet], diagnostics: Diagnostics) {
    written = Dictionary(ruleSets.map { ($0.name.text, $0) }) { first, _ in first }
    self.diagnostics = diagnostics

    for ruleSet in ruleSets where linked[ruleSet.name.text] == nil {
      link(ruleSet)
    }
  }

  /// One that cannot be imported or fed has its error, and is kept as it was written.
  private mutating func link(_ written: RuleSet) {
    var ruleSet: RuleSet = written
    defer { linked[written.name.text] = ruleSet }
    if case .file = written.origin { return }

    requireDistinctNames(in: written)
    do {
      let fed: [TypedName] = try joinFeeders(of: &ruleSet)

      // Its expressions may speak of its feeders' inputs too.
      var checker = TypeChecker(inside: written)
      checker.arguments += fed + ruleSet.inputs.dropFirst(written.inputs.count)
      check(&ruleSet, with: checker)
    } catch {
      diagnostics.add(Finding(error))
    }
  }

  /// Returns its feeds, with their types.
  private mutating func joinFeeders(of ruleSet: inout RuleSet) throws -> [TypedName] {
    waiting.append(ruleSet.name.text)
    defer { waiting.removeLast() }

    return try ruleSet.feeds.map { feed in
      let source: RuleSet = try linkedSource(of: feed)
      try ruleSet.beFed(by: source, at: feed.source.position)
      return TypedName(feed.name, try source.type(feeding: feed))
    }
  }

  private func requireDistinctNames(in ruleSet: RuleSet) {
    diagnostics.requireDistinct(ruleSet.inputs.map(\.name) + ruleSet.feeds.map(\.name), "input")
    diagnostics.requireDistinct(ruleSet.outputs.map(\.name), "output")
    diagnostics.requireDistinct(ruleSet.rules.map(\.name), "rule")
    if ruleSet.rules.isEmpty {
      diagnostics.add(.syntax, "\(ruleSet.name.cited) has no rules", at: ruleSet.name.position)
    }
  }

  private func check(_ ruleSet: inout RuleSet, with checker: TypeChecker) {
    for (index, rule) in ruleSet.rules.enumerated() {
      diagnostics.attempt { ruleSet.rules[index].test = try rule.test.map(checker.condition) }
      diagnostics.attempt {
        ruleSet.rules[index].outcomes = try rule.outcomes.map(checker.template)
      }
      diagnostics.attempt { try ruleSet.requireDeclaredOutputs(in: rule.outcomes) }
    }
    diagnostics.attempt { try ruleSet.requireOutcomesThatSuitItsPolicy() }
    ruleSet.trialOrder = ruleSet.rulesInTheOrderOfTrial

    for (index, requirement) in ruleSet.requirements.enumerated() {
      diagnostics.attempt {
        try requirement.outcome.map(ruleSet.requireComparable)
        requirement.outcome.flatMap(ruleSet.misspelling).map(diagnostics.add)

        ruleSet.requirements[index].condition = try requirement.condition.map(checker.condition)
      }
    }

    if ruleSet.rules.count >= RuleIndex.fewestRules, ruleSet.policy != .chain {
      ruleSet.index = RuleIndex(of: ruleSet)
    }
  }

  private mutating func linkedSource(of feed: Feed) throws -> RuleSet {
    let name: Name = feed.source
    guard let source = written[name.text] else {
      throw Finding.unknown("rule set", name, among: written.keys)
    }
    guard !waiting.contains(name.text) else {
      let origin = "\(feed.name.cited) comes from \(name.cited)"
      throw Finding(.type, "\(origin), which leads back here in a cycle", at: name.position)
    }
    guard waiting.count < Limits.nesting else { throw Finding.tooDeep(at: name.position) }

    if linked[name.text] == nil { link(source) }
    return linked[name.text] ?? source
  }
}

// MARK: - Feeds

extension RuleSet {
  /// The type of what this gives to a feed.
  fileprivate func type(feeding feed: Feed) throws -> ValueType {
    guard policy.isSingleHit || policy.aggregates, rules.allSatisfy({ $0.outcomes.count <= 1 })
    else {
      let cause = "\(name.cited) can have several outcomes at once"
      throw Finding(.unsupported, "\(cause), so it cannot feed an input", at: feed.source.position)
    }

    let given: [Expr] = arguments(labelled: feed.output.text)
    guard !given.isEmpty || rules.isEmpty else {
      throw Finding.unknown("output of \(name.cited) named", feed.output, among: outputLabels)
    }
    let values: [Value] = try given.map { try $0.writtenOut(as: "\(name.cited) feeds an input") }

    let kind: ValueKind? =
      policy == .count ? .int : ValueKind.shared(by: values.map(ValueKind.init))
    let base: ValueType.Base =
      switch kind {
      case .bool: .bool
      case .int, .double: .double
      case .string: .string
      default: .any
      }
    return ValueType(base, isOptional: true)
  }

  /// Takes on the feeders and the inputs of a rule set that feeds this one. An input that both have
  /// keeps its type here.
  fileprivate mutating func beFed(by source: RuleSet, at position: SourcePosition) throws {
    let known: Set<String> = Set(feeders.map(\.name.text))
    feeders += (source.feeders + [source]).filter { !known.contains($0.name.text) }

    for input in source.inputs {
      guard let own = inputs.first(where: { $0.name.text == input.name.text })?.type else {
        inputs.append(input)
        continue
      }

      guard own.kind.shared(with: input.type.kind) != nil else {
        let clash = "\(input.name.cited) is \(own) here, but \(input.type) in \(source.name.cited)"
        throw Finding(.type, clash, at: position)
      }
    }
  }
}
