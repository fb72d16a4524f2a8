import FSMAnalysis
import FSMModel
import Testing

struct TourTests {
  @Test func aTourIsAsCheapAsAnyCanBe() throws {
    var random = SeededRandom(seed: 1)
    for _ in 0..<60 {
      let mealy = Mealy(states: 2 + random.below(4), events: 2, gaps: true, &random)
      let graph = try machine(mealy.text()).graph
      let tour = graph.tour()

      #expect(tour.joined().count == cheapestTour(of: mealy))
      for test in tour {
        #expect(test[0].isStart)
        #expect(test.dropFirst().map(\.source) == test.dropLast().map(\.target))
      }
      let taken = Set(tour.joined().flatMap { graph.step($0).route.transitions })
      #expect(taken.count == graph.machine.transitions.count)
    }
  }

  @Test func aTourStartsAfreshOnlyWhereItMust() throws {
    let graph = try machine(
      """
      machine M {
        initial a; state a, b; final y, z
        a -> b; b -> a; b -> self on wait; b -> y; b -> z
      }
      """
    ).graph

    #expect(
      graph.spelledTests(graph.tourInputs()) == """
        > b a b wait y
        > b z
        """)
  }

  @Test func withVariablesATourGoesToTheNearestTransitionEachTime() throws {
    let graph = try machine(
      """
      machine M {
        initial a; state a, b; final z
        var n: 0...3 = 0
        a -> self on up if n < 3 do n += 1
        a -> b on full if n == 3
        a -> z on quit
        b -> a on reset do n = 0
        b -> self on overflow do n += 1
      }
      """
    ).graph

    #expect(
      graph.spelledTests(graph.tourInputs()) == """
        > up quit
        > up up up full reset
        """)
  }

  @Test(arguments: ["", "var on: Bool = false"])
  func aMachineWithNoTransitionsIsStillStarted(variable: String) throws {
    let graph = try machine("machine M { state a\n\(variable) }").graph

    #expect(graph.tourInputs() == [[]])
  }

  private struct Progress: Hashable {
    var state = 0
    var covered = 0
  }

  /// The least events plus tests that cover every transition, by a search of the sets covered.
  private func cheapestTour(of mealy: Mealy) -> Int {
    let width = mealy.rows[0].count
    let transitionCount = mealy.rows.joined().count { $0 != nil }

    func successors(of progress: Progress) -> [Progress] {
      var next = [Progress(state: 0, covered: progress.covered)]
      for case (let event, let cell?) in mealy.rows[progress.state].enumerated() {
        let bit = 1 << (progress.state * width + event)
        next.append(Progress(state: cell.target, covered: progress.covered | bit))
      }
      return next
    }

    var level = [Progress()]
    var seen = Set(level)
    var cost = 1
    while !level.contains(where: { $0.covered.nonzeroBitCount == transitionCount }) {
      level = level.flatMap(successors).filter { seen.insert($0).inserted }
      cost += 1
    }
    return cost
  }
}
