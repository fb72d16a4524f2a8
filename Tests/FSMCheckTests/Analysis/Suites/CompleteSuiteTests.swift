import FSMAnalysis
import FSMModel
import Testing

struct CompleteSuiteTests {
  @Test(arguments: [0, 1, 2], ["", "unhandled rejected", "unhandled unspecified"])
  func aCompleteSuiteKillsEveryMutantWithinItsBound(extraStates: Int, policy: String) throws {
    let skipsGaps = policy == "unhandled unspecified"
    var random = SeededRandom(seed: extraStates)
    var killed = 0
    for _ in 0..<20 {
      let states = 2 + random.below(skipsGaps ? 2 : 4)
      let mealy = Mealy(states: states, events: 2, gaps: !policy.isEmpty, &random)
      let graph = try machine(mealy.text(policy)).graph
      let suite = try CompleteSuite(graph, extraStates: extraStates, seeing: nil)
      #expect(suite.bound == states + extraStates)

      for _ in 0..<120 {
        let mutant = mealy.mutant(extraStates: extraStates, faults: 1 + random.below(3), &random)
        let isFaulty = mealy.distance(to: mutant, skipsGaps: skipsGaps) != nil
        let isCaught = suite.tests.contains { mealy.outputs($0) != mutant.outputs($0) }
        try #require(isCaught == isFaulty, "\(mealy.text())\n\(mutant.text())")
        killed += isCaught ? 1 : 0
      }
    }
    #expect(killed > 500)
  }

  @Test func testsGrowFromTheEndsOfEarlierOnes() throws {
    let graph = try randomGraph(states: 5, events: 2)
    let suite = try CompleteSuite(graph, extraStates: 0, seeing: nil)

    #expect(
      graph.spelledTests(suite.tests) == """
        > e0 e0 e0 e0 e0 e1
        > e0 e0 e0 e1
        > e0 e0 e1
        > e0 e1 e0 e1
        > e0 e1 e1
        > e1 e0 e0 e0 e0 e1 e0 e1
        > e1 e0 e0 e0 e1 e0 e0 e1 e1
        > e1 e0 e0 e1
        > e1 e1 e0 e1 e1 e0 e1
        > e1 e1 e1 e1
        """)
  }

  @Test func aSuiteIsSmallerWhereTheStateCanBeSeen() throws {
    let graph = try randomGraph(states: 5, events: 2)
    let suite = try CompleteSuite(graph, extraStates: 0, seeing: [.state, .outputs])

    #expect(
      graph.spelledTests(suite.tests) == """
        > e0 e0
        > e0 e1 e1
        > e1 e0 e0
        > e1 e1 e0 e0 e1
        """)
  }

  @Test func statesThatLookAlikeLowerTheBoundWhereTheyWouldCostTooMuch() throws {
    let graph = try machine(
      """
      machine M {
        state a
        var n: 0...39 = 0
        a -> self on up do n = (n + 1) % 40
        a -> self on reset do n = 0
      }
      """
    ).graph
    let suite = try CompleteSuite(graph, extraStates: 1, seeing: nil)

    #expect(suite.bound == 2)
    #expect(
      try #require(suite.shortfall) == """
        only 1 of the 40 configurations of 'M' can be told apart from outside, so the suite is complete for implementations of up to 2 states
        """)
  }

  @Test func anEnormousSuiteIsRefusedWithItsSize() throws {
    let graph = try randomGraph(states: 10, events: 10)

    #expect(
      try refusal(graph, extraStates: 8) == """
        spec.fsm:1:9: no complete suite for 'M' with 8 extra states: it would be about 120,000,000,000 events or more [too-large]
        """)
    #expect(
      try refusal(graph, extraStates: 30) == """
        spec.fsm:1:9: no complete suite for 'M' with 30 extra states: it would be about 10^33 events or more [too-large]
        """)
    #expect(
      try refusal(graph, extraStates: 5000) == """
        spec.fsm:1:9: no complete suite for 'M' with 5,000 extra states: it would be about 10^300 events or more [too-large]
        """)
  }

  @Test func aMachineWithManyConfigurationsIsRefusedAtOnce() throws {
    let graph = try machine(
      "machine M { state a; var n: 0...3000 = 0; a -> self on up if n < 3000 do n += 1 }"
    ).graph

    #expect(
      try refusal(graph, extraStates: 0) == """
        spec.fsm:1:9: no complete suite for 'M' with 0 extra states: with 3,001 configurations it would be over 30,000 events [too-large]
        """)
  }

  @Test func aMachineWithChoicesIsRefused() throws {
    let graph = try machine("machine M { initial a; state a, b; a -> a or b on x }").graph

    #expect(
      try refusal(graph, extraStates: 1) == """
        spec.fsm:1:9: no complete suite for 'M' with 1 extra state: the model must be deterministic, with no 'or', 'maybe' or overlap [unsupported]
        """)
  }

  @Test func aspectsAreNamedInOneOrderAndUnknownNamesAreIgnored() {
    let aspects = Aspects(names: ["via", "data", "colour", "outputs", "acceptance", "state"])

    #expect(aspects.names == ["state", "acceptance", "outputs", "data", "via"])
    #expect(Aspects(names: ["data", "state"]) == [.state, .data])
  }

  private func randomGraph(states: Int, events: Int) throws -> StateGraph {
    var random = SeededRandom(seed: 1)
    return try machine(Mealy(states: states, events: events, &random).text()).graph
  }

  private func refusal(_ graph: StateGraph, extraStates: Int) throws -> String {
    let finding = try #require(throws: Finding.self) {
      try CompleteSuite(graph, extraStates: extraStates, seeing: nil)
    }
    return [finding].analysisText
  }
}
