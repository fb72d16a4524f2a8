import FSMAnalysis
import FSMModel

/// Tests of a rule set, written out for `fsmcheck generate`.
package struct RuleSuite {
  private struct Test {
    let title: String
    let inputs: [String: Value]
    let result: RuleResult
  }

  private static let mostBoundaryInputs: Int = 10_000
  private static let jsonVersion: Int = 1

  /// What is wrong with the rules, or keeps the suite from being all that was asked for.
  package private(set) var findings: [Finding]

  private let wording: RuleWording
  private var tests: [Test] = []

  /// One test for each rule, and with `hasBoundaries` one on each side of every boundary too.
  package init(_ rules: RuleSet, hasBoundaries: Bool) {
    let analysis = RuleAnalysis(rules)
    wording = RuleWording(name: rules.name, ruleSet: rules)
    findings = analysis.findings

    func add(_ title: String, _ inputs: [String: Value]?) {
      guard let inputs, let result = try? rules.evaluate(inputs) else { return }
      tests.append(Test(title: title, inputs: inputs, result: result))
    }

    for (index, rule) in rules.rules.enumerated() {
      add("\(rule.name.text) fires", analysis.roundWitness(for: index))
    }
    guard hasBoundaries else { return }

    for inputs in analysis.tests(limit: Self.mostBoundaryInputs, seed: 0) {
      add("the boundaries hold", inputs)
    }
    if analysis.combinationCount > Self.mostBoundaryInputs {
      findings.append(Wording.partialSuite(of: rules.name, tried: Self.mostBoundaryInputs))
    }
  }

  package var scenarios: String {
    let steps: [String: [Test]] = Dictionary(grouping: tests, by: \.title)

    let blocks: [[String]] = tests.map(\.title).distinct.map { title in
      let lines: [String] = steps[title, default: []].map {
        wording.step($0.inputs, giving: $0.result)
      }
      return ScenarioText.scenario(title, for: wording.name.text, steps: lines, onePerLine: true)
    }
    return blocks.joined(separator: [""]).map { $0 + "\n" }.joined()
  }

  /// One test a line.
  package var json: String {
    let lines: [String] = tests.map { test in
      let outcomes: [JSON] = test.result.outcomes.map { outcome in
        JSON(["name": .string(outcome.name), "args": JSON(values: outcome.arguments)])
      }
      return "  " + JSON(["inputs": JSON(values: test.inputs), "outcomes": .array(outcomes)]).line
    }
    return """
      {"version": \(Self.jsonVersion), "tests": [
      \(lines.joined(separator: ",\n"))
      ]}

      """
  }
}

extension Wording {
  fileprivate static func partialSuite(of name: Name, tried: Int) -> Finding {
    let message = """
      the suite has only \(Spelling.grouped(tried)) combinations of boundary values, \
      those nearest to each rule first
      """
    return Finding(.partial, message, at: name.position)
  }
}
