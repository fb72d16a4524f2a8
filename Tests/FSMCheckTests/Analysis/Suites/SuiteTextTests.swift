import FSMAnalysis
import FSMModel
import Testing

struct SuiteTextTests {
  @Test(arguments: 0..<25)
  func aToursScenariosPassAndCoverAllThatCanBeCovered(seed: Int) async throws {
    var random = RandomMachine(seed: seed)
    random.isWild = false
    random.isNested = seed.isMultiple(of: 2)
    let text = random.text()
    let graph = try machine(text).graph

    let result = try await load(text + "\n" + SuiteText(graph).tour()).check()

    let coverable = graph.firstTaken.count { $0 != nil }
    #expect(result.verdict == .passed, "\(result.findings.filter(\.isError).map(\.message))")
    #expect(result.subjects.first?.coverage.itemTotals.byScenarios == coverable)
  }

  @Test func aLongTestIsCutIntoScenariosThatReachTheirStart() throws {
    let ring = (0..<14).map { "state s\($0); s\($0) -> s\(($0 + 1) % 14) on e\($0 % 4)" }
    let graph = try machine("machine M { initial s0; \(ring.joined(separator: "; ")) }").graph

    #expect(
      SuiteText(graph).tour() == """
        scenario "s0 to s12 by e0, e1, e2" for M {
          e0 -> s1
          e1 -> s2
          e2 -> s3
          e3 -> s4
          e0 -> s5
          e1 -> s6
          e2 -> s7
          e3 -> s8
          e0 -> s9
          e1 -> s10
          e2 -> s11
          e3 -> s12
        }

        scenario "s12 to s0 by e0, e1" for M {
          reach s12
          e0 -> s13
          e1 -> s0
        }

        """)
  }

  @Test func scenariosOfOneNameAreNumbered() throws {
    let graph = try machine(
      """
      machine M {
        initial a; state a; final z
        event stop(hard: Bool)
        a -> z on stop if hard emit bang
        a -> z on stop else
      }
      """
    ).graph

    #expect(
      SuiteText(graph).tour() == """
        scenario "a to z by stop" for M {
          stop(hard: false) -> z
        }

        scenario "a to z by stop (2)" for M {
          stop(hard: true) -> z emit bang
        }

        """)
  }

  @Test func aTestOfNoEventsExpectsTheStart() throws {
    let graph = try machine("machine M { state a }").graph
    let suite = try CompleteSuite(graph, extraStates: 0, seeing: nil)

    #expect(
      SuiteText(graph).tour() == """
        scenario "it starts" for M {
          expect in(a)
        }

        """)
    #expect(
      SuiteText(graph).complete(suite) == """
        // Every faulty implementation fails one of these, provided that it is deterministic, starts afresh
        // for each, and has no more than 1 state.

        scenario "complete 1" for M {
          expect in(a)
        }

        """)
  }

  @Test func aCompleteSuiteStatesItsBound() throws {
    let graph = try machine(
      "machine M { initial a; state a, b; a -> b on open emit creak; b -> a on close }"
    ).graph
    let suite = try CompleteSuite(graph, extraStates: 0, seeing: nil)

    #expect(
      SuiteText(graph).complete(suite) == """
        // Every faulty implementation fails one of these, provided that it is deterministic, starts afresh
        // for each, and has no more than 2 states.

        scenario "complete 1" for M {
          open -> b emit creak; open rejected; open rejected
        }

        scenario "complete 2" for M {
          close rejected; open -> b emit creak; close -> a; open -> b emit creak
        }

        """)
  }
}
