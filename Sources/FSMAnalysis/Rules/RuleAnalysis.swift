import FSMModel

/// Finds a rule set's gaps, overlaps, faults, useless rules and broken requirements.
///
/// It evaluates the rules on their boundary values. Unless those stand for all inputs, it then
/// solves for whatever they did not turn up.
package struct RuleAnalysis {
  /// Boundary values are all evaluated if there are no more combinations, and tests of a rule.
  private static let mostCombinations: Int = 20_000
  private static let mostTests: Int = 30_000_000
  /// Where every rule may fire at once, one that does costs as much as this many tests.
  private static let testsInAHit: Int = 10
  /// Otherwise this many are, since a witness that is met costs less than one that is solved for.
  private static let fewCombinations: Int = 500
  private static let effortForProof: Int = 20_000_000
  private static let mostRegionsOfAChain: Int = 20_000

  package let rules: RuleSet
  let combinations: Combinations
  /// The inputs whose boundary values may miss some behaviour.
  let openInputs: [String]
  private(set) var survey: RuleSurvey
  let search: RuleSearch
  /// The rules that did not fire, and may yet be able to.
  private(set) var undecidedRules: Set<Int> = []
  private(set) var areGapsUndecided: Bool = false
  private var areFaultsUndecided: Bool = false
  /// Whether an overlap or a requirement could be neither shown nor ruled out.
  private var areClaimsUndecided: Bool = false
  /// The expressions of which it could not be decided whether they can fail.
  private(set) var undecidedRisks: [Expr] = []
  package private(set) var findings: [Finding] = []

  package init(_ rules: RuleSet) {
    let arguments: [Expr] = rules.outcomeArguments.filter { !$0.isAtHand }
    let sampler = Sampler(
      tests: rules.conditions + arguments.filter(\.isTest),
      computed: arguments.filter { !$0.isTest }
    )
    let names: [String] = rules.inputs.map(\.name.text)
    let choices: [Sampler.Choice] = rules.inputs.map(sampler.choose)

    self.rules = rules
    combinations = Combinations(names: names, values: choices.map(\.values))
    openInputs = zip(names, choices).filter { !$1.isExhaustive }.map(\.0)
    search = RuleSearch(
      rules: rules, solver: Solver(for: rules.inputs, effort: Effort(Self.effortForProof)))
    survey = RuleSurvey(of: search)

    let cost: Int = rules.rules.count * (rules.policy.isSingleHit ? 1 : Self.testsInAHit)
    let affordable: Int = min(Self.mostCombinations, Self.mostTests / max(1, cost))
    let isExhaustive: Bool = openInputs.isEmpty && combinations.count <= affordable
    let tried: [[String: Value]] = combinations.upTo(
      isExhaustive ? affordable : Self.fewCombinations)
    for inputs in tried {
      survey.evaluate(inputs)
    }
    if !isExhaustive { solve() }
    let overlaps = OverlapCheck(search)
    let requirements: [RuleRequirementCheck] = rules.requirements.map { requirement in
      RuleRequirementCheck(requirement, of: rules, trying: tried, areAll: isExhaustive)
    }
    areClaimsUndecided = overlaps.isUndecided || requirements.contains(where: \.isUndecided)

    findings = overlaps.findings(sampling: sampled) + wordFindings()
    findings += requirements.compactMap { $0.finding(sampling: sampled) }
    for index in findings.indices {
      findings[index].subject = rules.name.text
    }
  }

  /// The inputs of which some values may have been missed. With none, what is found is a proof.
  package var sampled: [String] {
    let isUndecided: Bool =
      !undecidedRules.isEmpty || areGapsUndecided || areFaultsUndecided || areClaimsUndecided
    guard isUndecided else { return [] }
    return openInputs.isEmpty ? combinations.names : openInputs
  }

  /// Inputs that fire a rule.
  package func witness(for rule: Int) -> [String: Value]? {
    survey.witnesses[rule]
  }

  /// The same, with numbers that a person would write.
  package func roundWitness(for rule: Int) -> [String: Value]? {
    witness(for: rule).map { inputs in
      rules.rounding(inputs) { (try? rules.evaluate($0))?.fired.contains(rule) == true }
    }
  }

  // MARK: - Solving

  var unfiredRules: [Int] { rules.rules.indices.filter { survey.witnesses[$0] == nil } }

  private mutating func solve() {
    // A chain's conditions depend on what has fired before, so it can only be run as a whole.
    guard rules.policy != .chain else { return solveChain() }

    for rule in unfiredRules where survey.witnesses[rule] == nil {
      if !solve(rule, for: .fires) { undecidedRules.insert(rule) }
    }
    if rules.mustHaveNoGaps { solveForGaps() }
    for rule in rules.rules.indices where rules.mayFail(at: rule) {
      if !solve(rule, for: .fails) { areFaultsUndecided = true }
    }
  }

  /// Returns whether the question was settled.
  private mutating func solve(_ rule: Int, for goal: RuleSearch.Goal) -> Bool {
    switch search.inputs(where: rule, goal) {
    case .found(let region):
      survey.evaluate(at: region.point)
      return true
    case .impossible:
      return true
    case .undecided(let risks):
      if goal == .fails { undecidedRisks += risks }
      return false
    }
  }

  private mutating func solveForGaps() {
    var pieces: RulePartition = search.piecesWithGaps()
    var isExact = true

    while survey.gaps.count < Limits.gaps, let piece = pieces.next() {
      var regions: RegionSearch<Bool> = search.searchForGaps(in: piece)
      while survey.gaps.count < Limits.gaps, let region = regions.next() {
        guard region.outcome else { continue }
        survey.evaluate(at: region.point)
        // Where no rule is left, it is all one gap.
        if piece.rules.isEmpty { break }
      }
      if !regions.isExact { isExact = false }
    }
    areGapsUndecided = !(isExact && pieces.isComplete) && survey.gaps.isEmpty
  }

  private mutating func solveChain() {
    let mayFail: Bool = rules.rules.indices.contains(where: rules.mayFail(at:))
    guard mayFail || !unfiredRules.isEmpty else { return }

    var regions: RegionSearch<Void> = search.searchOfAll()
    for region in regions.rest(atMost: Self.mostRegionsOfAChain) {
      survey.evaluate(at: region.point)
    }
    guard !regions.isExact else { return }
    undecidedRules = Set(unfiredRules)
    areFaultsUndecided = mayFail
    undecidedRisks = regions.undecidedRisks
  }
}

extension RuleSet {
  var outcomeArguments: [Expr] { rules.flatMap(\.outcomes).flatMap(\.arguments).map(\.value) }

  /// Whether a rule has arithmetic, or an input that may be `nil`.
  fileprivate func mayFail(at rule: Int) -> Bool {
    let optional: Set<String?> = Set(
      inputs.filter(\.type.isOptional).map(\.name.text) + feeds.map(\.name.text))
    let expressions: [Expr] =
      [test(of: rule)] + rules[rule].outcomes.flatMap(\.arguments).map(\.value)
    return expressions.flatMap(\.parts).contains {
      $0.isArithmetic || optional.contains($0.argumentName)
    }
  }
}
