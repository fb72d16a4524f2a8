import FSMModel

/// Puts what goes wrong with a rule set into words.
struct RuleWording {
  let name: Name
  /// There is none where scenarios are all that is known of it.
  let ruleSet: RuleSet?

  /// Inputs and their result, as a scenario writes them.
  func step(_ inputs: [String: Value], giving result: RuleResult) -> String {
    "\(spelled(inputs)) -> \(result.spelled)"
  }

  func scenario(
    firing rule: DecisionRule, for inputs: [String: Value], giving result: RuleResult
  ) -> [String] {
    ScenarioText.scenario(
      "\(rule.name.text) fires", for: name.text, steps: [step(inputs, giving: result)])
  }

  // MARK: Faults of the implementation

  /// - Parameter line: The line of the scenario that it failed, if one did.
  func finding(for fault: RuleFault, at line: SourcePosition?) -> Finding {
    let failure: RuleFailure = fault.failure
    if let other = fault.otherResult {
      var finding: Finding = NondeterminismWording(failure.observation, other)
        .finding(of: name, "for \(spelled(failure.inputs))")
      finding.position = line ?? name.position
      finding.inputs = failure.inputs
      return finding
    }

    let suspect: Name? = ruleSet.flatMap { ruleSet in
      fault.suspects(in: ruleSet).first.map { ruleSet.rules[$0].name }
    }
    var finding: Finding = finding(forRecorded: failure)
    finding.position = suspect?.position ?? line ?? name.position
    finding.detail = detail(of: failure, blaming: suspect)
    return finding
  }

  /// A failure that cannot be looked into.
  func finding(forRecorded failure: RuleFailure) -> Finding {
    let occasion = "for \(spelled(failure.inputs))"
    let breakdown: Breakdown? = failure.observation.breakdown
    let sentence: String =
      breakdown.map { Wording.sentence(for: $0, occasion) }
      ?? "gave \(result(of: failure)) \(occasion); the spec says \(failure.expected.spelled)"
    return Finding(
      breakdown?.code ?? .mismatch, "\(name.text) \(sentence)", at: name.position,
      inputs: failure.inputs)
  }

  /// Why a scenario failed, where another finding speaks of its fault.
  func knownFault(_ failure: RuleFailure, in scenario: Scenario) -> Finding {
    let message = "\(name.text) goes wrong for \(spelled(failure.inputs))"
    return Finding(.scenario, message, at: scenario.name.position)
  }

  /// A recorded assertion on whose inputs the rules have no result.
  func unchecked(_ test: Name, for inputs: [String: Value], cause: Finding) -> Finding {
    let message = """
      the spec does not say what happens for \(Spelling.arguments(inputs)), so \(test.text) was \
      not checked: \(cause.message)
      """
    return Finding(.partial, message, at: test.position, inputs: inputs)
  }

  // MARK: Scenarios that the rules do not bear out

  func finding(
    for problem: RuleScenarioProblem, in scenario: Scenario, at line: SourcePosition,
    inputs: [String: Value]
  ) -> Finding {
    let cause: String =
      switch problem {
      case .falseClaim(let claim):
        "\(Spelling.cited(claim.description)) is not true"
      case .faultyRules(let fault):
        fault.message
      case .wrongOutcomes(let given, let wanted):
        "\(spelled(inputs)) gives \(given.spelled), not \(wanted.spelled)"
      }
    return Finding(.scenario, Wording.inScenario(scenario, cause), at: line, inputs: inputs)
  }

  private func detail(of failure: RuleFailure, blaming rule: Name?) -> [String] {
    let inputs: String = spelled(failure.inputs)
    let title: String = rule.map { "\($0.text) for \(inputs)" } ?? inputs
    let row = ScenarioText.Row(
      "", "\(inputs) -> \(result(of: failure))", remark: "expected \(failure.expected.spelled)")
    return Wording.paragraphs(
      Wording.table([row]),
      Wording.quotation(of: failure.observation.breakdown?.log ?? []),
      Wording.advice(title, for: name, steps: [step(failure.inputs, giving: failure.expected)]))
  }

  private func result(of failure: RuleFailure) -> String {
    if let breakdown = failure.observation.breakdown { return Wording.summary(of: breakdown) }
    return failure.observation.ruleReply.map { RuleResult($0).spelled } ?? ""
  }

  /// The inputs in the order in which the spec declares them.
  private func spelled(_ inputs: [String: Value]) -> String {
    let names: [String] = ruleSet?.inputs.map(\.name.text) ?? inputs.keys.sorted()
    return "(" + Wording.list(names.map { "\(Spelling.name($0)): \(inputs[$0] ?? .null)" }) + ")"
  }
}

extension RuleResult {
  init(_ reply: RuleReply) {
    self.init(outcomes: reply.outcomes, grades: reply.grades ?? [:])
  }
}
