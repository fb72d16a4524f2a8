import FSMModel

/// Checks one requirement against a graph.
struct RequirementCheck {
  let requirement: Requirement<Int>
  let graph: StateGraph

  init(_ requirement: Requirement<Int>, in graph: StateGraph) {
    self.requirement = requirement
    self.graph = graph
  }

  /// What there is to say: that it fails, with a shortest counterexample; that it is vacuous; or
  /// that the values which were tried do not settle it.
  var finding: Finding? {
    if let finding = failureOrVacuity { return finding }
    guard graph.isComplete, !graph.isProof else { return nil }

    // A path that was found is a proof, however much was left out.
    if case .canReach = requirement.form { return nil }
    return .heldSoFar("\(title) holds", sampling: graph.sampled, at: requirement.position)
  }

  private var failureOrVacuity: Finding? {
    do {
      return try check(requirement.form)
    } catch {
      return graph.explain(error.finding, by: graph.shortestPath(to: error.node))
    }
  }

  private func check(_ form: Requirement<Int>.Form) throws(GoalMap.Fault) -> Finding? {
    switch form {
    case .canReach(let goal): try checkCanReach(goal)
    case .canAlwaysReach(let goal): try checkCanAlwaysReach(goal)
    case .eventually(let goal): try checkEventually(goal)
    case .leadsTo(let cause, let goal): try check(cause, leadsTo: goal)
    case .onlyAfter(let later, let earlier):
      check(later, onlyAfter: earlier) ?? checkAllAreReached([later])
    case .never(let states): checkNever(states) ?? checkAllAreReached(states)
    case .always(let test): checkAlways(test) ?? checkAllAreReached(test.mentionedStates)
    }
  }

  // MARK: - What must not happen

  private func check(_ later: Int, onlyAfter earlier: Int) -> Finding? {
    let monitor = PrecedenceMonitor(earlier: earlier, later: later)
    guard let path = graph.shortestPath(breaking: monitor) else { return nil }
    return failure(
      "\(graph.cited(state: later)) is reached without passing \(graph.cited(state: earlier))",
      by: path, check: check(against: later, after: path))
  }

  private func checkNever(_ sequence: [Int]) -> Finding? {
    let monitor = SequenceMonitor(sequence: sequence, states: machine.states)
    guard let path = graph.shortestPath(breaking: monitor) else { return nil }
    let check: String = check(against: sequence[sequence.count - 1], after: path)
    return failure("this path does just that", by: path, check: check)
  }

  private func checkAlways(_ test: Expr) -> Finding? {
    guard let node = GraphTest(test, in: graph).firstBreach else { return nil }
    let path: [StateGraph.Edge] = graph.shortestPath(to: node)

    // The test is false there, or else it cannot be worked out.
    do {
      _ = try machine.holds(test, in: graph[node])
    } catch {
      return graph.explain(error, by: path)
    }
    return failure("it is false in \(graph.cited(node: node))", by: path, check: "expect \(test)")
  }

  /// A requirement that holds is vacuous if it is about a state that is never reached.
  private func checkAllAreReached(_ states: [Int]) -> Finding? {
    guard graph.isProof else { return nil }
    guard let unreached = states.first(where: { !graph.isReached($0) }) else { return nil }

    return vacuous(
      "\(graph.cited(state: unreached)) is never reached, so it checks nothing about it")
  }

  // MARK: - Wording

  var machine: Machine { graph.machine }

  private var spelling: String { requirement.spelled(machine.states.spelling) }

  private var title: String {
    guard let name = requirement.name else { return "'\(spelling)'" }
    return "\(Spelling.quoted(name)) (\(spelling))"
  }

  func vacuous(_ cause: String) -> Finding {
    Finding(.vacuous, "\(title) holds, but \(cause)", at: requirement.position)
  }

  func unsettled(_ cause: String) -> Finding {
    .notFound(
      "\(title) is not settled: \(cause)", sampling: graph.sampled, at: requirement.position)
  }

  func unsettled(because cause: String) -> Finding {
    Finding(.limit, "\(title) is not settled: \(cause)", at: requirement.position)
  }

  func sampled(at moments: String) -> Finding {
    Finding(.sampled, "\(title) holds at \(moments)", at: requirement.position)
  }

  func unsettled(_ cause: String, by bounds: [Bound]) -> Finding {
    let message = """
      \(title) is not settled: \(cause), but the search stops \(machine.clause(on: bounds))
      """
    return Finding(.limit, message, at: requirement.position)
  }

  func failure(_ cause: String) -> Finding {
    let message = "\(machine.name.text) breaks \(title): \(cause)"
    return Finding(.requirement, message, at: requirement.position)
  }

  func failure(
    _ cause: String, by path: [StateGraph.Edge], remark: String? = nil, check: String?,
    ending: TimedPath.Ending? = nil
  ) -> Finding {
    let scenario: String = requirement.name ?? spelling
    return graph.explain(
      failure(cause), by: path, remark: remark, scenario: scenario, check: check, ending: ending)
  }

  func spelled(_ state: Int) -> String {
    machine.states.spelling(of: state)
  }

  /// The step of a scenario that fails where a path has just entered a state. A scenario sees only
  /// states at rest, so for one that is passed through it rules out where the path came to rest.
  private func check(against state: Int, after path: [StateGraph.Edge]) -> String {
    guard let end = path.last?.target, !machine.isActive(state, in: graph[end]) else {
      return "expect !in(\(spelled(state)))"
    }
    return "expect !in(\(graph.stateSpelling(of: end)))"
  }
}
