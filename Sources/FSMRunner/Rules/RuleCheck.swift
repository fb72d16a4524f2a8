import FSMAnalysis
import FSMModel

/// Checks one rule set: the model by itself, then its scenarios, then its boundary inputs.
final class RuleCheck {
  private let analysis: RuleAnalysis?
  private let options: CheckOptions
  private var line: (connection: any Connection, subject: String)?
  /// The outcomes, or crash sites, that a finding already speaks of.
  private var reported: Set<String> = []
  private var breakdowns: Int = 0
  var result: SubjectResult

  private var rules: RuleSet? { analysis?.rules }

  /// With no rules, the scenarios are all that is known of the subject.
  init(_ name: Name, rules: RuleSet?, options: CheckOptions) {
    (analysis, self.options) = (rules.map(RuleAnalysis.init), options)
    result = SubjectResult(name: name, kind: .rules, model: rules.map(SubjectModel.rules))
    result.modelFindings = analysis?.findings ?? []
    guard let analysis else { return }
    result.notes.append(
      analysis.sampled.isEmpty
        ? "its boundary values stand for every input, so the analysis of the rules is a proof"
        : "sampled, not exhaustive: " + analysis.sampled.joined(separator: ", "))
  }

  /// Plays scenarios on the model, and returns those that hold there.
  func rehearse(_ scenarios: [Scenario]) async throws(Finding) -> [Scenario] {
    guard rules != nil else { return scenarios }
    for scenario in scenarios { try await play(scenario) }
    (result.modelFindings, result.evidence.findings) = (
      result.modelFindings + result.evidence.findings, []
    )
    return zip(scenarios, result.evidence.scenarios).filter { $1.verdict == .passed }.map(\.0)
  }

  func test(_ implementation: Implementation, scenarios: [Scenario], generates: Bool)
    async throws(Finding)
  {
    result.expectImplementation(.live)
    line = (implementation.connections[0], implementation.offer.name)
    for scenario in options.share(of: scenarios) { try await play(scenario) }
    guard generates, let analysis else { return }
    result.evidence.ranGeneratedTests = true
    let limit: Int = min(options.budget, max(100_000, options.budget / 10))
    if analysis.combinationCount > limit {
      let cause: String =
        "\(Spelling.grouped(limit)) combinations of boundary values were tried, those nearest to each rule first, but there are more"
      result.evidence.findings.append(.partial(cause, budget: options.budget, at: result.name))
    }
    var tests: ArraySlice<(inputs: [String: FSMValue], expected: RuleResult)> = options.share(
      of: analysis.tests(limit: limit, seed: options.seed)
    )
    .compactMap { inputs in (try? analysis.rules.evaluate(inputs)).map { (inputs, $0) } }[...]
    var (fired, window): (Set<Int>, Int) = ([], 1)
    let connections: [any Connection] = implementation.connections
    while !tests.isEmpty, breakdowns < 30, reported.count < 25 {
      let batch: Int = min(window, tests.count)
      for (index, test) in tests.prefix(batch).enumerated() {
        connections[index % connections.count].enqueue(
          .evaluate(subject: implementation.offer.name, inputs: test.inputs))
      }
      window = min(2048, 2 * window)
      for index in 0..<batch {
        let (inputs, expected): ([String: FSMValue], RuleResult) = tests.removeFirst()
        let difference: RuleDifference = try await receive(
          from: connections[index % connections.count], expecting: expected
        ).difference
        if difference.isEmpty { fired.formUnion(expected.fired) }
        guard
          difference.breakdown != nil
            || !difference.isEmpty && reported.isDisjoint(with: difference.names)
        else {
          continue
        }
        for connection in connections { connection.abandon() }
        _ = try await report(difference, inputs: inputs, expected: expected, at: nil)
        window = 1
        break
      }
    }
    result.evidence.generated = visit(RuleResult(fired: fired.sorted()), label: "")
  }

