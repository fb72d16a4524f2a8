import FSMModel

extension StateGraph {
  /// The tests of the tour, each as input numbers from a fresh start.
  package func tourInputs() -> [[Int]] {
    tour().map { $0.dropFirst().map(\.input) }
  }

  /// Tests that between them take every transition that can be taken, each a list of hops from a fresh start.
  ///
  /// Where a transition is one edge of the graph, this is a directed Chinese postman tour, and no cheaper one exists.
  /// Otherwise any of many edges would do for it, which is NP-hard, and the tour goes to the nearest each time.
  package func tour() -> [[Hop]] {
    guard let start = starts.first else { return [] }
    guard machine.states.isFlat, machine.variables.isEmpty, starts.count == 1, mapped == count
    else {
      return greedyTour()
    }
    var seen: Set<Int32> = []
    let tests: [[Hop]] = postmanTour(required: edges.map { seen.insert($0.route).inserted })
    return tests.isEmpty ? [[start]] : tests
  }

  /// The cheapest tests, in events plus tests, that follow all the required edges (Edmonds and Johnson, 1973).
  ///
  /// A reset is one more node: every configuration leads to it for nothing, and it leads to the start at the cost of a test.
  package func postmanTour(required: [Bool]) -> [[Hop]] {
    guard let start = starts.first, required.contains(true) else { return [] }
    let reset: Int = count
    var arcs: [MinimumCostFlow.Arc] = (0..<mapped).flatMap { node in
      edges(from: node).map { (node, Int($0.target), 1) }
    }
    arcs += [(reset, start.to, 1)] + (0..<count).map { ($0, reset, 0) }
    var uses: [Int] = required.map { $0 ? 1 : 0 } + [1] + repeatElement(0, count: count)
    var surplus: [Int] = Array(repeating: 0, count: count + 1)
    for (arc, used) in zip(arcs, uses) {
      surplus[arc.to] += used
      surplus[arc.from] -= used
    }
    for (index, extra) in MinimumCostFlow.solve(arcs: arcs, surplus: surplus).enumerated() {
      uses[index] += extra
    }

    // Hierholzer's algorithm. A reset is always a node's last way out.
    var cursors: [Int] = (0..<count).map { edges(from: $0).startIndex }
    func nextArc(from node: Int) -> Int? {
      guard node != reset else { return uses[edges.count] > 0 ? edges.count : nil }
      while node < mapped, cursors[node] < edgeEnds[node] {
        if uses[cursors[node]] > 0 { return cursors[node] }
        cursors[node] += 1
      }
      return uses[edges.count + 1 + node] > 0 ? edges.count + 1 + node : nil
    }
    var (stack, circuit): ([Int], [Int]) = ([], [])
    while true {
      if let arc = nextArc(from: stack.last.map { arcs[$0].to } ?? reset) {
        uses[arc] -= 1
        stack.append(arc)
      } else if let arc = stack.popLast() {
        circuit.append(arc)
      } else {
        break
      }
    }
    var tests: [[Hop]] = []
    for arc in circuit.reversed() where arc <= edges.count {
      if arc == edges.count {
        tests.append([start])
      } else {
        tests[tests.count - 1].append(hop(edges[arc], from: arcs[arc].from))
      }
    }
    return tests
  }

  private func greedyTour() -> [[Hop]] {
    var wanted: [Bool] = firstTaken.map { $0.map { $0.to >= 0 } ?? false }
    var tests: [[Hop]] = []
    func follow(_ hops: [Hop]) {
      for hop in hops {
        if hop.from < 0 { tests.append([]) }
        tests[tests.count - 1].append(hop)
        for transition in (hop.route < 0 ? step(hop).route : routes[hop.route]).transitions {
          wanted[transition] = false
        }
      }
    }
    // In the order in which the search met them, so that the first still wanted is the nearest to the start.
    let goals: [(transition: Int, hop: Hop)] = firstTaken.enumerated().compactMap { index, hop in
      hop.map { (index, $0) }
    }
    .sorted { ($0.hop.from, $0.transition) < ($1.hop.from, $1.transition) }
    for goal in goals {
      while wanted[goal.transition] {
        let afresh: [Hop] = hops(through: goal.hop)
        let onward: [Hop]? = tests.last?.last.flatMap {
          nearest(from: $0.to, within: afresh.count + 2) {
            routes[$0].transitions.contains { wanted[$0] }
          }
        }
        follow(onward ?? afresh)
      }
    }
    return tests.isEmpty ? [[starts[0]]] : tests
  }

  /// A shortest walk that ends with a wanted route. The search is bounded, because starting afresh always works.
  private func nearest(from origin: Int, within length: Int, isWanted: (Int) -> Bool) -> [Hop]? {
    var reached: [Int: Hop] = [:]
    var level: [Int] = [origin]
    for _ in 0..<length where reached.count < 20_000 {
      var next: [Int] = []
      for node in level {
        for edge in edges(from: node) {
          let hop: Hop = self.hop(edge, from: node)
          if isWanted(hop.route) { return sequence(first: hop) { reached[$0.from] }.reversed() }
          guard hop.to != origin, reached[hop.to] == nil else { continue }
          reached[hop.to] = hop
          next.append(hop.to)
        }
      }
      level = next
    }
    return nil
  }
}
