import FSMAnalysis
import FSMLanguage
import FSMModel
import Testing

struct RuleAnalysisTests {
  @Test func gapsAndShadowsAgreeWithTryingEveryInput() throws {
    var random = SeededRandom(seed: 3)
    for _ in 0..<40 {
      let lines = (0..<4).map { "rule r\($0) if \(condition(&random))" }
      let analysis = try analyse(
        "rules R first { input n: 0...300; input b: Bool\n\(lines.joined(separator: "\n")) }")
      let fired = try (0...300).flatMap { n in
        try [true, false].map { b in
          try analysis.rules.evaluate(["n": .int(n), "b": .bool(b)]).fired.first
        }
      }

      let gaps = analysis.findings.filter { $0.code == .ruleGap }
      #expect(analysis.sampled.isEmpty)
      #expect(gaps.isEmpty != fired.contains(nil))
      for gap in gaps {
        #expect(try analysis.rules.evaluate(#require(gap.inputs)).fired.isEmpty)
      }

      let firstRuleLine = 2
      let shadowed = analysis.findings.filter { $0.code == .ruleShadowed }
      let unfired = (0..<4).filter { !fired.contains($0) }
      #expect(shadowed.map(\.position?.line) == unfired.map { $0 + firstRuleLine })
    }
  }

  @Test func gapsAndRulesThatNeverFireAreExplained() throws {
    let analysis = try analyse(
      """
      rules R first {
        input n: 0...1000
        rule low if n < 100
        rule lower if n < 50
        rule absurd if n > 500 && n < 400
        rule high if n > 900
      }
      """)

    expect(
      analysis.findings.analysisText,
      is: """
        spec.fsm:4:8: 'lower' never fires: wherever it matches, another rule such as 'low' comes first [rule-shadowed]
        spec.fsm:5:8: 'absurd' never fires: its condition is never true [rule-shadowed]
        spec.fsm:1:7: no rule of 'R' matches (n: 100); add one, or end with 'rule NAME else' [rule-gap]
        spec.fsm:1:7: no rule of 'R' matches (n: 501); add one, or end with 'rule NAME else' [rule-gap]
        """)
    #expect(Set(analysis.findings.map(\.subject)) == ["R"])
    #expect(analysis.witness(for: 3) == ["n": .int(901)])
    #expect(analysis.witness(for: 1) == nil)
  }

  @Test func aSampleIsNotCalledAProof() throws {
    let analysis = try analyse(
      """
      rules R all {
        input n: Int; input m: Int
        rule any if n * n >= m - m
        rule rest else
      }
      """)

    #expect(analysis.sampled == ["n", "m"])
    expect(
      analysis.findings.analysisText,
      is: """
        spec.fsm:4:8: no inputs that fire 'rest' were found, but not every value of n, m was tried; narrow its type, or add 'samples' that get there [limit]
        spec.fsm:3:15: 'n * n' overflows, for (m: 0, n: -4611686018427387905) [out-of-range]
        """)
  }

  @Test func aFaultIsReportedOnceWithInputsThatCauseIt() throws {
    let analysis = try analyse(
      "rules R all { input n: 0...2; input b: Bool; rule r if 4 / n > 1 }")

    #expect(
      analysis.findings.analysisText == """
        spec.fsm:1:56: '4 / n' divides by zero, for (b: false, n: 0) [out-of-range]
        """)
  }

  @Test func aChainsRuleIsJudgedWhenItsTurnComes() throws {
    let analysis = try analyse(
      """
      rules R chain {
        input b: Bool
        rule start if b assert fact 0.3
        rule strong if grade(fact) > 0.5 assert offer 1
      }
      """)

    #expect(
      analysis.findings.analysisText == """
        spec.fsm:4:8: 'strong' never fires: its condition is never true when its turn comes [rule-shadowed]
        """)
  }

  @Test func testsAreEveryCombinationOrElseThoseNearestToEachRule() throws {
    let analysis = try analyse(
      "rules R all { input n: 0...3; input m: 0...2; rule r if n == 3 && m == 2 }")
    let nearest = analysis.tests(limit: 7, seed: 0).map(Spelling.arguments)

    #expect(analysis.combinationCount == 12)
    #expect(Set(analysis.tests(limit: 12, seed: 0)).count == 12)
    #expect(
      nearest.joined(separator: "\n") == """
        (m: 2, n: 3)
        (m: 0, n: 0)
        (m: 2, n: 0)
        (m: 2, n: 1)
        (m: 2, n: 2)
        (m: 0, n: 3)
        (m: 1, n: 3)
        """)
  }

  @Test func simplifyingKeepsOnlyTheInputsThatMatter() async throws {
    let analysis = try analyse("rules R all { input n: 0...3; input m: 0...3; rule r if n > m }")

    let simplest = await analysis.simplify(["n": .int(3), "m": .int(2)]) { $0["m"] == .int(2) }

    #expect(simplest == ["n": .int(0), "m": .int(2)])
  }

  private func analyse(_ text: String) throws -> RuleAnalysis {
    let diagnostics = Diagnostics()
    let specification = SpecReader.read(text, file: "spec.fsm", diagnostics: diagnostics)
    let linker = Linker(specification, diagnostics: diagnostics)
    try #require(diagnostics.errorCount == 0, "\(diagnostics.findings.map(\.message))")
    return RuleAnalysis(try #require(linker.ruleSets["R"]))
  }

  private func condition(_ random: inout SeededRandom) -> String {
    let left = atom(&random)
    let joint = random.pick(["&&", "&&", "||"])!
    return "\(left) \(joint) \(atom(&random))"
  }

  private func atom(_ random: inout SeededRandom) -> String {
    if random.below(4) == 0 { return random.pick(["b", "!b"])! }
    let comparison = random.pick(["<", "<=", ">", "==", "!="])!
    return "n \(comparison) \(random.pick([0, 100, 101, 200, 300])!)"
  }
}
