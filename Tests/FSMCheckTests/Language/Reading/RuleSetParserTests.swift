import Testing

struct RuleSetParserTests {
  @Test(arguments: [
    (
      "rules R frist { rule r }",
      "1:9: expected 'first', 'unique', 'any', 'priority', 'all', 'collect', 'rule order', 'output order', 'collect sum', 'collect min', 'collect max', 'collect count' or 'chain', but found 'frist'; did you mean 'first'? [syntax]"
    ),
    (
      "rules R all { rul r; rule s }",
      "1:15: expected 'input', 'output', 'rule' or 'require', but found 'rul'; did you mean 'rule'? [syntax]"
    ),
    (
      "rules R all { rule r salience 1; rule s }",
      "1:22: only a 'chain' rule set has 'salience' [syntax]"
    ),
    (
      "rules R first { rule r retract f; rule s }",
      "1:24: only a 'chain' rule set has 'retract' [syntax]"
    ),
    ("rules R chain { rule r salience 0.5; rule s }", "1:33: a salience is a whole number [type]"),
    ("rules R chain { rule r assert f 2; rule s }", "1:33: a grade lies between 0 and 1 [type]"),
    ("rules R chain { rule r then f(n: 1); rule s }", "1:29: a fact takes no arguments [syntax]"),
  ])
  func anErrorNamesItsPlaceAndCause(line: String, error: String) throws {
    #expect(try SpecProbe.errors(in: line) == [error])
  }

  @Test func everyRuleOfAChainChangesFacts() throws {
    let text = """
      rules R chain {
        rule bare
        rule named else then a, b
        rule listed salience -2 assert a 0.5, b, retract c 0.25
        rule keywords assert a, retract
      }
      """

    let written = """
      rules R chain {
        rule bare assert bare 1.0
        rule named else assert a 1.0 assert b 1.0
        rule listed salience -2 assert a 0.5 assert b 1.0 retract c 0.25
        rule keywords assert a 1.0 assert retract 1.0
      }

      """
    #expect(try SpecProbe.rewritten(text) == written)
  }
}
