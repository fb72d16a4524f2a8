/// An expression that a rule set worked out, with what it saw beside the inputs.
package struct RuleWork {
  package let expression: Expr
  package let grades: [String: Double]
  /// The value of each feed.
  package let fed: [String: Value]
}

/// One evaluation of a rule set, and of those that feed it.
struct RuleEvaluation {
  /// The expressions so far, one that failed included, if they are wanted.
  private(set) var work: [RuleWork]?
  var evaluator: Evaluator

  private let inputs: [String: Value]
  /// The feeds of the rule set whose turn it is.
  private var fed: [String: Value] = [:]
  private var firedInFeeders: [RuleFiring] = []

  init(inputs: [String: Value], keepsWork: Bool = false) {
    self.inputs = inputs
    evaluator = Evaluator(arguments: inputs)
    work = keepsWork ? [] : nil
  }

  mutating func result(of ruleSet: RuleSet) throws(Finding) -> RuleResult {
    if !ruleSet.feeds.isEmpty {
      take(try feeds(of: ruleSet))
    }

    var result: RuleResult = try fire(ruleSet)
    result.shape = ruleSet.policy.shape
    result.firedInFeeders = firedInFeeders
    return result
  }

  /// Runs each feeder once, however many others it feeds.
  mutating func feeds(of ruleSet: RuleSet) throws(Finding) -> [String: Value] {
    var outcomes: [String: Signal] = [:]
    func values(of feeds: [Feed]) -> [String: Value] {
      feeds.reduce(into: [:]) { values, feed in
        values[feed.name.text] = outcomes[feed.source.text]?.arguments[feed.output.text] ?? .null
      }
    }

    for feeder in ruleSet.feeders {
      take(values(of: feeder.feeds))
      let result: RuleResult = try fire(feeder)
      outcomes[feeder.name.text] = result.outcomes.first
      firedInFeeders += result.firings(in: feeder)
    }
    return values(of: ruleSet.feeds)
  }

  mutating func matches(_ rule: DecisionRule) throws(Finding) -> Bool {
    guard let test = rule.test else { return true }
    note(test)
    return try evaluator.holds(test)
  }

  private mutating func take(_ feeds: [String: Value]) {
    fed = feeds
    evaluator.arguments = inputs.merging(feeds) { $1 }
  }

  private mutating func note(_ expression: Expr) {
    work?.append(RuleWork(expression: expression, grades: evaluator.grades, fed: fed))
  }

  // MARK: - Policies

  private mutating func fire(_ ruleSet: RuleSet) throws(Finding) -> RuleResult {
    guard ruleSet.policy != .chain else { return try fireChain(ruleSet) }

    // The work has to show why the others do not match, too.
    let tried: [Int] =
      work == nil ? ruleSet.candidates(for: evaluator.arguments) : ruleSet.trialOrder

    var result: RuleResult = try fireMatchingRules(among: tried, of: ruleSet, isElse: false)
    let hasMatch: Bool = !result.fired.isEmpty
    if !hasMatch {
      result = try fireMatchingRules(among: tried, of: ruleSet, isElse: true)
    }

    // An `else` rule gives the default of the whole, which is not a term of it.
    let isDefault: Bool = !hasMatch && !result.fired.isEmpty
    if ruleSet.policy.aggregates, !isDefault {
      result.outcomes = try ruleSet.aggregate(result.outcomes)
    } else if ruleSet.policy.shape == .set {
      result.outcomes = result.outcomes.distinct
    }
    return result
  }

  /// Tries either the ordinary rules or the `else` rules.
  private mutating func fireMatchingRules(
    among tried: [Int], of ruleSet: RuleSet, isElse: Bool
  ) throws(Finding) -> RuleResult {
    let policy: RuleSet.Policy = ruleSet.policy
    var result = RuleResult()

    for index in tried where ruleSet.rules[index].isElse == isElse {
      guard try matches(ruleSet.rules[index]) else { continue }
      let given: [Signal] = try outcomes(of: ruleSet.rules[index])

      if policy.limitsOverlaps, let earlier = result.fired.first {
        let agrees: Bool = policy == .any && given.elementsEqual(result.outcomes) { $0.equals($1) }
        guard agrees else { throw ruleSet.overlap(of: earlier, and: index, for: inputs) }
      } else {
        result.outcomes += given
      }

      result.fired.append(index)
      if isElse ? policy.isSingleHit : policy.stopsAtFirstMatch { break }
    }
    return result
  }

  private mutating func outcomes(of rule: DecisionRule) throws(Finding) -> [Signal] {
    try rule.outcomes.map { outcome throws(Finding) in
      for argument in outcome.arguments {
        note(argument.value)
      }
      return try evaluator.signal(outcome)
    }
  }
}

extension RuleSet {
  /// The error that two rules match some inputs, where the policy does not allow it.
  package func overlap(of earlier: Int, and later: Int, for inputs: [String: Value]) -> Finding {
    let pair = "\(rules[earlier].name.cited) and \(rules[later].name.cited)"
    let breach: String =
      policy == .any
      ? "with different outcomes, but under 'any' they must agree"
      : "but under 'unique' only one may"
    let message = "\(pair) of \(name.cited) both match \(Spelling.arguments(inputs)), \(breach)"
    return Finding(.overlap, message, at: rules[later].name.position, inputs: inputs)
  }
}
