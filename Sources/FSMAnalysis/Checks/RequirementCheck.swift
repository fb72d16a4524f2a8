import FSMModel

/// Checks one requirement against a graph.
struct RequirementCheck {
  private let requirement: Requirement<Int>
  private let graph: StateGraph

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
    let states: [Int] = requirement.states
    switch requirement.form {
    case .canReach:
      return checkCanReach(states[0])
    case .canAlwaysReach:
      return checkCanAlwaysReach(states[0])
    case .eventually:
      return checkEventually(states[0])
    case .onlyAfter:
      return check(states[0], onlyAfter: states[1]) ?? checkAllAreReached([states[0]])
    case .never:
      return checkNever(states) ?? checkAllAreReached(states)
    case .always(let test):
      return checkAlways(test) ?? checkAllAreReached(test.mentionedStates)
    }
  }

  // MARK: - The forms

  private func checkCanReach(_ state: Int) -> Finding? {
    guard graph.isComplete, !graph.isReached(state) else { return nil }
    guard graph.inexactNodes(withArrowsTo: [state]).isEmpty else {
      return unsettled("no path to \(graph.cited(state: state)) was found")
    }
    return failure("no path leads to \(graph.cited(state: state))")
  }

  private func checkCanAlwaysReach(_ state: Int) -> Finding? {
    guard let first = graph.canReach([state]).firstIndex(of: false) else { return nil }

    let cited: String = graph.cited(state: state)
    let doubtful: Set<Int> = graph.inexactNodes(withArrowsTo: [state])
    guard let node = graph.canReach([state], orAnyOf: doubtful).firstIndex(of: false) else {
      return unsettled("no way to \(cited) was found from \(graph.cited(node: first))")
    }
    return failure(
      "there is no way to \(cited) from \(graph.cited(node: node))",
      by: graph.shortestPath(to: node),
      check: "reach \(spelled(state))")
  }

  private func checkEventually(_ state: Int) -> Finding? {
    let cited: String = graph.cited(state: state)
    switch Avoidance(of: state, in: graph).shortestCounterexample() {
    case nil:
      return nil
    case .deadEnd(let path):
      if let end = path.last?.target, graph.inexact.contains(end) {
        return unsettled("no way on was found from \(graph.cited(node: end))")
      }
      return failure(
        "this path ends without reaching \(cited)", by: path, remark: "no way on",
        check: "reach \(spelled(state))")
    case .loop(let stem, let loop):
      let events: String = loop.count == 1 ? "the last event" : "the last \(loop.count) events"
      return failure(
        "a loop can avoid \(cited) for ever", by: stem + loop, remark: "\(events) can repeat",
        check: "expect in(\(spelled(state)))")
    }
  }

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
    guard let node = graph.firstConfiguration(breaking: test) else { return nil }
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

    let cited: String = graph.cited(state: unreached)
    let message = "\(title) holds, but \(cited) is never reached, so it checks nothing about it"
    return Finding(.vacuous, message, at: requirement.position)
  }

  // MARK: - Wording

  private var machine: Machine { graph.machine }

  private var spelling: String { requirement.spelled(machine.states.spelling) }

  private var title: String {
    guard let name = requirement.name else { return "'\(spelling)'" }
    return "\(Spelling.quoted(name)) (\(spelling))"
  }

  private func unsettled(_ cause: String) -> Finding {
    .notFound(
      "\(title) is not settled: \(cause)", sampling: graph.sampled, at: requirement.position)
  }

  private func failure(_ cause: String) -> Finding {
    let message = "\(machine.name.text) breaks \(title): \(cause)"
    return Finding(.requirement, message, at: requirement.position)
  }

  private func failure(
    _ cause: String, by path: [StateGraph.Edge], remark: String? = nil, check: String
  ) -> Finding {
    let scenario: String = requirement.name ?? spelling
    return graph.explain(failure(cause), by: path, remark: remark, scenario: scenario, check: check)
  }

  private func spelled(_ state: Int) -> String {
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
