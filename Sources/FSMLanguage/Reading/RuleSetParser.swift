import FSMModel

/// Reads what follows `rules`.
struct RuleSetParser {
  let tokens: TokenStream

  private var expressions: ExpressionParser { ExpressionParser(tokens: tokens) }

  func parse() throws -> RuleSet {
    var rules = RuleSet(
      name: try tokens.name("the rule set's name"),
      policy: try tokens.keyword(of: RuleSet.Policy.self))
    try tokens.block {
      if tokens.take("input") {
        rules.inputs += try tokens.list { try expressions.typedName("an input's name") }
      } else if tokens.take("rule") {
        rules.rules.append(try rule(rules.policy))
      } else {
        throw tokens.expected("'input' or 'rule'", keywords: ["input", "rule"])
      }
    }
    return rules
  }

  private func rule(_ policy: RuleSet.Policy) throws -> DecisionRule {
    var rule = DecisionRule(name: try tokens.dottedName("the rule's name"))
    if try takeChainWord("salience", policy) {
      let start: SourcePosition = tokens.position
      guard case .int(let salience) = try expressions.constant() else {
        throw Finding(.type, "a salience is a whole number", at: start)
      }
      rule.salience = salience
    }
    rule.isElse = tokens.take("else")
    if !rule.isElse, tokens.take("if") { rule.test = try expressions.expression() }
    while tokens.current == "assert" || tokens.current == "retract" {
      let sign: Double = tokens.current == "assert" ? 1 : -1
      _ = try takeChainWord(tokens.current.text, policy)
      repeat {
        rule.changes.append((try tokens.dottedName("a fact"), sign * (try tokens.grade() ?? 1)))
      } while tokens.takeJoining(",")
        && !(tokens[1].isName && (tokens.current == "assert" || tokens.current == "retract"))
    }
    guard rule.changes.isEmpty else { return rule }
    rule.outcomes =
      try tokens.take("then") ? expressions.signals("an outcome") : [SignalTemplate(rule.name)]
    guard policy == .chain else { return rule }
    if let odd = rule.outcomes.first(where: { !$0.arguments.isEmpty }) {
      throw Finding(.syntax, "a fact takes no arguments", at: odd.name.position)
    }
    (rule.changes, rule.outcomes) = (rule.outcomes.map { ($0.name, 1) }, [])
    return rule
  }

  private func takeChainWord(_ word: String, _ policy: RuleSet.Policy) throws -> Bool {
    guard tokens.current == word, policy != .chain else { return tokens.take(word) }
    throw Finding(.syntax, "only a 'chain' rule set has '\(word)'", at: tokens.position)
  }
}

extension TokenStream {
  /// The grade that follows a fact, if one does.
  func grade() throws -> Double? {
    guard case .number(let value) = current.kind else { return nil }
    guard let grade = value.number, (0...1).contains(grade) else {
      throw Finding(.type, "a grade lies between 0 and 1", at: position)
    }
    advance()
    return grade
  }
}
