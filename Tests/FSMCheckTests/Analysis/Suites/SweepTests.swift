import FSMAnalysis
import FSMModel
import Testing

struct SweepTests {
  private let graph: StateGraph

  init() throws {
    graph = try machine(
      """
      machine M {
        initial a; state a, b, c
        a -> b on next; b -> c on next; c -> a on next
        b -> self on wait; c -> b on back
      }
      """
    ).graph
  }

  @Test func testsAreShortWhereThatFits() {
    let sweep = graph.sweep(limit: 17)

    #expect(sweep.configurations == 3)
    #expect(
      graph.spelledTests(sweep.tests) == """
        > wait back
        > next
        > next wait back
        > next next
        > next next wait
        > next next next
        > next next back
        """)
  }

  @Test func testsAreLongWhereOnlyThatFits() {
    let sweep = graph.sweep(limit: 16)

    #expect(sweep.configurations == 3)
    #expect(
      graph.spelledTests(sweep.tests) == """
        > wait back next wait back next wait back next next
        """)
  }

  @Test func theFarthestConfigurationsAreLeftOutWhereNeitherFits() {
    let sweep = graph.sweep(limit: 8)

    #expect(sweep.configurations == 2)
    #expect(
      graph.spelledTests(sweep.tests) == """
        > wait back
        > next
        > next wait back
        > next next
        """)
  }

  @Test(arguments: [-1, 0, 2])
  func nothingIsSentWithNoRoom(limit: Int) {
    #expect(graph.sweep(limit: limit).tests.isEmpty)
  }

  @Test(arguments: [0, 10, 25, 40, 1000])
  func everyInputIsSentInEachConfigurationThatIsClaimed(limit: Int) throws {
    var random = SeededRandom(seed: limit)
    for _ in 0..<10 {
      let subject = try machine(Mealy(states: 5, events: 3, gaps: true, &random).text())
      let graph = subject.graph
      let sweep = graph.sweep(limit: limit)

      var sent: [Configuration: Set<Int>] = [:]
      for test in sweep.tests {
        for (before, input) in zip(subject.play(test.map { graph.inputs[$0] }), test) {
          sent[before.configuration, default: []].insert(input)
        }
      }

      #expect(sweep.tests.joined().count <= limit)
      for node in 0..<sweep.configurations {
        #expect(sent[graph[node]] == [0, 1, 2])
      }
    }
  }
}
