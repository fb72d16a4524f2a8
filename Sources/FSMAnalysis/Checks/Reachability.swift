import FSMModel

extension StateGraph {
  /// For each configuration, whether one of these states is active or can be entered later.
  ///
  /// What was not explored is given the benefit of the doubt, so that no limit makes up a fault.
  ///
  /// - Parameter doubtful: More configurations that are to be given it.
  func canReach(_ states: [Int], orAnyOf doubtful: Set<Int> = []) -> [Bool] {
    var reaches: [Bool] = canReachAtOnce(states)
    for node in doubtful {
      reaches[node] = true
    }
    let predecessors = Predecessors(in: self)

    var pending: [Int32] = (0..<Int32(count)).filter { reaches[Int($0)] }
    while let node = pending.popLast() {
      for source in predecessors[Int(node)] where !reaches[Int(source)] {
        reaches[Int(source)] = true
        pending.append(source)
      }
    }
    return reaches
  }

  /// The same, looking no further than one step ahead.
  private func canReachAtOnce(_ states: [Int]) -> [Bool] {
    let routeEnters: [Bool] = routes.values.map { route in
      route.stages.contains { $0.entered.contains(where: states.contains) }
    }
    let controlHolds: [Bool] = packing.controls.values.map { control in
      machine.activeStates(control.leaves).contains(where: states.contains)
    }

    return (0..<count).map { node in
      let isUnexplored: Bool = node >= mapped || faulty.contains(node)
      return isUnexplored
        || controlHolds[control(of: node)]
        || edges(from: node).contains { routeEnters[$0.route] }
    }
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
