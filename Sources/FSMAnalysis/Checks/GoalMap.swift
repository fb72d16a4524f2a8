import FSMModel

/// Where in a graph a goal is met: in which configurations, and on the way by which routes.
struct GoalMap {
  /// A configuration in which one of the goal's tests cannot be worked out.
  struct Fault: Error {
    let node: Int
    let finding: Finding
  }

  private let goal: Goal<Int>
  private let graph: StateGraph
  private let nodeHolds: [Bool]
  let routeMeets: [Bool]

  init(of goal: Goal<Int>, in graph: StateGraph) throws(Fault) {
    self.init(of: goal, in: graph, holding: try Self.nodes(where: goal.tests, in: graph))
  }

  /// The map of being in one of some states.
  init(ofStates states: [Int], in graph: StateGraph) {
    self.init(of: Goal(states.map { .state($0) }), in: graph, holding: nil)
  }

  private init(of goal: Goal<Int>, in graph: StateGraph, holding passesTest: [Bool]?) {
    self.goal = goal
    self.graph = graph

    let states: [Int] = goal.states
    let stateSet = StateSet(states, packing: graph.packing)
    nodeHolds = (0..<graph.count).map { node in
      graph.keys.withKey(node, stateSet.isActive) || passesTest?[node] == true
    }
    routeMeets = graph.routes.values.map { route in
      route.entered.contains(where: states.contains) || route.marks.contains(where: goal.isMet)
    }
  }

  /// The states in it, if it has nothing else.
  var onlyStates: [Int]? { goal.states.count == goal.alternatives.count ? goal.states : nil }

  func holds(in node: Int) -> Bool { nodeHolds[node] }

  func isMet(by route: Int, arrivingIn target: Int) -> Bool {
    routeMeets[route] || nodeHolds[target]
  }

  /// Whether any path at all meets it.
  var isEverMet: Bool { nodeHolds.contains(true) || routeMeets.contains(true) }

  /// Whether a step meets this and does not go on to meet another goal, which is then still to come.
  func leaves(_ other: GoalMap, openBy route: Int, arrivingIn target: Int) -> Bool {
    guard !other.holds(in: target) else { return false }
    guard !holds(in: target) else { return true }
    guard routeMeets[route] else { return false }

    let marks: [Route.Mark] = graph.routes[route].marks
    let last: Int = marks.lastIndex(where: goal.isMet) ?? 0
    return !marks[last...].contains(where: other.goal.isMet)
  }

  private static func nodes(where tests: [Expr], in graph: StateGraph) throws(Fault) -> [Bool]? {
    guard !tests.isEmpty else { return nil }

    var passes: [Bool] = Array(repeating: false, count: graph.count)
    for test in tests {
      var evaluation = GraphTest(test, in: graph)
      for node in 0..<graph.count where !passes[node] {
        do {
          passes[node] = try evaluation.holds(in: node)
        } catch {
          throw Fault(node: node, finding: error)
        }
      }
    }
    return passes
  }
}

extension Goal<Int> {
  var states: [Int] {
    alternatives.compactMap { alternative in
      guard case .state(let state) = alternative else { return nil }
      return state
    }
  }

  var tests: [Expr] {
    alternatives.compactMap { alternative in
      guard case .test(let test) = alternative else { return nil }
      return test
    }
  }

  fileprivate func isMet(by mark: Route.Mark) -> Bool {
    alternatives.contains { alternative in
      switch (alternative, mark) {
      case (.state(let wanted), .entered(let state)): wanted == state
      case (.output(let wanted), .emitted(let output)):
        Trigger.family(wanted).matches(output.name) || Signal(wanted).describes(output)
      default: false
      }
    }
  }
}
