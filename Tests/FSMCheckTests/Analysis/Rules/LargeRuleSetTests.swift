import FSMAnalysis
import FSMModel
import Testing

/// Rule sets that are large enough to have an index. A trace tries every rule, without it.
struct LargeRuleSetTests {
  /// These stand for all inputs, since the rules name only the numbers from 0 to 2.
  static let everyInput: [[String: Value]] = (-2...4).flatMap { a in
    [-3, -1, 0, 1, 2, 3, 5].flatMap { b in
      ["x", "y", "other"].flatMap { tier in
        [Value.null, .double(-1), .double(0), .double(0.5), .double(1)].map { rate in
          ["a": .int(a), "b": .int(b), "tier": .string(tier), "rate": rate]
        }
      }
    }
  }

  @Test(arguments: 0..<12) func findingsAgreeWithTryingEveryInput(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let policy = ["first", "first", "unique", "all"][seed % 4]
    let rows = (0..<36).map { "rule r\($0) if \(condition(&random)) then o\($0 % 9)" }
    let rules = try load(
      """
      rules R \(policy) {
        input a: Int; input b: Int; input tier: String; input rate: Double?
        \(rows.joined(separator: "\n"))
        \(seed % 8 == 1 ? "rule rest else then o1" : "")
        require never o0 if \(condition(&random))
      }
      """
    ).ruleSet()
    let analysis = RuleAnalysis(rules)
    let codes = analysis.findings.map(\.code)
    let results = Self.everyInput.map { rules.trace($0).result }

    #expect(rules.index != nil)
    #expect(analysis.sampled.isEmpty)
    #expect(Self.everyInput.map { (try? rules.evaluate($0))?.fired } == results.map { $0?.fired })

    let fired = Set(results.flatMap { $0?.fired ?? [] })
    #expect(Set(rules.rules.indices.filter { analysis.witness(for: $0) != nil }) == fired)
    let hasGap = results.contains { $0?.fired == [] }
    #expect(codes.contains(.ruleGap) == (hasGap && policy != "all"))
    #expect(codes.contains(.overlap) == results.contains { $0 == nil })

    let requirement = rules.requirements[0]
    let isBroken = try zip(Self.everyInput, results).contains { inputs, result in
      var evaluator = Evaluator(arguments: inputs)
      return try evaluator.holds(#require(requirement.condition))
        && result.map(requirement.isMet) == false
    }
    #expect(codes.contains(.requirement) == isBroken)
  }

  @Test(arguments: [nil, 0, 57, 399]) func aMissingRowOfAGridIsTheOnlyGap(missing: Int?) throws {
    let rows = (0..<400).filter { $0 != missing }.map { cell in
      let a = cell / 20 * 50
      let b = cell % 20 * 50
      return "rule r\(cell) if a >= \(a) && a <= \(a + 49) && b >= \(b) && b < \(b + 50)"
    }
    let analysis = try analyse("unique", "input a: 0...999; input b: 0...999", rows)

    let cells = analysis.findings.map { finding in
      Int(finding.inputs?["a"]?.number ?? 0) / 50 * 20 + Int(finding.inputs?["b"]?.number ?? 0) / 50
    }
    #expect(analysis.findings.allSatisfy { $0.code == .ruleGap })
    #expect(Set(cells) == Set([missing].compactMap(\.self)))
    #expect(analysis.sampled.isEmpty)
  }

  @Test func aRuleThatFailsOnNilIsNotLeftOut() throws {
    let rows = (0..<40).map { "rule r\($0) if n > \(40 - $0) && m == \($0)" } + ["rule rest else"]
    let analysis = try analyse("first", "input n: Int?; input m: Int", rows)

    #expect(analysis.findings.map(\.code) == [.outOfRange])
    #expect(throws: Finding.self) { try analysis.rules.evaluate(["n": .null, "m": .int(99)]) }
  }

  @Test func aFeedHidesTheFeedersInputOfTheSameName() throws {
    let rows = (0..<40).map { "rule r\($0) if k == \($0) && n == 1 then ok" }
    let specs = try load(
      """
      rules Grade first {
        input n: Int; input m: 0...100000
        rule odd if m * 3 == 2331 then none
        rule rest else then grade(value: 1)
      }
      rules R first {
        input k: Int; input n from Grade
        rule bad if n == nil then deny
        \(rows.joined(separator: "\n"))
        rule rest else then ok
        require never deny
      }
      """)
    let findings = RuleAnalysis(try specs.ruleSet("R")).findings

    #expect(findings.map(\.code) == [.requirement])
    #expect(findings.first?.inputs?["m"] == .int(777))
  }

  @Test func anInputThatShouldNotBeNilFailsAsItDoesWithNoIndex() throws {
    let rows = (0..<40).map { "rule r\($0) if a < b && k == \($0)" }
    let rules = try analyse("first", "input a: Int; input b: Int; input k: Int", rows).rules

    #expect(throws: Finding.self) { try rules.evaluate(["a": .null, "b": .int(0), "k": .int(99)]) }
  }

  @Test(arguments: [0, 40]) func underUniqueARuleCanFailWhereAnotherMatches(others: Int) throws {
    let rows = ["rule a if x >= 100", "rule b if 10 / (x * 3 - 2331) < 1 && x < 100 && x >= 50"]
    let padding = (0..<others).map { "rule r\($0) if x == \($0)" }
    let analysis = try analyse("unique", "input x: 0...100000", rows + padding + ["rule rest else"])

    #expect(analysis.findings.map(\.code) == [.outOfRange])
    #expect(analysis.findings.first?.inputs == ["x": .int(777)])
  }

  @Test(arguments: ["x + y > 18", "x + 1 < y"])
  func rulesOnManyInputsDoNotKeepADeadOneFromBeingFound(condition: String) throws {
    let flags = (0..<30).map { "input a\($0): Bool; input b\($0): Bool" }
    let inputs = (flags + ["input x: 0...9; input y: 0...9"]).joined(separator: "\n")
    let pairs = (0..<30).map { "rule r\($0) if a\($0) && b\($0)" }
    let rows = ["rule less if x < y"] + pairs + ["rule dead if \(condition)", "rule rest else"]
    let analysis = try analyse("first", inputs, rows)

    #expect(analysis.sampled.isEmpty)
    #expect(analysis.rules.rules.indices.filter { analysis.witness(for: $0) == nil } == [31])
  }

  @Test func aWholeNumberBesideADoubleThatIsTooLargeToTellThemApart() throws {
    let large = ["rule a if x >= 9223372036854775808.0 && k < 0", "rule b if x == \(Int.max)"]
    let rows = (0..<40).map { "rule r\($0) if k == \($0) && x == 0" }
    let analysis = try analyse("first", "input k: Int; input x: Int", large + rows)

    #expect(analysis.witness(for: 1)?["x"] == .int(.max))
  }

  private func analyse(_ policy: String, _ inputs: String, _ rows: [String]) throws -> RuleAnalysis
  {
    let body = ([inputs] + rows).joined(separator: "\n")
    return RuleAnalysis(try load("rules R \(policy) {\n\(body)\n}").ruleSet())
  }

  private func condition(_ random: inout SeededRandom) -> String {
    func number(_ name: String) -> String {
      let one = random.below(3)
      let other = random.below(3)
      return random.pick([
        "\(name) == \(one)", "\(name) == \(one)", "\(name) < \(one)", "\(one) < \(name)",
        "\(name) >= \(one) && \(name) <= \(other)", "(\(name) == 0 || \(name) > \(one))",
        "\(name) != \(one)", "[\(one), \(other)].contains(\(name))", "!(\(name) <= \(one))",
      ])!
    }
    let numbers = [number("a"), number("b")]
    let others = [
      random.pick([#"tier == "x""#, #"tier == "y""#, #"tier != "x""#, "true", "a < b"])!,
      random.pick([
        "rate == nil", "rate != nil && rate > 0", "(rate == nil || rate >= 1)", "rate != 0",
        "a == a",
        "rate != nil && rate > 0 && rate < 1",
      ])!,
    ]
    return (others + numbers).filter { $0 != "true" && $0 != "a == a" }.joined(separator: " && ")
  }
}
