import FSMModel

// The requirements that wait for a goal.
extension RequirementCheck {
  /// The most states of a loop that a message names.
  private static let mostStatesNamed: Int = 5

  func checkCanReach(_ goal: Goal<Int>) throws(GoalMap.Fault) -> Finding? {
    guard graph.isComplete else { return nil }
    // This needs no edges, which a large graph keeps only if it must.
    if let state = goal.onlyState, requirement.allowance == nil, graph.isReached(state) {
      return nil
    }

    let map = try GoalMap(of: goal, in: graph)
    guard let isReached = isReachedFromStart(map) else { return tooManyTimings }
    guard !isReached else { return nil }

    let notFound = "no path to \(cited(goal)) was found"
    guard nodes(among: graph.inexact, thatMayLeadTo: map).isEmpty else {
      return unsettled(notFound)
    }
    guard nodes(among: graph.nodes(at: graph.hidingBounds), thatMayLeadTo: map).isEmpty else {
      return unsettled(notFound, by: graph.hidingBounds)
    }
    return failure("no \(such)path leads to \(cited(goal))")
  }

  func checkCanAlwaysReach(_ goal: Goal<Int>) throws(GoalMap.Fault) -> Finding? {
    let map = try GoalMap(of: goal, in: graph)
    let steps: Int? = requirement.mostSteps
    guard let first = graph.canReach(map, within: steps).firstIndex(of: false) else {
      return checkEveryMoment(canReach: goal, map)
    }

    func firstWithNoWay(evenFrom doubtful: Set<Int>) -> Int? {
      graph.canReach(map, within: steps, orAnyOf: nodes(among: doubtful, thatMayLeadTo: map))
        .firstIndex(of: false)
    }

    let notFound = "no way to \(cited(goal)) was found from \(graph.cited(node: first))"
    guard firstWithNoWay(evenFrom: graph.inexact) != nil else { return unsettled(notFound) }

    let doubtful: Set<Int> = graph.inexact.union(graph.nodes(at: graph.hidingBounds))
    guard let node = firstWithNoWay(evenFrom: doubtful) else {
      let finding: Finding = unsettled(notFound, by: graph.hidingBounds)
      return graph.explain(finding, by: graph.shortestPath(to: first))
    }
    return failure(
      "there is no \(such)way to \(cited(goal)) from \(graph.cited(node: node))",
      by: graph.shortestPath(to: node), check: steps == nil ? stepThatReaches(goal) : nil)
  }

  func checkEventually(_ goal: Goal<Int>) throws(GoalMap.Fault) -> Finding? {
    let avoidance = Avoidance(
      of: try GoalMap(of: goal, in: graph), countsSteps: countsSteps, in: graph)
    if avoidance.nodes.isEmpty, !graph.starts.isEmpty {
      return vacuous("that is so at the start, and says nothing of what follows; try 'leads to'")
    }
    return counterexample(to: goal, in: avoidance) ?? waitCutShort(for: goal, in: avoidance)
  }

  func check(_ cause: Goal<Int>, leadsTo goal: Goal<Int>) throws(GoalMap.Fault) -> Finding? {
    let causeMap = try GoalMap(of: cause, in: graph)
    guard causeMap.isEverMet else {
      return graph.isProof ? vacuous("no path comes to \(cited(cause)), so it checks nothing") : nil
    }

    let avoidance = Avoidance(
      of: try GoalMap(of: goal, in: graph), after: causeMap, countsSteps: countsSteps, in: graph)
    return counterexample(to: goal, in: avoidance) ?? waitCutShort(for: goal, in: avoidance)
  }

  private var countsSteps: Bool { requirement.mostSteps != nil }

  /// There is no answer if the search gives up.
  private func isReachedFromStart(_ map: GoalMap) -> Bool? {
    if let time = requirement.mostTime { return isReachedFromStart(map, within: time) }
    guard let steps = requirement.mostSteps else { return map.isEverMet }

    let reaches: [Bool] = graph.canReach(map, within: steps)
    return graph.starts.contains { map.routeMeets[$0.route] || reaches[$0.target] }
  }