  /// A scenario for a rule, where some inputs fire it.
  func suggestion(for rule: Int) -> [String]? {
    guard let rules, let inputs = analysis?.witness(for: rule),
      let outcome = try? rules.evaluate(inputs)
    else {
      return nil
    }
    return ScenarioText.scenario(
      "\(rules.rules[rule].name.text) fires", for: result.name.text, steps: [step(inputs, outcome)])
  }

  /// Judges an answer that an assertion was given.
  func judge(_ inputs: [String: FSMValue], recorded answer: AdapterReply) -> (
    visit: Visit?, finding: Finding?
  ) {
    result.evidence.eventsSent += 1
    guard case .rules(let reply) = answer, let expected = try? rules?.evaluate(inputs) else {
      return (nil, nil)
    }
    guard !RuleDifference(expected, reply).isEmpty else {
      return (visit(expected, label: step(inputs, expected)), nil)
    }
    let message: String =
      "\(result.name.text) gave \(reply.outcomes.spelled) for \(arguments(inputs)); the spec says \(expected.spelled)"
    return (nil, Finding(.mismatch, message, at: result.name.position, inputs: inputs))
  }

  private func play(_ scenario: Scenario) async throws(Finding) {
    var outcome = ScenarioResult(name: scenario.name)
    var evaluator = Evaluator()
    for (step, position) in scenario.steps where outcome.failure == nil {
      var cause: String?
      switch step {
      case .expect(let test):
        if (try? evaluator.holds(test)) != true {
          cause = "\(Spelling.cited(test.description)) is not true"
        }
      case .evaluate(let inputs, let outcomes, let grades):
        let wanted = RuleResult(outcomes: outcomes, grades: grades)
        var expected: RuleResult = wanted
        do { expected = try rules?.evaluate(inputs) ?? wanted } catch { cause = error.message }
        (evaluator.arguments, evaluator.grades) = (inputs, expected.grades)
        if cause == nil,
          !RuleDifference(wanted, RuleReply(outcomes: expected.outcomes, grades: expected.grades))
            .isEmpty
        {
          cause = "\(arguments(inputs)) gives \(expected.spelled), not \(wanted.spelled)"
        } else if cause == nil, line != nil,
          case let difference = try await ask(inputs, expecting: expected).difference,
          !difference.isEmpty
        {
          outcome.failure = try await report(
            difference, inputs: inputs, expected: expected, at: position)
        } else if cause == nil {
          outcome.steps.append(visit(expected, label: self.step(inputs, expected)))
        }
      default: break
      }
      guard let cause else { continue }
      outcome.failure = "scenario \(Spelling.quoted(scenario.name.text)): \(cause)"
      result.evidence.findings.append(
        Finding(.scenario, outcome.failure ?? "", at: position, inputs: evaluator.arguments))
    }
    outcome.verdict = outcome.failure == nil ? .passed : .failed
    result.evidence.scenarios.append(outcome)
  }

  private func ask(_ inputs: [String: FSMValue], expecting expected: RuleResult)
    async throws(Finding) -> (
      difference: RuleDifference, reply: RuleReply?
    )
  {
    guard let line else { return (RuleDifference(), nil) }
    line.connection.enqueue(.evaluate(subject: line.subject, inputs: inputs))
    return try await receive(from: line.connection, expecting: expected)
  }

  private func receive(from connection: any Connection, expecting expected: RuleResult)
    async throws(Finding) -> (
      difference: RuleDifference, reply: RuleReply?
    )
  {
    result.evidence.eventsSent += 1
    switch try await connection.receive() {
    case .failure(let breakdown):
      breakdowns += breakdown.kind == .hung ? 10 : breakdown.kind == .died ? 1 : 0
      return (RuleDifference(breakdown: breakdown), nil)
    case .success(.rules(let reply)):
      if reply.grades == nil, !expected.grades.isEmpty { result.evidence.unseen = ["grades"] }
      return (RuleDifference(expected, reply), reply)
    case .success: throw .adapter("the adapter did not answer with outcomes", log: connection.log)
    }
  }

