/// Tests that send every input in every configuration, or in as many of the nearest as fit.
package struct Sweep {
  /// Each test as input numbers, from a fresh start.
  package let tests: [[Int]]
  /// How many configurations, from the first, are sent every input.
  package let configurations: Int
}

extension StateGraph {
  /// A long sweep solves a flow problem over the whole graph, which is slow beyond this size.
  private static let mostConfigurationsInLongSweep: Int = 50_000

  /// A sweep of at most `limit` events.
  ///
  /// Short tests keep faults apart, so they are used wherever they fit.
  package func sweep(limit: Int) -> Sweep {
    let short: Sweep = shortSweep(limit: limit)
    guard short.configurations < count else { return short }
    return longSweep(limit: limit) ?? short
  }

  /// For each configuration, one test of the inputs that stay in it, and one for each that leaves.
  private func shortSweep(limit: Int) -> Sweep {
    var tests: [[Int]] = []
    var eventsLeft = limit
    var node = 0
    let swept: Set<Int>? = machine.timers.isEmpty ? nil : Set(restingNodes)
    while node < mapped {
      guard swept?.contains(node) != false else {
        node += 1
        continue
      }

      let path: [Int] = path(to: node)
      let leaving: [Int] = inputs(leaving: node)
      let staying: [Int] = inputs(stayingIn: node)

      eventsLeft -= path.count + staying.count
      eventsLeft -= (path.count + 1) * leaving.count
      guard eventsLeft >= 0 else { break }

      tests.append(path + staying)
      tests += leaving.map { path + [$0] }
      node += 1
    }
    return Sweep(tests: tests, configurations: node)
  }

  /// A tour of the edges that leave their configuration, which sends the other inputs on first
  /// arriving in each. There is none if it does not fit.
  private func longSweep(limit: Int) -> Sweep? {
    guard hasAllEdges,
      count * sampleCount <= limit,
      count <= Self.mostConfigurationsInLongSweep
    else { return nil }

    let leavesItsSource: [Bool] = (0..<count).flatMap { node in
      edges(from: node).map { $0.target != node }
    }

    var tests: [[Int]] = []
    var visited: Set<Int> = []
    for path in PostmanTour.tests(in: self, following: leavesItsSource) {
      var test: [Int] = []
      for edge in path {
        if let input = edge.input {
          test.append(input)
        }
        if let target = edge.target, visited.insert(target).inserted {
          test += inputs(stayingIn: target)
        }
      }
      tests.append(test)
    }

    guard !tests.isEmpty, tests.joined().count <= limit else { return nil }
    return Sweep(tests: tests, configurations: count)
  }

  private func inputs(leaving node: Int) -> [Int] {
    let leaving: Set<Int> = everyInput(leaving: node)
    return testInputs(in: node).filter(leaving.contains)
  }

  private func inputs(stayingIn node: Int) -> [Int] {
    let leaving: Set<Int> = everyInput(leaving: node)
    return testInputs(in: node).filter { !leaving.contains($0) }
  }

  private func everyInput(leaving node: Int) -> Set<Int> {
    Set(edges(from: node).filter { $0.target != node }.map(\.input))
  }
}
