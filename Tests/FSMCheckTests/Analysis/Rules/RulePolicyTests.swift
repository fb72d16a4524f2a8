import FSMAnalysis
import FSMModel
import Testing

struct RulePolicyTests {
  private static let allInputs: [[String: Value]] = (0...12).flatMap { n in
    (0...12).map { m in ["n": .int(n), "m": .int(m)] }
  }

  /// Beyond 12 nothing changes, but the types are too large for the analysis to try every value.
  private func randomRules(_ policy: String, _ random: inout SeededRandom, more: String = "") throws
    -> RuleSet
  {
    func term(_ name: String) -> String {
      let bound = 1 + random.below(10)
      let forms =
        ["<", ">=", "==", "!="].map { "\(name) \($0) \(bound)" } + [
          "min(\(name), 12) + min(m, 12) > \(bound)"
        ]
      return forms[random.below(forms.count)]
    }
    func rules(_ count: Int, on first: String, giving name: String) -> String {
      let lines = (0..<count).map {
        "rule r\($0) if \(term(first)) && \(term("m")) then \(name)(value: \(1 + random.below(3)))"
      }
      return lines.joined(separator: "\n")
    }

    let isFed = random.below(3) == 0
    let text = """
      rules F first { input n: 0...999; input m: 0...999\n\(rules(2, on: "n", giving: "F")) }
      rules R \(policy) { input n: 0...999; input m: 0...999; output value: [2, 3, 1]
      \(isFed ? "input f from F; rule fed if f == 2 then R(value: 1)" : "")
      \(rules(3, on: "n", giving: "R"))
      \(more) }
      """
    return try load(text).ruleSet()
  }

  @Test(arguments: ["unique", "any", "priority", "collect sum"])
  func findingsAgreeWithTryingEveryInput(policy: String) throws {
    var random = SeededRandom(seed: 16)
    for round in 0..<12 {
      let claim = "require \(round % 2 == 0 ? "never" : "always") R(value: 3) if n > 7 && m < 3"
      let rules = try randomRules(policy, &random, more: claim)
      let analysis = RuleAnalysis(rules)
      func found(_ code: Finding.Code) -> [[String: Value]] {
        analysis.findings.filter { $0.code == code }.compactMap(\.inputs)
      }

      let results = Self.allInputs.map { try? rules.evaluate($0) }
      let isBroken = zip(Self.allInputs, results).contains { inputs, result in
        guard let result, inputs["n"]!.number! > 7, inputs["m"]!.number! < 3 else { return false }
        return result.outcomes.contains(Signal("R", arguments: ["value": .int(3)]))
          == (round % 2 == 0)
      }

      #expect(analysis.sampled.isEmpty)
      #expect(found(.overlap).isEmpty != results.contains { $0 == nil })
      #expect(found(.overlap).allSatisfy { (try? rules.evaluate($0)) == nil })
      #expect(found(.requirement).isEmpty != isBroken)
      guard rules.policy.isSingleHit else { continue }
      #expect(found(.ruleGap).isEmpty != results.contains { $0?.fired.isEmpty == true })

      guard policy == "priority" else { continue }
      let unfired = rules.rules.indices.filter { rule in !results.contains { $0?.fired == [rule] } }
      let shadowed = analysis.findings.filter { $0.code == .ruleShadowed }.map(\.position)
      #expect(shadowed == unfired.map { rules.rules[$0].name.position })
    }
  }

  @Test func aDifferenceIsFoundIfAnyInputShowsOne() throws {
    var random = SeededRandom(seed: 17)
    var equivalent = 0
    for _ in 0..<20 {
      var same = random
      let old = try randomRules("first", &same)
      let new = try randomRules("priority", &random)
      let differs = try Self.allInputs.contains {
        try old.evaluate($0).outcomes != new.evaluate($0).outcomes
      }

      switch try RuleDiff(old, new).behaviour() {
      case .different(let inputs, _, _):
        #expect(try old.evaluate(inputs).outcomes != new.evaluate(inputs).outcomes)
      case .equivalent:
        #expect(!differs)
        equivalent += 1
      case .unfinished:
        Issue.record("the comparison did not finish")
      }
    }
    #expect((1..<20).contains(equivalent))
  }