  /// Confirms and simplifies a failure, and adds its finding unless one already speaks of it. Returns its message.
  private func report(
    _ first: RuleDifference, inputs original: [String: FSMValue], expected: RuleResult,
    at step: SourcePosition?
  ) async throws(Finding) -> String {
    guard reported.isDisjoint(with: first.names) else {
      return "\(result.name.text) goes wrong for \(arguments(original))"
    }
    reported.formUnion(first.names)
    line?.connection.restart()
    var (inputs, expected): ([String: FSMValue], RuleResult) = (original, expected)
    var seen: (difference: RuleDifference, reply: RuleReply?) = try await ask(
      inputs, expecting: expected)
    guard seen.difference.names == first.names else {
      let message = "\(result.name.text) gave two different results for \(arguments(inputs))"
      result.evidence.findings.append(
        Finding(.nondeterminism, message, at: step ?? result.name.position, inputs: inputs))
      return message
    }
    if let analysis, first.breakdown?.kind != .hung {
      inputs = await analysis.simplify(inputs) { candidate in
        guard let right = try? analysis.rules.evaluate(candidate),
          let again = try? await ask(candidate, expecting: right),
          again.difference.names == first.names
        else { return false }
        (expected, seen) = (right, again)
        return true
      }
    }
    let all: [DecisionRule] = rules?.rules ?? []
    let named: [Int] = all.indices.filter {
      !Set(first.names).isDisjoint(
        with: all[$0].outcomes.map(\.name.text) + all[$0].changes.map(\.fact.text))
    }
    let blamed: [Int] =
      [named.filter(expected.fired.contains), named, expected.fired].first { !$0.isEmpty } ?? []
    let given: String =
      seen.reply.map { RuleResult($0).spelled } ?? seen.difference.breakdown?.summary ?? ""
    let message: String =
      "\(result.name.text) "
      + (seen.difference.breakdown?.sentence("for \(arguments(inputs))")
        ?? "gave \(given) for \(arguments(inputs)); the spec says \(expected.spelled)")
    let detail: [String] =
      ["✗ \(arguments(inputs)) -> \(given)    expected \(expected.spelled)"]
      + Finding.quoting(seen.difference.breakdown?.log ?? [])
      + ScenarioText.advice(
        blamed.first.map { "\(all[$0].name.text) for \(arguments(inputs))" } ?? arguments(inputs),
        for: result.name.text,
        steps: [self.step(inputs, expected)])
    let position: SourcePosition =
      blamed.first.map { all[$0].name.position } ?? step ?? result.name.position
    result.evidence.findings.append(
      Finding(
        seen.difference.breakdown?.code ?? .mismatch, message, at: position, inputs: inputs,
        detail: detail))
    let unknown: [String] = seen.difference.extra.map(\.name).filter {
      rules?.outcomeNames.contains($0) == false
    }
    result.evidence.disagreements.append(
      Disagreement(
        failed: blamed, strays: unknown.map { Disagreement.Stray(from: 0, label: "", to: $0) }))
    return message
  }

  private func visit(_ outcome: RuleResult, label: String) -> Visit {
    guard let rules else { return Visit(label: label) }
    return Visit(label: label, rules: outcome.fired.map { RuleFiring(rules, $0) })
  }

  /// The inputs in the order in which the spec declares them.
  private func arguments(_ inputs: [String: FSMValue]) -> String {
    let names: [String] = rules?.inputs.map(\.name.text) ?? inputs.keys.sorted()
    return "("
      + names.map { "\(Spelling.name($0)): \(inputs[$0] ?? .null)" }.joined(separator: ", ") + ")"
  }

  private func step(_ inputs: [String: FSMValue], _ outcome: RuleResult) -> String {
    "\(arguments(inputs)) -> \(outcome.spelled)"
  }
}
