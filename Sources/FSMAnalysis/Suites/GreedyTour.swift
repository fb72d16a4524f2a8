import FSMModel

/// A tour that goes to the nearest untaken transition each time.
struct GreedyTour {
  private typealias Edge = StateGraph.Edge

  /// A transition, with the end of a shortest path that takes it.
  private struct Goal {
    let transition: Int
    let edge: Edge
  }

  /// The search for a way on is bounded, because starting afresh always works.
  private static let mostConfigurationsSearched: Int = 20_000
  /// A test goes on even if that is this many edges longer than starting afresh.
  private static let longestDetour: Int = 2

  private let graph: StateGraph
  /// For each transition, whether it can be taken and has not been yet.
  private var isWanted: [Bool]
  private var tests: [[Edge]] = []

  static func tests(in graph: StateGraph) -> [[StateGraph.Edge]] {
    var tour = GreedyTour(graph: graph)
    for goal in tour.goals {
      tour.reach(goal)
    }
    return tour.tests
  }

  private init(graph: StateGraph) {
    self.graph = graph
    isWanted = graph.firstTaken.map { $0?.target != nil }
  }

  /// In the order in which the search met them, so that the first still wanted is the nearest to
  /// the start.
  private var goals: [Goal] {
    let all: [Goal] = graph.firstTaken.enumerated().compactMap { transition, edge in
      edge.map { Goal(transition: transition, edge: $0) }
    }
    // The start has no source, and comes before every configuration.
    return all.sorted { ($0.edge.source ?? .min) < ($1.edge.source ?? .min) }
  }

  private mutating func reach(_ goal: Goal) {
    while isWanted[goal.transition] {
      let afresh: [Edge] = graph.shortestPath(endingWith: goal.edge)
      let onward: [Edge]? = wayOn(longest: afresh.count + Self.longestDetour)
      follow(onward ?? afresh)
    }
  }

  /// A shortest path from the end of the last test to any wanted transition.
  private func wayOn(longest: Int) -> [Edge]? {
    guard let end = tests.last?.last?.target else { return nil }

    return graph.shortestPath(
      from: end, longest: longest, mostVisited: Self.mostConfigurationsSearched
    ) { edge in
      let takesWanted: Bool = graph.routes[edge.route].transitions.contains { isWanted[$0] }
      return takesWanted ? .goal : .allowed
    }
  }

  private mutating func follow(_ path: [Edge]) {
    for edge in path {
      if edge.isStart {
        tests.append([])
      }
      tests[tests.count - 1].append(edge)

      for transition in graph.route(of: edge).transitions {
        isWanted[transition] = false
      }
    }
  }
}
