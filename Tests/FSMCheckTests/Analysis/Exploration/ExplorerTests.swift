import FSMAnalysis
import FSMModel
import Testing

struct ExplorerTests {
  @Test(arguments: 0..<8)
  func theCompiledSearchAgreesWithTheDefinition(batch: Int) throws {
    for seed in batch * 20..<batch * 20 + 20 {
      var random = RandomMachine(seed: seed)
      let subject = try machine(random.text())
      let graph = subject.graph
      // The search gives up on a machine in which step after step never ends.
      if !graph.isComplete, graph.obstacles.contains(where: { $0.code == .autoLoop }) { continue }

      let naive = NaiveStateGraph(subject)
      try expectSameEdges(graph, naive, "seed \(seed)")
      expectSameFindings(graph, naive, "seed \(seed)")
    }
  }

  @Test func aSearchThatIsCutShortStillReportsWhatItFound() throws {
    let subject = try machine(
      """
      machine M {
        initial s; state s; final z
        var on: Bool = false
        var n: Int = 0
        s -> self on x do n += 1, on = !on
        s -> z on y if n > 999
        require always n != 5
        require can reach z
      }
      """)
    let graph = StateGraph(exploring: subject, inputs: Alphabet(subject).inputs, limit: 100)

    #expect(!graph.isComplete)
    #expect(graph.findings.map(\.path?.count) == [nil, 5])
    expect(
      graph.findings.analysisText,
      is: """
        spec.fsm:4:7: the search of 'M' stopped at 100 configurations: 'n' keeps growing, and had reached 100; bound it with a range and a guard, or raise --max-configurations [limit]
        spec.fsm:7:3: M breaks 'always n != 5': it is false in 's (n: 5, on: true)' [requirement]
          s (n: 0, on: false)
          x  -> s (n: 1, on: true)
          x  -> s (n: 2, on: false)
          x  -> s (n: 3, on: true)
          x  -> s (n: 4, on: false)
        ✗ x  -> s (n: 5, on: true)

        To keep this as a test, add:

          scenario "always n != 5" for M {
            x -> s; x -> s; x -> s; x -> s; x; expect n != 5
          }
        """)
  }

  @Test func aLimitWithNoVariableToBlameNamesTheOption() throws {
    let subject = try machine("machine M { initial a; state a, b, c; a -> b; b -> c; c -> a }")
    let graph = StateGraph(exploring: subject, inputs: Alphabet(subject).inputs, limit: 2)

    #expect(
      graph.findings.analysisText == """
        spec.fsm:1:9: the search of 'M' stopped at 2 configurations; raise --max-configurations [limit]
        """)
  }

  @Test func anOverlapIsReportedOnceWhereItIsFirstMet() throws {
    let subject = try machine(
      """
      machine M {
        initial a; state a, b
        var n: 0...3 = 0
        a -> self on x if n < 3 do n += 1
        a -> b on x if n > 0
        b -> a on back
      }
      """)

    #expect(!subject.graph.isDeterministic)
    #expect(
      subject.graph.obstacles.analysisText == """
        spec.fsm:5:3: 'a -> b on x if n > 0' and 'a -> self on x if n < 3' (line 4) can be enabled together; narrow a guard, or use 'else', 'or' or 'ordered' [overlap]
          a (n: 0)
          x  -> a (n: 1)
        ✗ x  -> a (n: 2)

        To replay it, add:

          scenario "overlap" for M {
            x -> a; x -> a
          }
        """)
  }

  @Test func aStepThatCannotBeFinishedEndsItsPath() throws {
    let subject = try machine("machine M { state a; var n: 0...1 = 0; a -> self on x do n += 1 }")

    #expect(
      subject.graph.findings.analysisText == """
        spec.fsm:1:58: 'n' would be 2, which is outside 0...1 [out-of-range]
          a (n: 0)
          x  -> a (n: 1)
        ✗ x

        To replay it, add:

          scenario "out-of-range" for M {
            x -> a; x
          }
        """)
  }

  @Test func aMachineThatCannotStartHasNoConfigurations() throws {
    let graph = try machine("machine M { initial a; state a, b; a -> b auto; b -> a auto }").graph

    #expect(graph.count == 0)
    #expect(graph.tourInputs().isEmpty)
    #expect(
      graph.obstacles.analysisText == """
        spec.fsm:1:49: transitions that need no new event go on for ever, through 'a', 'b' [auto-loop]
        ✗\u{20}
        """)
  }

  @Test func progressIsReportedEveryFewThousandConfigurations() throws {
    let subject = try machine(
      "machine M { state a; var n: 0...9000 = 0; a -> self on x if n < 9000 do n += 1 }")
    var reports: [Int] = []

    _ = StateGraph(exploring: subject, alphabet: Alphabet(subject)) { reports.append($0) }

    #expect(reports == [4096, 8192])
  }

  private func expectSameEdges(
    _ graph: StateGraph, _ naive: NaiveStateGraph, _ seed: Comment
  ) throws {
    let configurations = (0..<graph.count).map { graph[$0] }
    try #require(Set(configurations) == Set(naive.steps.keys), seed)

    for (node, configuration) in configurations.enumerated() {
      let edges = graph.edges(from: node)
      let steps = naive.steps[configuration]!.filter { $0.fault == nil }
      #expect(edges.map { graph[$0.target] } == steps.map(\.configuration), seed)
      let routes = edges.map { graph.routes[$0.route] }
      #expect(routes.map(\.transitions) == steps.map(\.route.transitions), seed)
      #expect(routes.map(\.entered) == steps.map(\.route.entered), seed)
      #expect(graph.path(to: node).count == naive.depths[configuration], seed)
    }
  }

  private func expectSameFindings(_ graph: StateGraph, _ naive: NaiveStateGraph, _ seed: Comment) {
    let codes = graph.findings.map(\.code)
    let faults = Set(naive.allSteps.compactMap(\.fault?.code))
    let hasOverlap = naive.allSteps.contains { !$0.overlaps.isEmpty }
    let taken = Set(naive.allSteps.flatMap(\.route.transitions))
    let deadCount = graph.machine.transitions.count - taken.count
    let entered = Set(naive.allSteps.flatMap(\.route.entered))
    let entersAll = entered.isSuperset(of: graph.machine.states.proper)

    #expect(Set(codes).intersection([.outOfRange, .autoLoop]) == faults, seed)
    #expect(codes.contains(.overlap) == hasOverlap, seed)
    #expect(codes.count { $0 == .deadTransition } == deadCount, seed)
    #expect(codes.contains(.unreachableState) != entersAll, seed)
  }
}
