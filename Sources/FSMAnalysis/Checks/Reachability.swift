import FSMModel

extension StateGraph {
  /// For each configuration, whether a goal is met there or can be later.
  ///
  /// What was not explored is given the benefit of the doubt, so that no limit makes up a fault.
  ///
  /// - Parameters:
  ///   - mostSteps: The most events that it may take.
  ///   - doubtful: More configurations that are to be given the benefit of the doubt.
  func canReach(
    _ goal: GoalMap, within mostSteps: Int? = nil, orAnyOf doubtful: Set<Int> = []
  ) -> [Bool] {
    var reaches: [Bool] = (0..<count).map { node in
      goal.holds(in: node) || node >= mapped || faulty.contains(node) || doubtful.contains(node)
    }
    guard mostSteps != 0 else { return reaches }

    let predecessors = Predecessors(in: self)
    var level: [Int32] = []
    func add(_ node: Int32) {
      guard !reaches[Int(node)] else { return }
      reaches[Int(node)] = true
      level.append(node)
    }

    let oneStepAway: [Int32] = (0..<Int32(count)).filter { node in
      edges(from: Int(node)).contains { goal.routeMeets[$0.route] || reaches[$0.target] }
    }
    oneStepAway.forEach(add)

    var steps = 1
    while !level.isEmpty, steps < mostSteps ?? .max {
      let targets: [Int32] = level
      level.removeAll()
      for target in targets {
        predecessors[Int(target)].forEach(add)
      }
      steps += 1
    }
    return reaches
  }
}

/// The sources of a graph's edges, grouped by target with a counting sort.
private struct Predecessors {
  private var sources: [Int32]
  /// Where each target's sources start, and then where the last one's end.
  private var starts: [Int32]

  init(in graph: StateGraph) {
    starts = Array(repeating: 0, count: graph.count + 1)
    for edge in graph.edges {
      starts[edge.target] += 1
    }
    for node in 0..<graph.count {
      starts[node + 1] += starts[node]
    }

    // Each entry is now the end of its group. Filling the group backwards moves it to the start.
    sources = Array(repeating: 0, count: graph.edges.count)
    for node in 0..<graph.mapped {
      for edge in graph.edges(from: node) {
        starts[edge.target] -= 1
        sources[Int(starts[edge.target])] = Int32(node)
      }
    }
  }

  subscript(node: Int) -> ArraySlice<Int32> {
    sources[Int(starts[node])..<Int(starts[node + 1])]
  }
}
