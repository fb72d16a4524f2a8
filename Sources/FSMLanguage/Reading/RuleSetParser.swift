import FSMModel

/// Reads what follows `rules`.
struct RuleSetParser {
  private typealias Change = (fact: Name, amount: Double)

  /// How much a fact is asserted or retracted where no grade is written.
  private static let fullGrade: Double = 1

  private static let declarations: [String] = ["input", "output", "require"]

  let tokens: TokenStream

  private var types: TypeParser { TypeParser(tokens: tokens) }

  func parse() throws -> RuleSet {
    let name: Name = try tokens.name("the rule set's name")
    if tokens.take("from") { return try imported(as: name) }

    var ruleSet = RuleSet(name: name, policy: try policy())
    try tokens.block {
      if tokens.take("rule") {
        ruleSet.rules.append(try rule(under: ruleSet.policy))
      } else if try !takeDeclaration(into: &ruleSet) {
        throw tokens.expected(
          "'input', 'output', 'rule' or 'require'", keywords: Self.declarations + ["rule"])
      }
    }
    return ruleSet
  }

  /// What follows `from`. The policy is the table's, once that has been read.
  private func imported(as name: Name) throws -> RuleSet {
    guard tokens.current.kind == .quoted else { throw tokens.expected("a quoted file name") }

    var ruleSet = RuleSet(name: name, policy: .unique)
    ruleSet.origin = .file(try tokens.name("a file"))
    guard tokens.findBlock() else { return ruleSet }

    try tokens.block {
      guard try !takeDeclaration(into: &ruleSet) else { return }
      throw tokens.expected(
        "'input', 'output' or 'require', as the rules are elsewhere", keywords: Self.declarations)
    }
    return ruleSet
  }

  /// One word, or two as in `rule order`.
  private func policy() throws -> RuleSet.Policy {
    let twoWords = "\(tokens.current.text) \(tokens.peek(1).text)"
    guard let policy = RuleSet.Policy(rawValue: twoWords) else {
      return try tokens.keyword(of: RuleSet.Policy.self)
    }
    tokens.advance()
    tokens.advance()
    return policy
  }

  // MARK: - Declarations

  /// Takes a line that is not a rule, and says whether there was one.
  private func takeDeclaration(into ruleSet: inout RuleSet) throws -> Bool {
    let start: SourcePosition = tokens.position
    if tokens.take("input") {
      repeat {
        try takeInput(into: &ruleSet)
      } while tokens.takeJoining(",")
    } else if tokens.take("output") {
      ruleSet.outputs += try tokens.list { try types.typedName("an output's name") }
    } else if tokens.take("require") {
      ruleSet.requirements.append(try requirement(at: start))
    } else {
      return false
    }
    return true
  }

  private func takeInput(into ruleSet: inout RuleSet) throws {
    let name: Name = try tokens.dottedName("an input's name")
    if tokens.take("from") {
      let source: Name = try tokens.name("a rule set")
      let output: Name? = tokens.take(".") ? try tokens.dottedName("an output") : nil
      ruleSet.feeds.append(Feed(name, from: source, output: output))
    } else {
      try tokens.expect(":")
      ruleSet.inputs.append(TypedName(name, try types.type(of: name)))
    }
  }

  private func requirement(at start: SourcePosition) throws -> RuleRequirement {
    let name: String? = tokens.current.kind == .quoted ? tokens.advance().text : nil
    let frequency = try tokens.keyword(of: RuleRequirement.Frequency.self)
    let outcome: SignalTemplate? =
      tokens.take("none") ? nil : try ActionParser(tokens: tokens).signal("an outcome")
    let condition: Expr? =
      tokens.take("if") ? try ExpressionParser(tokens: tokens).expression() : nil
    return RuleRequirement(name: name, frequency, outcome, if: condition, at: start)
  }

  // MARK: - Rules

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
