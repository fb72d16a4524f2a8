/// An expression that a rule set worked out, with the grades that it saw.
package struct RuleWork {
  package let expression: Expr
  package let grades: [String: Double]
}

/// Works out the expressions of one evaluation of a rule set.
struct RuleEvaluation {
  var evaluator: Evaluator
  /// The expressions so far, one that failed included, if they are wanted.
  var work: [RuleWork]?

  init(inputs: [String: Value]) {
    evaluator = Evaluator(arguments: inputs)
  }

  mutating func matches(_ rule: DecisionRule) throws(Finding) -> Bool {
    guard let test = rule.test else { return true }
    work?.append(RuleWork(expression: test, grades: evaluator.grades))
    return try evaluator.holds(test)
  }

  mutating func signal(_ outcome: SignalTemplate) throws(Finding) -> Signal {
    work?.append(
      contentsOf: outcome.arguments.map { RuleWork(expression: $0.value, grades: evaluator.grades) }
    )
    return try evaluator.signal(outcome)
  }
}
