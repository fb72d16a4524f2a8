import FSMModel
import Testing

struct TypeCheckerTests {
  @Test func operandsMustFitTheirOperators() throws {
    let spec = """
      rules R all {
        input n: Int; input s: String; input b: Bool
        rule r1 if n
        rule r2 if b && !s
        rule r3 if -s == s
        rule r4 if n == s
        rule r5 if n == nil
        rule r6 if b < b
        rule r7 if (n ?? s) == n
        rule r8 if s - s == s
        rule r9 if n % 1.5 == 0
        rule r10 if n.isEmpty
        rule r11 if s.matches(s)
        rule r12 if s.matches("(")
      }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        3:14: 'n' is Int, but Bool is needed here [type]
        4:20: 's' is String, but Bool is needed here [type]
        5:14: '-' needs a number, not String [type]
        6:14: '==' cannot be applied to Int and String [type]
        7:14: '==' cannot be applied to Int and nil [type]
        8:14: '<' cannot be applied to Bool and Bool [type]
        9:15: '??' cannot be applied to Int and String [type]
        10:14: '-' cannot be applied to String and String [type]
        11:14: '%' cannot be applied to Int and Double [type]
        12:15: 'n' is Int, but String is needed here [type]
        13:25: a regular expression must be written out [type]
        14:25: bad regular expression: a '(' has no ')' [syntax]
        """)
  }

  @Test func namesMustMeanSomethingWhereTheyStand() throws {
    let spec = """
      rules R all {
        input method: ["card", "cash"]
        rule r1 if mehtod == "card"
        rule r2 if self.method == "card"
        rule r3 if method == "crad"
        rule r4 if "cheque" != method
        rule r5 if in(a)
        rule r6 if grade(a) > 0
      }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        3:14: there is no variable or argument 'mehtod'; did you mean 'method'? [unknown-name]
        4:14: there is no variable 'method' [unknown-name]
        5:24: 'method' is never 'crad'; did you mean 'card'? [type]
        6:14: 'method' is never 'cheque'; the choices are 'card', 'cash' [type]
        7:14: there are no states here for 'in' to ask about [type]
        8:14: only a 'chain' rule set has grades [type]
        """)
  }

  @Test func aValueMustFitItsDestination() throws {
    let spec = """
      machine M {
        state a; var n: Int = 0; var real: Double? = nil; var tag: ["x"] = "x"
        a -> self on x do real = n, real = nil
        a -> self on x do n = 1 + 0.5
        a -> self on x do n = nil
        a -> self on x do tag = "y"
      }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        4:25: 'n' is Int, but this is Double [type]
        5:25: 'n' is Int, but this is nil [type]
        6:27: 'tag' is never 'y'; the choices are 'x' [type]
        """)
  }

  @Test func aRuleSetIsConsultedThroughItsOutcomes() throws {
    let spec = """
      machine M {
        state a
        a -> self on x if Fraud(n: 1)
        a -> self on x if Fraud(n: 1).hasPrefix("l")
        a -> self on x if Fruad(n: 1).isEmpty
        a -> self on x if Fraud().isEmpty
        a -> self on x if Fraud(n: 1).contains("lagre")
      }
      rules Fraud all { input n: Int; rule large if n > 9 }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        3:21: ask a rule set's outcomes for .isEmpty, .count or .contains("name") [type]
        4:21: ask a rule set's outcomes for .isEmpty, .count or .contains("name") [type]
        5:21: there is no rule set 'Fruad'; did you mean 'Fraud'? [unknown-name]
        6:21: 'Fraud' needs the input 'n' (Int) [type]
        7:42: there is no outcome 'lagre'; did you mean 'large'? [unknown-name]
        """)
  }

  @Test func anExpressionIsCheckedOnce() throws {
    let checker = TypeChecker()
    let checked = try checker.condition(ModelText.expression(#""a".matches("a")"#))
    let finding = try #require(throws: Finding.self) { try checker.condition(checked) }

    #expect(finding.message == "this was already checked")
  }
}
