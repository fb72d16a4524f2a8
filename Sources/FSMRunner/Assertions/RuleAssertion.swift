import FSMCheck
import FSMModel

/// Gives inputs to a rule set, and checks its outcomes.
package struct RuleAssertion {
  private let adapter: any RuleAdapter
  private let inputs: [String: Value]
  private let wanted: RuleResult
  private let needsGrades: Bool

  package init(
    _ adapter: some RuleAdapter, inputs: [String: Any?], outcomes: [Any], grades: [String: Double]?
  ) {
    self.adapter = adapter
    self.inputs = Self.values(of: Reflection.fields(of: inputs))
    wanted = RuleResult(outcomes: outcomes.map(Reflection.signal), grades: grades ?? [:])
    needsGrades = grades != nil
  }

  /// A struct is its text, beside its parts, so that an adapter can read it as a `String`.
  private static func values(of fields: Fields) -> [String: Value] {
    var values: [String: Value] = fields.values
    for (name, text) in fields.texts where values[name]?.elements == nil {
      values[name] = .string(text)
    }
    return values
  }

  package func run(recordsIn folder: String?) async -> AssertionResult {
    let server = AdapterServer([adapter])
    do {
      return try await InProcess.run(on: server, subject: adapter.name, recordsIn: folder) {
        await run(on: Driver([$0]))
      }
    } catch {
      return AssertionResult(subject: adapter.name, kind: .rules, cause: error.message)
    }
  }

  private func run(on driver: Driver) async -> AssertionResult {
    var result = AssertionResult(subject: adapter.name, kind: .rules)
    let stimulus: Stimulus = .evaluate(inputs)

    let observation: Observation
    do {
      observation = try await driver.apply(stimulus, to: adapter.name)
    } catch {
      result.cause = Wording.haltedAssertion(on: adapter.name, for: inputs, by: error)
      return result
    }
    result.exchanges = [Exchange(stimulus: stimulus, observation: observation)]

    var monitor = RuleMonitor()
    let differs: Bool = monitor.judge(inputs, observation, expecting: wanted).failure != nil
    if differs || needsGrades && observation.ruleReply?.grades == nil {
      let failure = RuleFailure(inputs: inputs, expected: wanted, observation: observation)
      result.cause = Wording.failedAssertion(on: adapter.name, failure)
    }
    return result
  }
}
