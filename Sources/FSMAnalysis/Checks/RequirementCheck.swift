import FSMModel

/// Checks one requirement against a graph.
struct RequirementCheck {
  private let requirement: Requirement<Int>
  private let graph: StateGraph

  init(_ requirement: Requirement<Int>, in graph: StateGraph) {
    self.requirement = requirement
    self.graph = graph
  }

  /// What there is to say: that it fails, with a shortest counterexample, or that it is vacuous.
  var finding: Finding? {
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
    return failure("no path leads to \(graph.cited(state: state))")
  }

  private func checkCanAlwaysReach(_ state: Int) -> Finding? {
    guard let node = graph.canReach([state]).firstIndex(of: false) else { return nil }
    return failure(
      "there is no way to \(graph.cited(state: state)) from \(graph.cited(node: node))",
      by: graph.shortestPath(to: node))
  }

  private func checkEventually(_ state: Int) -> Finding? {
    let cited: String = graph.cited(state: state)
    switch Avoidance(of: state, in: graph).shortestCounterexample() {
    case nil:
      return nil
    case .deadEnd(let path):
      return failure("this path ends without reaching \(cited)", by: path, remark: "no way on")
    case .loop(let stem, let loop):
      let events: String = loop.count == 1 ? "the last event" : "the last \(loop.count) events"
      return failure(
        "a loop can avoid \(cited) for ever", by: stem + loop, remark: "\(events) can repeat")
    }
  }

  private func check(_ later: Int, onlyAfter earlier: Int) -> Finding? {
    let monitor = PrecedenceMonitor(earlier: earlier, later: later)
    guard let path = graph.shortestPath(breaking: monitor) else { return nil }
    return failure(
      "\(graph.cited(state: later)) is reached without passing \(graph.cited(state: earlier))",
      by: path)
  }

  private func checkNever(_ sequence: [Int]) -> Finding? {
    let monitor = SequenceMonitor(sequence: sequence, states: machine.states)
    guard let path = graph.shortestPath(breaking: monitor) else { return nil }
    return failure("this path does just that", by: path)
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
    return failure("it is false in \(graph.cited(node: node))", by: path)
  }

  /// A requirement that holds is vacuous if it is about a state that is never reached.
  private func checkAllAreReached(_ states: [Int]) -> Finding? {
    guard graph.isComplete else { return nil }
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

  private func failure(_ cause: String) -> Finding {
    let message = "\(machine.name.text) breaks \(title): \(cause)"
    return Finding(.requirement, message, at: requirement.position)
  }

  private func failure(
    _ cause: String, by path: [StateGraph.Edge], remark: String? = nil
  ) -> Finding {
    let scenario = "breaks: \(requirement.name ?? spelling)"
    return graph.explain(failure(cause), by: path, remark: remark, scenario: scenario)
  }
}
