import FSMModel

/// Checks one requirement of a rule set: on its boundary values, and then by solving.
struct RuleRequirementCheck {
  private typealias Inputs = [String: Value]

  private enum Standing {
    case holds
    /// No inputs satisfy its condition.
    case vacuous
    case broken(by: Inputs)
    case undecided
  }

  private static let effortForProof: Int = 5_000_000

  private let requirement: RuleRequirement
  private let rules: RuleSet
  private var standing: Standing = .holds

  /// - Parameter areAll: Whether any other inputs would behave like one of these.
  init(
    _ requirement: RuleRequirement, of rules: RuleSet, trying tried: [[String: Value]], areAll: Bool
  ) {
    self.requirement = requirement
    self.rules = rules

    let concerned: [Inputs] = tried.filter(isAbout)
    if let breach = concerned.first(where: isBroken) {
      standing = .broken(by: breach)
    } else if areAll, !comparesArguments {
      standing = concerned.isEmpty ? .vacuous : .holds
    } else {
      standing = solve(mayBeVacuous: concerned.isEmpty)
    }
  }

  var isUndecided: Bool {
    guard case .undecided = standing else { return false }
    return true
  }

  private var condition: Expr {
    requirement.condition ?? Expr(.literal(.bool(true)), at: requirement.position)
  }

  /// Whether it names an argument that some rule has to work out, whose boundaries are not sampled.
  private var comparesArguments: Bool {
    requirement.outcome?.arguments.isEmpty == false
      && rules.outcomeArguments.contains { $0.constant == nil }
  }

  /// Inputs on which the condition cannot be worked out count, so that this is reported.
  private func isAbout(_ inputs: Inputs) -> Bool {
    var evaluator = Evaluator(rules, inputs: inputs)
    return (try? evaluator.holds(condition)) != false
  }

  /// Inputs on which the rules themselves go wrong have a finding of their own.
  private func isBroken(by inputs: Inputs) -> Bool {
    guard isAbout(inputs), let result = try? rules.evaluate(inputs) else { return false }
    return !rules.holds(condition, inputs) || !requirement.isMet(by: result)
  }

  // MARK: - Solving

  private func solve(mayBeVacuous: Bool) -> Standing {
    let solver = Solver(for: rules.inputs, effort: Effort(Self.effortForProof))
    let search = RuleSearch(rules: rules, solver: solver)

    let pieces = RulePartition(
      among: rules.trialOrder, of: rules, within: rules.index?.extent(of: condition), for: .all,
      effort: solver.effort)
    let breach: RuleSearch.Answer = search.firstFind(in: pieces) { piece in
      let tried: RuleSet = rules.trying(only: piece.rules)
      return search.inputs { try piece.contains(&$0) && isBroken(at: &$0, trying: tried) }
    }

    switch breach {
    case .found(let region):
      return .broken(by: solver.arguments(at: region.point))
    case .undecided:
      return .undecided
    case .impossible:
      guard mayBeVacuous, case .impossible = search.inputs(satisfying: { try $0.holds(condition) })
      else {
        return .holds
      }
      return .vacuous
    }
  }

  private func isBroken(at tracker: inout Tracker, trying tried: RuleSet) throws -> Bool {
    guard (try? tracker.holds(condition)) != false else { return false }
    let result: RuleResult = try tracker.evaluate(tried, for: tracker.ownArguments)

    // Whether each argument has the value in question must be the same throughout the region.
    for outcome in result.fired.flatMap({ rules.rules[$0].outcomes }) {
      for (label, wanted) in requirement.outcome?.arguments ?? [] {
        guard let given = outcome[label.text] else { continue }
        _ = try tracker.areEqual(tracker.term(for: given), tracker.term(for: wanted))
      }
    }
    return isBroken(by: tracker.solver.arguments(at: tracker.point))
  }

  // MARK: - Wording

  func finding(sampling sampled: [String]) -> Finding? {
    switch standing {
    case .holds:
      nil
    case .vacuous:
      Finding(
        .vacuous, "\(title) holds, but no inputs satisfy its condition", at: requirement.position)
    case .undecided:
      .heldSoFar("\(title) holds", sampling: sampled, at: requirement.position)
    case .broken(let inputs):
      failure(for: rules.rounding(inputs, while: isBroken(by:)))
    }
  }

  private var title: String {
    guard let name = requirement.name else { return "'\(requirement)'" }
    return "\(Spelling.quoted(name)) (\(requirement))"
  }

  private func failure(for inputs: Inputs) -> Finding {
    let given: String = Spelling.arguments(inputs)
    do {
      var evaluator = Evaluator(rules, inputs: inputs)
      _ = try evaluator.holds(condition)
      let result: RuleResult = try rules.evaluate(inputs)

      let fired: [String] = result.fired.map { rules.rules[$0].name.cited }
      let cause: String =
        fired.isEmpty ? "as no rule matches" : "by " + fired.joined(separator: ", ")
      let message = """
        \(rules.name.text) breaks \(title): \(given) gives \(result.spelled), \(cause)
        """
      return Finding(.requirement, message, at: requirement.position, inputs: inputs)
    } catch {
      return Finding(
        error.code, "\(error.message), for \(given)", at: error.position, inputs: inputs)
    }
  }
}