  /// Those of some configurations from which a step that was not tried might lead to a goal.
  private func nodes(among doubtful: Set<Int>, thatMayLeadTo map: GoalMap) -> Set<Int> {
    map.onlyStates.map { graph.nodes(among: doubtful, withArrowsTo: $0) } ?? doubtful
  }

  /// A path on which the goal is still awaited where the search stops.
  private func waitCutShort(for goal: Goal<Int>, in avoidance: Avoidance) -> Finding? {
    // To defer one more event makes a wait longer, but is no way to avoid a goal for ever.
    let bounds: [Bound] = graph.hidingBounds.filter { bound in
      bound != .deferredEvents || requirement.mostSteps != nil
    }
    let cut: Set<Int> = graph.nodes(at: bounds)
    guard let node = avoidance.nodes.lazy.map(Int.init).first(where: cut.contains) else {
      return nil
    }

    let finding: Finding = unsettled("this path has not come to \(cited(goal))", by: bounds)
    return graph.explain(finding, by: avoidance.stem(to: node))
  }

  private func counterexample(to goal: Goal<Int>, in avoidance: Avoidance) -> Finding? {
    guard let time = requirement.mostTime, let allowance = requirement.allowance else {
      return untimedCounterexample(to: goal, in: avoidance)
    }

    switch avoidance.path(stillWaitingAfter: time) {
    case .late(let path, let beginning):
      return failure(
        "this path has not come to \(cited(goal)) after \(allowance)", by: path,
        check: stepThatExpects(goal), ending: .timeIsUp(time, since: beginning))
    case .inTime:
      return nil
    case .unknown:
      return untimedCounterexample(to: goal, in: avoidance) ?? tooManyTimings
    }
  }

  private func untimedCounterexample(to goal: Goal<Int>, in avoidance: Avoidance) -> Finding? {
    switch avoidance.shortestCounterexample() {
    case .deadEnd(let path):
      guard let end = path.last?.target else { return nil }
      guard !graph.inexact.contains(end) else {
        return unsettled("no way on was found from \(graph.cited(node: end))")
      }
      return failure(
        "this path ends in \(graph.cited(node: end)) without reaching \(cited(goal))", by: path,
        remark: "no way on", check: stepThatReaches(goal) ?? stepThatExpects(goal))

    case .loop(let stem, let loop):
      let events: String = loop.count == 1 ? "the last event" : "the last \(loop.count) events"
      return failure(
        "a loop through \(states(on: loop)) can avoid \(cited(goal)) for ever", by: stem + loop,
        remark: "\(events) can repeat", check: stepThatExpects(goal))

    case nil:
      guard let steps = requirement.mostSteps, let path = avoidance.path(stillWaitingAfter: steps)
      else { return nil }
      return failure(
        "this path has not come to \(cited(goal)) after \(Spelling.count(steps, "step"))", by: path,
        check: stepThatExpects(goal))
    }
  }

  // MARK: - Wording

  /// What stands before "path" or "way", where the requirement limits their length.
  var such: String {
    switch requirement.allowance {
    case nil: ""
    case .steps: "short enough "
    case .time: "quick enough "
    }
  }

  func cited(_ goal: Goal<Int>) -> String {
    goal.onlyState.map(graph.cited(state:)) ?? Spelling.cited(goal.spelled(spelled))
  }

  private func states(on loop: [StateGraph.Edge]) -> String {
    let names: [String] = loop.compactMap(\.source).map { machine.describe(graph[$0].leaves) }
    return names.distinct.prefix(Self.mostStatesNamed).map(Spelling.cited).joined(separator: ", ")
  }

  func stepThatReaches(_ goal: Goal<Int>) -> String? {
    goal.onlyState.map { "reach \(spelled($0))" }
  }

  /// There is none for a goal with an output, as `expect` cannot see those.
  private func stepThatExpects(_ goal: Goal<Int>) -> String? {
    let claims: [String] = goal.states.map { "in(\(spelled($0)))" } + goal.tests.map(\.description)
    guard claims.count == goal.alternatives.count else { return nil }
    return "expect " + claims.joined(separator: " || ")
  }
}
