import FSMModel

// Whether a goal can be reached, where that depends on the time.
extension RequirementCheck {
  var tooManyTimings: Finding {
    unsettled(because: "its timers can overlap in too many ways to follow them all")
  }

  /// There is no answer if the search gives up.
  func isReachedFromStart(_ map: GoalMap, within time: Milliseconds) -> Bool? {
    if graph.starts.contains(where: { map.isMet(by: $0.route, arrivingIn: $0.target) }) {
      return true
    }

    var search = TimedSearch(for: map, in: graph)
    let origins: [TimedSearch.Origin] = graph.starts.compactMap {
      graph.origin(after: .start($0), withStopwatchAt: time)
    }
    return switch search.pathToGoal(from: origins) {
    case .found: true
    case .notFound: false
    case .gaveUp: nil
    }
  }

  /// The graph shows that each configuration has a way to the goal at some time. This looks for a
  /// time at which it has none, or none that is quick enough.
  func checkEveryMoment(canReach goal: Goal<Int>, _ map: GoalMap) -> Finding? {
    guard !machine.timers.isEmpty, graph.isComplete else { return nil }
    let isSure: [Bool] = nodesThatReachAtAnyTime(map)
    var search = TimedSearch(for: map, in: graph)
    var isProved = true

    for node in 0..<graph.count where !isSure[node] {
      guard let resting = graph.deadlines(of: node).whileNoneIsDue else { continue }
      isProved = isProved && resting.areInStep

      for times in resting.extremes.prefix(resting.areInStep ? 1 : .max) {
        let stopwatch: Deadlines? = requirement.mostTime.map {
          times.starting(Timetable.stopwatch, for: $0)
        }
        switch search.pathToGoal(from: [.init(node: node, deadlines: stopwatch ?? times)]) {
        case .found: continue
        case .notFound: return noWay(to: goal, from: node, at: times)
        case .gaveUp: return tooManyTimings
        }
      }
    }

    guard !isProved else { return nil }
    return sampled(at: "the earliest and latest moments, but where timers overlap there are others")
  }

  private func noWay(to goal: Goal<Int>, from node: Int, at times: Deadlines) -> Finding {
    let cause = "there is no \(such)way to \(cited(goal)) from \(graph.cited(node: node))"
    guard graph.isProof else { return unsettled(cause + " that was found") }
    guard graph.hidingBounds.isEmpty else { return unsettled(cause, by: graph.hidingBounds) }

    let check: String? = requirement.allowance == nil ? stepThatReaches(goal) : nil
    return failure(
      cause + " at this moment", by: graph.shortestPath(to: node), check: check, ending: .at(times))
  }

  /// For each configuration, whether it has a way to the goal however long its timers have left.
  ///
  /// An event can be sent at once. A wait is sure only if it is whichever timer runs out, and only
  /// if the time is not limited.
  private func nodesThatReachAtAnyTime(_ map: GoalMap) -> [Bool] {
    var isSure: [Bool] = (0..<graph.count).map(map.holds(in:))
    func leadsOn(_ edge: StateGraph.PackedEdge) -> Bool {
      map.routeMeets[edge.route] || isSure[edge.target]
    }

    var hasGrown = true
    while hasGrown, !Task.isCancelled {
      hasGrown = false
      for node in (0..<graph.count).reversed() where !isSure[node] {
        let byTimer = Dictionary(grouping: graph.edges(from: node)) {
          graph.inputs[$0.input].expiringTimer
        }
        let waits: [[StateGraph.PackedEdge]] = byTimer.filter { $0.key != nil }.map(\.value)
        let canWait: Bool = requirement.mostTime == nil && !waits.isEmpty
        let byWaiting: Bool = canWait && waits.allSatisfy { $0.contains(where: leadsOn) }

        if byWaiting || byTimer[nil, default: []].contains(where: leadsOn) {
          isSure[node] = true
          hasGrown = true
        }
      }
    }
    return isSure
  }
}

extension StateGraph {
  /// The beginning of a search that measures the time from an edge.
  func origin(after edge: Edge, withStopwatchAt time: Milliseconds) -> TimedSearch.Origin? {
    let before: Deadlines = edge.source.map(deadlines(of:)) ?? .none
    guard let node = edge.target, let arrival = deadlines(after: edge, given: before) else {
      return nil
    }
    return .init(
      node: node, deadlines: arrival.starting(Timetable.stopwatch, for: time), edge: edge)
  }
}
