import FSMModel

/// Reads what follows `rules`.
struct RuleSetParser {
  private typealias Change = (fact: Name, amount: Double)

  /// How much a fact is asserted or retracted where no grade is written.
  private static let fullGrade: Double = 1

  let tokens: TokenStream

  func parse() throws -> RuleSet {
    let name: Name = try tokens.name("the rule set's name")
    let policy = try tokens.keyword(of: RuleSet.Policy.self)

    var ruleSet = RuleSet(name: name, policy: policy)
    try tokens.block {
      if tokens.take("input") {
        ruleSet.inputs += try tokens.list(input)
      } else if tokens.take("rule") {
        ruleSet.rules.append(try rule(under: policy))
      } else {
        throw tokens.expected("'input' or 'rule'", keywords: ["input", "rule"])
      }
    }
    return ruleSet
  }

  private func input() throws -> TypedName {
    try TypeParser(tokens: tokens).typedName("an input's name")
  }

  private func rule(under policy: RuleSet.Policy) throws -> DecisionRule {
    var rule = DecisionRule(name: try tokens.dottedName("the rule's name"))

    if tokens.isAt("salience") {
      try takeKeywordOfChain(under: policy)
      rule.salience = try salience()
    }

    if tokens.take("else") {
      rule.isElse = true
    } else if tokens.take("if") {
      rule.test = try ExpressionParser(tokens: tokens).expression()
    }

    if isAtChangeKeyword {
      rule.changes = try changes(under: policy)
    } else if policy == .chain {
      rule.changes = try outcomes(of: rule).map(assertion)
    } else {
      rule.outcomes = try outcomes(of: rule)
    }
    return rule
  }

  /// What follows `then`, or else the rule's own name.
  private func outcomes(of rule: DecisionRule) throws -> [SignalTemplate] {
    guard tokens.take("then") else { return [SignalTemplate(rule.name)] }
    return try ActionParser(tokens: tokens).signals("an outcome")
  }

  // MARK: - Chains

  private var isAtChangeKeyword: Bool { tokens.isAt("assert") || tokens.isAt("retract") }

  /// After a comma, `assert` or `retract` is a fact's name unless another name follows it.
  private var isAtNextClause: Bool { tokens.peek(1).isName && isAtChangeKeyword }

  private func takeKeywordOfChain(under policy: RuleSet.Policy) throws {
    guard policy == .chain else {
      let message = "only a 'chain' rule set has '\(tokens.current.text)'"
      throw Finding(.syntax, message, at: tokens.position)
    }
    tokens.advance()
  }

  private func salience() throws -> Int {
    let start: SourcePosition = tokens.position
    guard case .int(let salience) = try ExpressionParser(tokens: tokens).constant() else {
      throw Finding(.type, "a salience is a whole number", at: start)
    }
    return salience
  }

  /// Any number of `assert` and `retract` clauses, each with a list of facts.
  private func changes(under policy: RuleSet.Policy) throws -> [Change] {
    var changes: [Change] = []
    while isAtChangeKeyword {
      let isRetraction: Bool = tokens.isAt("retract")
      try takeKeywordOfChain(under: policy)

      repeat {
        let fact: Name = try tokens.dottedName("a fact")
        let grade: Double = try tokens.grade() ?? Self.fullGrade
        changes.append((fact, isRetraction ? -grade : grade))
      } while tokens.takeJoining(",") && !isAtNextClause
    }
    return changes
  }

  /// In a chain, an outcome is a fact that is asserted in full.
  private func assertion(of outcome: SignalTemplate) throws -> Change {
    guard outcome.arguments.isEmpty else {
      throw Finding(.syntax, "a fact takes no arguments", at: outcome.name.position)
    }
    return (outcome.name, Self.fullGrade)
  }
}
