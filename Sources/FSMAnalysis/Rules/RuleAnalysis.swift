import FSMModel

/// Finds a rule set's gaps and useless rules, and the inputs at which to test it.
package struct RuleAnalysis {
  private static let mostCombinations: Int = 20_000

  package let rules: RuleSet
  /// The inputs whose samples may miss some behaviour. With none, what is found is a proof.
  package let sampled: [String]
  package private(set) var findings: [Finding] = []
  private let combinations: Combinations
  /// Inputs that fire each rule, or fall in a gap.
  private var witnesses: [[String: FSMValue]] = []
  private var firing: [Int: [String: FSMValue]] = [:]

  package init(_ rules: RuleSet) {
    let sampler = Sampler(tests: rules.rules.compactMap(\.test), declared: rules.inputs)
    let choices: [Sampler.Choice] = rules.inputs.map { sampler.choose($0) }
    self.rules = rules
    combinations = Combinations(names: rules.inputs.map(\.name.text), values: choices.map(\.values))
    sampled = zip(combinations.names, choices).filter { !$1.isExhaustive }.map(\.0)
    if rules.policy != .chain { searchConditions() }
    evaluateCombinations()
    for index in findings.indices { findings[index].subject = rules.name.text }
  }

  /// How many combinations of boundary values there are.
  package var combinationCount: Int { combinations.count }

  /// The inputs to test an implementation with: every combination if they fit, and otherwise those nearest to each rule.
  package func tests(limit: Int, seed: Int) -> [[String: FSMValue]] {
    combinations.upTo(limit, around: witnesses, seed: seed)
  }

  /// Inputs that fire a rule.
  package func witness(for rule: Int) -> [String: FSMValue]? { firing[rule] }

  /// The same inputs with as many as possible put back to their first value, while `fails` still holds.
  package func simplify(
    _ inputs: [String: FSMValue], while fails: ([String: FSMValue]) async -> Bool
  ) async -> [String:
    FSMValue]
  {
    var result: [String: FSMValue] = inputs
    for (name, plain) in combinations.completing([:]).inKeyOrder where result[name] != plain {
      let candidate: [String: FSMValue] = result.merging([name: plain]) { $1 }
      if await fails(candidate) { result = candidate }
    }
    return result
  }

  private var basis: String {
    sampled.isEmpty
      ? ""
      : " at the values tried (\(sampled.joined(separator: ", ")) \(sampled.count == 1 ? "is" : "are") sampled, so this is not a proof)"
  }

  private mutating func searchConditions() {
    let ordinary: [Int] = rules.rules.indices.filter { !rules.rules[$0].isElse }
    let always = Expr(.literal(.bool(true)), at: rules.name.position)
    let tests: [Expr] = rules.rules.map { $0.test ?? always }
    var search = ConditionSearch(combinations)
    for (index, rule) in rules.rules.enumerated() {
      let earlierElse: [Int] =
        rules.policy == .first ? (0..<index).filter { rules.rules[$0].isElse } : []
      let rivals: [Int] =
        rule.isElse
        ? ordinary + earlierElse : rules.policy == .first ? ordinary.filter { $0 < index } : []
      if let witness = search.solutions(
        [(tests[index], true)] + rivals.map { (tests[$0], false) }, atMost: 1
      ).first {
        witnesses.append(witness)
        firing[index] = witness
      } else if !search.gaveUp {
        let matching: [String: FSMValue]? = search.solutions([(tests[index], true)], atMost: 1)
          .first
        let winner: DecisionRule? = matching.flatMap { try? rules.evaluate($0) }?.fired.first.map {
          rules.rules[$0]
        }
        let cause: String =
          winner.map { "wherever it matches, another rule such as \($0.name.cited) comes first" }
          ?? "its condition is never true"
        findings.append(
          Finding(
            .ruleShadowed, "\(rule.name.cited) never fires\(basis): \(cause)",
            at: rule.name.position, inputs: matching)
        )
      }
    }
    if rules.policy == .first, ordinary.count == rules.rules.count {
      for gap in search.solutions(tests.map { ($0, false) }, atMost: 10) {
        witnesses.append(gap)
        let message: String =
          "no rule of \(rules.name.cited) matches \(Spelling.arguments(gap)); add one, or end with 'rule NAME else'"
        findings.append(Finding(.ruleGap, message, at: rules.name.position, inputs: gap))
      }
    }
    guard search.everGaveUp else { return }
    findings.append(
      Finding(
        .limit,
        "the search of \(rules.name.cited) for gaps and shadowed rules stopped: its inputs combine in too many ways",
        at: rules.name.position))
  }

  private mutating func evaluateCombinations() {

    var faults: Set<SourcePosition?> = []
    let mayFail: Bool =
      rules.policy == .chain || !sampled.isEmpty || rules.inputs.contains(where: \.type.isOptional)
      || rules.rules.flatMap {
        [$0.test].compactMap { $0 } + $0.outcomes.flatMap { $0.arguments.map(\.value) }
      }
      .flatMap(\.parts).contains(where: \.isArithmetic)
    guard mayFail else { return }
    for inputs in tests(limit: Self.mostCombinations, seed: 0) {
      do {
        for rule in try rules.evaluate(inputs).fired where firing[rule] == nil {
          firing[rule] = inputs
        }
      } catch {
        guard faults.insert(error.position).inserted else { continue }
        findings.append(
          Finding(
            error.code, "\(error.message), for \(Spelling.arguments(inputs))", at: error.position,
            inputs: inputs)
        )
      }
    }
    guard rules.policy == .chain else { return }
    let basis: String =
      combinations.count > Self.mostCombinations
      ? " at the combinations tried (a sample, so this is not a proof)" : self.basis
    for (index, rule) in rules.rules.enumerated() where firing[index] == nil {
      findings.append(
        Finding(
          .ruleShadowed,
          "\(rule.name.cited) never fires\(basis): its condition is never true when its turn comes",
          at: rule.name.position))
    }
  }
}

extension Expr {
  fileprivate var isArithmetic: Bool {
    switch form {
    case .negate: true
    case .binary(let symbol): symbol.precedence > Operator.orElse.precedence
    default: false
    }
  }
}
