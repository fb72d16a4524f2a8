import FSMModel

/// Finds a rule set's gaps and useless rules, and the inputs at which to test it.
package struct RuleAnalysis {
  private typealias Goal = ConditionSearch.Goal

  /// The most combinations of inputs that are evaluated one by one.
  private static let mostEvaluations: Int = 20_000
  private static let mostGapsReported: Int = 10

  package let rules: RuleSet
  /// The inputs whose samples may miss some behaviour. With none, what is found is a proof.
  package let sampled: [String]
  package private(set) var findings: [Finding] = []
  private let combinations: Combinations
  /// Inputs that the search found to fire a rule, or to fall in a gap.
  private var solutions: [[String: FSMValue]] = []
  /// For each rule that can fire, inputs that fire it.
  private var witnesses: [Int: [String: FSMValue]] = [:]

  package init(_ rules: RuleSet) {
    let sampler = Sampler(tests: rules.ruleTests, declared: rules.inputs)
    let names: [String] = rules.inputs.map(\.name.text)
    let choices: [Sampler.Choice] = rules.inputs.map { sampler.choose($0) }

    self.rules = rules
    combinations = Combinations(names: names, values: choices.map(\.values))
    sampled = names.indices.filter { !choices[$0].isExhaustive }.map { names[$0] }

    if rules.policy == .chain {
      // A chain's conditions depend on what has fired before, so it can only be run.
      evaluateCombinations()
      reportUnfiredRulesOfChain()
    } else {
      searchConditions()
      if mayFailToEvaluate {
        evaluateCombinations()
      }
    }
  }

  /// How many combinations of boundary values there are.
  package var combinationCount: Int { combinations.count }

  /// The inputs to test an implementation with: every combination if they fit, and otherwise those
  /// nearest to each rule.
  package func tests(limit: Int, seed: Int) -> [[String: FSMValue]] {
    combinations.upTo(limit, around: solutions, seed: seed)
  }

  /// Inputs that fire a rule.
  package func witness(for rule: Int) -> [String: FSMValue]? {
    witnesses[rule]
  }

  /// The same inputs with as many as possible put back to their first value, while `fails` still
  /// holds.
  package func simplify(
    _ inputs: [String: FSMValue], while fails: ([String: FSMValue]) async -> Bool
  ) async -> [String: FSMValue] {
    var simplest: [String: FSMValue] = inputs
    for (name, value) in combinations.simplest.inKeyOrder where simplest[name] != value {
      let candidate: [String: FSMValue] = simplest.setting(name, to: value)
      if await fails(candidate) {
        simplest = candidate
      }
    }
    return simplest
  }

  // MARK: - Searching

  private mutating func searchConditions() {
    var search = ConditionSearch(combinations)
    for rule in rules.rules.indices {
      findWitness(for: rule, using: &search)
    }

    let hasElse: Bool = rules.rules.contains(where: \.isElse)
    if rules.policy == .first, !hasElse {
      findGaps(using: &search)
    }

    if search.everGaveUp {
      let message = """
        the search of \(rules.name.cited) for gaps and shadowed rules stopped: \
        its inputs combine in too many ways
        """
      report(.limit, message, at: rules.name.position)
    }
  }

  /// Finds inputs that fire a rule, or else reports that it is shadowed.
  private mutating func findWitness(for rule: Int, using search: inout ConditionSearch) {
    let matches: Goal = .satisfy(test(of: rule))
    let rivalsDoNot: [Goal] = rivals(of: rule).map { .refute(test(of: $0)) }
    if let witness = search.solution(to: [matches] + rivalsDoNot) {
      solutions.append(witness)
      witnesses[rule] = witness
      return
    }
    guard !search.gaveUp else { return }

    let matching: [String: FSMValue]? = search.solution(to: [matches])
    var cause = "its condition is never true"
    if let matching, let winner = try? rules.evaluate(matching).fired.first {
      cause =
        "wherever it matches, another rule such as \(rules.rules[winner].name.cited) comes first"
    }
    reportNeverFires(rule, hedge: samplingHedge, cause: cause, inputs: matching)
  }

  private mutating func findGaps(using search: inout ConditionSearch) {
    let noneMatches: [Goal] = rules.rules.indices.map { .refute(test(of: $0)) }
    for gap in search.solutions(to: noneMatches, atMost: Self.mostGapsReported) {
      solutions.append(gap)
      let message = """
        no rule of \(rules.name.cited) matches \(Spelling.arguments(gap)); \
        add one, or end with 'rule NAME else'
        """
      report(.ruleGap, message, at: rules.name.position, inputs: gap)
    }
  }

  /// A rule's condition. One that has none always matches.
  private func test(of rule: Int) -> Expr {
    rules.rules[rule].test ?? Expr(.literal(.bool(true)), at: rules.name.position)
  }

  /// The rules that keep this one from firing if they match.
  private func rivals(of rule: Int) -> [Int] {
    let earlier: Range<Int> = rules.policy == .first ? 0..<rule : 0..<0
    guard rules.rules[rule].isElse else {
      return earlier.filter { !rules.rules[$0].isElse }
    }

    let ordinary: [Int] = rules.rules.indices.filter { !rules.rules[$0].isElse }
    return ordinary + earlier.filter { rules.rules[$0].isElse }
  }

  // MARK: - Evaluating

  private var mayFailToEvaluate: Bool {
    if !sampled.isEmpty || rules.inputs.contains(where: \.type.isOptional) { return true }

    let arguments: [Expr] = rules.rules.flatMap(\.outcomes).flatMap(\.arguments).map(\.value)
    return (rules.ruleTests + arguments).flatMap(\.parts).contains(where: \.isArithmetic)
  }

  /// Runs the rules on many inputs, to find faults and any witnesses that are still missing.
  private mutating func evaluateCombinations() {
    var faultPositions: Set<SourcePosition?> = []
    for inputs in tests(limit: Self.mostEvaluations, seed: 0) {
      do {
        for rule in try rules.evaluate(inputs).fired where witnesses[rule] == nil {
          witnesses[rule] = inputs
        }
      } catch {
        guard faultPositions.insert(error.position).inserted else { continue }
        let message = "\(error.message), for \(Spelling.arguments(inputs))"
        report(error.code, message, at: error.position, inputs: inputs)
      }
    }
  }

  private mutating func reportUnfiredRulesOfChain() {
    let triedAll: Bool = combinations.count <= Self.mostEvaluations
    let hedge: String =
      triedAll ? samplingHedge : " at the combinations tried (a sample, so this is not a proof)"

    for rule in rules.rules.indices where witnesses[rule] == nil {
      reportNeverFires(rule, hedge: hedge, cause: "its condition is never true when its turn comes")
    }
  }

  // MARK: - Reporting

  /// What to add to a claim about all inputs, where only some were tried.
  private var samplingHedge: String {
    guard !sampled.isEmpty else { return "" }

    let names: String = sampled.joined(separator: ", ")
    let verb: String = sampled.count == 1 ? "is" : "are"
    return " at the values tried (\(names) \(verb) sampled, so this is not a proof)"
  }

  private mutating func reportNeverFires(
    _ rule: Int, hedge: String, cause: String, inputs: [String: FSMValue]? = nil
  ) {
    let name: Name = rules.rules[rule].name
    let message = "\(name.cited) never fires\(hedge): \(cause)"
    report(.ruleShadowed, message, at: name.position, inputs: inputs)
  }

  private mutating func report(
    _ code: Finding.Code, _ message: String, at position: SourcePosition?,
    inputs: [String: FSMValue]? = nil
  ) {
    findings.append(Finding(code, message, at: position, subject: rules.name.text, inputs: inputs))
  }
}
