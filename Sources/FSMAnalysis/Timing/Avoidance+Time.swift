import FSMModel

// Only so many events fit before a deadline. So a loop can go on for ever only if it starts afresh
// every timer that runs in it.
extension Avoidance {
  enum Punctuality {
    /// A path on which the time is up, with the index of the edge from which it is measured.
    case late([Edge], beginning: Int)
    case inTime
    case unknown
  }

  /// A place on the way round a loop.
  private struct Place: Hashable {
    let node: Int
    /// The timers that have been running since the loop began.
    let unbroken: [Int]
  }

  /// A path on which the goal has still not been met some time after a wait began.
  func path(stillWaitingAfter time: Milliseconds) -> Punctuality {
    let origins: [TimedSearch.Origin] = allBeginnings.compactMap { edge, depth in
      var origin: TimedSearch.Origin? = graph.origin(after: edge, withStopwatchAt: time)
      origin?.depth = depth
      return origin
    }

    var search = TimedSearch(for: goal, in: graph)
    switch search.pathThatIsLate(from: origins) {
    case .found(let edges):
      let way: [Edge] = graph.shortestPath(endingWith: edges[0])
      return .late(way + edges.dropFirst(), beginning: way.count - 1)
    case .notFound: return .inTime
    case .gaveUp: return .unknown
    }
  }

  /// Whether time can pass without end among configurations that all lead to one another.
  func letsTimePass(in component: ArraySlice<Int>) -> Bool {
    let members = Set(component)
    let inside: [StateGraph.PackedEdge] = component.flatMap(graph.edges(from:)).filter { edge in
      members.contains(edge.target) && avoidsGoal(edge)
    }
    let running: [Int] = component.first.map(graph.deadlines(of:))?.timers ?? []
    return inside.reduce(running, timers(among:notStartedBy:)).isEmpty
  }

  /// A shortest loop that starts afresh all the timers that run where it begins.
  func loopThatRestartsTimers(
    of origin: Int, longest: Int, isAllowed: (StateGraph.PackedEdge) -> Bool
  ) -> [Edge]? {
    let beginning = Place(node: origin, unbroken: graph.deadlines(of: origin).timers)
    var arrivals: [Place: (edge: Edge, from: Place)] = [:]
    var level: [Place] = [beginning]
    var length = 0

    while !level.isEmpty, length < longest {
      var nextLevel: [Place] = []
      for place in level {
        for edge in graph.edges(from: place.node) where isAllowed(edge) {
          let arrival = (edge: edge.unpacked(from: place.node), from: place)
          let next = Place(
            node: edge.target, unbroken: timers(among: place.unbroken, notStartedBy: edge))
          if next == Place(node: origin, unbroken: []) {
            return sequence(first: arrival) { arrivals[$0.from] }.map(\.edge).reversed()
          }

          guard next != beginning, arrivals[next] == nil else { continue }
          arrivals[next] = arrival
          nextLevel.append(next)
        }
      }
      level = nextLevel
      length += 1
    }
    return nil
  }

  private func timers(among timers: [Int], notStartedBy edge: StateGraph.PackedEdge) -> [Int] {
    let starts: [Route.TimerStart] = graph.routes[edge.route].timerStarts
    return timers.filter { timer in !starts.contains { $0.timer == timer } }
  }
}
