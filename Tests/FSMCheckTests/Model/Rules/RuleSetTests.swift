import FSMModel
import Testing

struct RuleSetTests {
  @Test(arguments: [
    ("first", 0, [0], "fallback"),
    ("first", 3, [1], "fee(n: 3)"),
    ("all", 0, [0, 4], "fallback, last"),
    ("all", 1, [1], "fee(n: 1)"),
    ("all", 3, [1, 2, 3], "fee(n: 3), large"),
  ])
  func thePolicySaysWhichRulesFire(policy: String, n: Int, fired: [Int], outcomes: String) throws {
    let rules = try ModelText.rules(
      """
      rules R \(policy) {
        input n: 0...3
        rule fallback else
        rule some if n > 0 then fee(n: n)
        rule again if n > 1 then fee(n: n)
        rule large if n > 2
        rule last else
      }
      """)
    let result = try rules.evaluate(["n": .int(n)])

    #expect(result.fired == fired)
    #expect(result.outcomes.spelled == outcomes)
    #expect(rules.outcomeNames == ["fallback", "fee", "large", "last"])
  }

  @Test func aChainFiresBySalienceAndTestsAgain() throws {
    let rules = try ModelText.rules(
      """
      rules R chain {
        input n: 0...9
        rule late salience 9 if grade(a) == 0.3 assert b 0.8 assert b 0.8
        rule one assert a 0.1
        rule two if n > 0 assert a 0.2
        rule undo salience -1 if n > 5 retract a
      }
      """)

    #expect(try rules.evaluate(["n": .int(0)]).grades == ["a": 0.1])
    #expect(try rules.evaluate(["n": .int(1)]).grades == ["a": 0.1 + 0.2, "b": 1])
    #expect(try rules.evaluate(["n": .int(1)]).outcomes.spelled == "a, b")
    #expect(try rules.evaluate(["n": .int(6)]).grades == ["b": 1])
    #expect(try rules.evaluate(["n": .int(6)]).fired == [1, 2, 0, 3])
  }

  @Test(arguments: [(true, [1]), (false, [0, 2])])
  func aChainsElseFiresOnlyIfNothingElseHas(flag: Bool, fired: [Int]) throws {
    let rules = try ModelText.rules(
      """
      rules R chain {
        input flag: Bool
        rule fallback else assert a
        rule flagged if flag assert b
        rule follower if grade(a) >= 1 assert c
      }
      """)

    #expect(try rules.evaluate(["flag": .bool(flag)]).fired == fired)
  }
}