  @Test func aTablesFindingsHaveAnInputAndARow() async throws {
    let tables = [
      "age,y\n< 18,a\n[18..65],b\n>= 65,c",
      "age,y\n<= 17,a\n>= 18,b",
      "age: Int,y\n<= 17,a\n>= 18,b",
      "F,age,zone,y\n10,< 18,a,1\n20,< 5,a,2\n30,>= 18,-,3",
      "A,age,y\n1,< 18,a\n2,< 5,a\n3,> 17.5,b",
    ]

    var headlines: [String] = []
    for table in tables {
      headlines.append(try await load(table, as: "T.csv").check().headlines)
    }
    expect(
      headlines.joined(separator: "\n--\n"),
      is: """
        T.csv:4:1: error: 'row 2' and 'row 3' of 'T' both match (age: 65.0), but under 'unique' only one may [overlap]
        --
        T.csv:1:1: warning: no row of 'T' matches (age: 17.5); 'row 1' would, but for 'age'; if 'age' is always whole, give it the type Int [rule-gap]
        --

        --
        T.csv:3:1: warning: 'row 20' never fires: wherever it matches, another rule such as 'row 10' comes first [rule-shadowed]
        T.csv:1:1: warning: no row of 'T' matches (age: 17.0, zone: "ax"); 'row 10' would, but for 'zone'; if 'zone' has only certain values, list them as its type [rule-gap]
        T.csv:1:1: warning: no row of 'T' matches (age: 4.0, zone: "ax"); 'row 10' would, but for 'zone'; if 'zone' has only certain values, list them as its type [rule-gap]
        --
        T.csv:4:1: error: 'row 1' and 'row 3' of 'T' both match (age: 17.6), with different outcomes, but under 'any' they must agree [overlap]
        """)
  }

  @Test func aRequirementFailsHoldsOrChecksNothing() async throws {
    let result = try await load(
      """
      rules Fee first {
        input n: 0...100_000
        rule small if n < 100 then fee(amount: n * 2)
        rule large if n > 100 then fee(amount: 1)
        require never fee(amount: 154)
        require never fee(amount: 155)
        require "all pay" always fee
        require never none if n > 100
        require always fee if n > 5 && n < 3
        require always fee if 10 / n > 1
      }
      """
    ).check()
    expect(
      result.headlines,
      is: """
        spec.fsm:1:7: warning: no rule of 'Fee' matches (n: 100); add one, or end with 'rule NAME else' [rule-gap]
        spec.fsm:5:3: error: Fee breaks 'never fee(amount: 154)': (n: 77) gives fee(amount: 154), by 'small' [requirement]
        spec.fsm:7:3: error: Fee breaks "all pay" (always fee): (n: 100) gives none, as no rule matches [requirement]
        spec.fsm:9:3: warning: 'always fee if n > 5 && n < 3' holds, but no inputs satisfy its condition [vacuous]
        spec.fsm:10:25: error: '10 / n' divides by zero, for (n: 0) [out-of-range]
        """)
  }

  @Test func whatAPolicyOrAFeedCannotWorkWithIsAnError() throws {
    let specs = [
      "rules R collect sum { input n: Int; rule a then x(v: n) }",
      "rules R collect max { input n: Int; rule a then x(v: 1); rule b then y(v: 1) }",
      "rules R priority { input n: Int; rule a }",
      "rules R unique { input n: Int; output v: 1...2; rule a then x(v: 3) }",
      "rules R unique { input n: Int; rule a; require never b; require never a(v: 1) }",
      "rules R first { input f from G; rule a if f == 1 }",
      "rules R first { input f from F.w; rule a }; rules F first { input n: Int; rule a then x(v: 1) }",
      "rules R first { input n: Bool; input f from F.v; rule a }; rules F first { input n: Int; rule a then x(v: 1) }",
      #"rules R first { input n: Int; rule a then x(v: 7); require never x(v: "7") }"#,
      #"rules R first { input n: Int; rule a then x(v: "high"); require never x(v: "High") }"#,
      "rules R output { input n: Int; rule a }",
      "rules R first { input n: Int; rule a if `n > 1 }",
    ]
    expect(
      try specs.flatMap { try load($0).findings.map(\.message) }.joined(separator: "\n"),
      is: """
        'n' must be a value that is written out, as the policy is 'collect sum'
        under 'collect max', every rule gives one outcome of the same name with one output
        'priority' ranks rules by the values of an output, but 'R' lists none; give them from the highest down, as in output Risk: ["high", "low"]
        'v' is 1...2, which does not hold 3
        there is no outcome 'b'; the choices are 'a'
        there is no output of 'R' named 'v'
        there is no rule set 'G'; the choices are 'R'
        there is no output of 'F' named 'w'; the choices are 'v'
        'n' is Bool here, but Int in 'F'
        'v' has values such as 7, so it cannot be "7"
        no rule gives "High"; did you mean "high"?
        expected 'first', 'unique', 'any', 'priority', 'all', 'collect', 'rule order', 'output order', 'collect sum', 'collect min', 'collect max', 'collect count' or 'chain', but found 'output'
        this '{' is never closed
        this name has no closing backtick
        """)
  }
}
