import FSMModel

/// Says why the path of an assertion is not as its test says.
struct PathWording {
  let subject: String
  /// The path, as far as the step that went wrong.
  let exchanges: [Exchange]
  let problem: PathProblem

  var cause: String {
    switch problem {
    case .threw(let breakdown):
      "\(subject) threw: \(breakdown.explanation ?? "")"
    case .rejected:
      "\(subject) rejected \(lastEvent)"
    case .accepted:
      "\(subject) accepted \(lastEvent), which it should reject"
    case .changed:
      "\(subject) changed on \(lastEvent), which it should reject"
    case .emitted(let outputs):
      "\(subject) emitted \(outputs.spelled) on \(lastEvent), which it should reject"
    case .nothingShown:
      "the adapter shows nothing of \(subject), so there is no telling whether it rejected \(lastEvent)"
    case .stateNotShown:
      "the adapter does not show the state of \(subject)"
    case .wrongState(let reached, let wanted):
      "\(subject) reached \(Spelling.cited(reached)), not \(Spelling.cited(wanted))"
    }
  }

  var table: [String] {
    var rows: [ScenarioText.Row] = exchanges.map(Wording.row(for:))
    rows[rows.count - 1].remark = remark
    return Wording.table(rows)
  }

  private var remark: String {
    switch problem {
    case .accepted, .changed, .emitted, .nothingShown: "expected rejected"
    case .wrongState(_, let wanted): "expected \(wanted)"
    case .threw, .rejected, .stateNotShown: ""
    }
  }

  /// The last event, with the state that it was sent in.
  private var lastEvent: String {
    let source: String = Wording.state(in: exchanges[max(0, exchanges.count - 2)].observation)
    return "\(Wording.cited(exchanges[exchanges.count - 1].stimulus)) in \(Spelling.cited(source))"
  }
}

/// What is said of assertions that have no spec.
extension Wording {
  static func assertionFailure(_ cause: String, table: [String]) -> String {
    paragraphs([cause], table.map { "  " + $0 }).joined(separator: "\n")
  }

  static func haltedAssertion(on subject: String, by halt: Finding, awaiting: Stimulus?) -> String {
    guard halt.code == .interrupted else { return "\(subject) failed: \(halt.message)" }
    return "the check of \(Spelling.cited(subject)) was interrupted\(clause(awaiting: awaiting))"
  }

  static func haltedAssertion(on subject: String, for inputs: [String: Value], by halt: Finding)
    -> String
  {
    guard halt.code == .interrupted else {
      return failure(of: subject, for: inputs, saying: halt.message)
    }
    return haltedAssertion(on: subject, by: halt, awaiting: .evaluate(inputs))
  }

  private static func failure(
    of subject: String, for inputs: [String: Value], saying cause: String
  ) -> String {
    "\(subject) failed for \(Spelling.arguments(inputs)): \(cause)"
  }

  static func failedAssertion(on subject: String, _ failure: RuleFailure) -> String {
    guard let reply = failure.observation.ruleReply else {
      let cause: String = failure.observation.breakdown?.explanation ?? ""
      return Self.failure(of: subject, for: failure.inputs, saying: cause)
    }

    let inputs: String = Spelling.arguments(failure.inputs)
    return
      "\(subject) gave \(RuleResult(reply).spelled) for \(inputs), not \(failure.expected.spelled)"
  }
}
