import FSMModel

extension RuleAnalysis {
  func wordFindings() -> [Finding] {
    var all: [Finding] = unfiredRules.compactMap(finding(forUnfired:))
    all += GapWording(rules: rules).findings(for: survey.gaps)
    if areGapsUndecided {
      all.append(
        .heldSoFar("\(rules.name.cited) has no gap", sampling: sampled, at: rules.name.position))
    }
    if survey.faults.isEmpty {
      all += Finding.noFailureSoFar(in: undecidedRisks, sampling: sampled)
    }
    all += survey.faults.map { fault in
      let message = "\(fault.finding.message), for \(Spelling.arguments(fault.inputs))"
      return Finding(fault.finding.code, message, at: fault.finding.position, inputs: fault.inputs)
    }

    return all
  }

  private func finding(forUnfired rule: Int) -> Finding? {
    let name: Name = rules.rules[rule].name
    if undecidedRules.contains(rule) {
      return .notFound(
        "no inputs that fire \(name.cited) were found", sampling: sampled, at: name.position)
    }

    func shadowed(_ cause: String, inputs: [String: Value]? = nil) -> Finding {
      Finding(
        .ruleShadowed, "\(name.cited) never fires: \(cause)", at: name.position, inputs: inputs)
    }
    guard rules.policy != .chain else {
      return shadowed("its condition is never true when its turn comes")
    }

    switch search.inputs(whereAlone: rule, .fires) {
    case .impossible:
      return shadowed("its condition is never true")
    case .undecided:
      return shadowed("its condition is never true, or another rule always comes first")
    case .found(let region):
      // Where the rules cannot be evaluated at all, that has a finding of its own.
      let inputs: [String: Value] = rules.rounding(search.solver.arguments(at: region.point)) {
        rules.matches(rule, $0)
      }
      guard let winner = try? rules.evaluate(inputs).fired.first else { return nil }
      let rival: String = rules.rules[winner].name.cited
      return shadowed(
        "wherever it matches, another rule such as \(rival) comes first", inputs: inputs)
    }
  }
}
