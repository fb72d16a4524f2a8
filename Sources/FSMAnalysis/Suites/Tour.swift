import FSMModel

extension StateGraph {
  /// The tests of the tour, each as input numbers from a fresh start.
  package func tourInputs() -> [[Int]] {
    tour().map { $0.compactMap(\.input) }
  }

  /// Tests that between them take every transition that can be taken, each a path from the start.
  ///
  /// Where a transition is one edge of the graph, this is a directed Chinese postman tour, and no
  /// cheaper one exists. Otherwise any of many edges would do for it, which is NP-hard, and the
  /// tour goes to the nearest each time.
  package func tour() -> [[Edge]] {
    guard let start = starts.first else { return [] }

    let tests: [[Edge]] =
      hasAnEdgeForEachTransition
      ? PostmanTour.tests(in: self, following: firstEdgeOfEachRoute)
      : GreedyTour.tests(in: self)
    return tests.isEmpty ? [[.start(start)]] : tests
  }

  private var hasAnEdgeForEachTransition: Bool {
    machine.states.isFlat && machine.variables.isEmpty && !machine.isAsynchronous
      && starts.count == 1 && hasAllEdges
  }

  /// For each edge, whether it is the first with its route. The others differ only in their input.
  private var firstEdgeOfEachRoute: [Bool] {
    var seen: Set<Int> = []
    return edges.map { seen.insert($0.route).inserted }
  }
}
