import FSMAnalysis
import FSMModel
import Testing

struct DeadEndsTests {
  @Test func aStateThatTakesNoEventIsReportedOnceWhateverItsData() throws {
    let subject = try machine(
      """
      machine M {
        initial a; state a, b
        var on: Bool = false
        a -> self on flip do on = !on
        a -> b on stop
      }
      """)

    expect(
      subject.graph.findings.analysisText,
      is: """
        spec.fsm:2:23: 'b (on: false)' is a dead end: no event is taken there, and it is not final [dead-end]
          a (on: false)
        ✗ stop  -> b

        To replay it, add:

          scenario "stuck in b" for M {
            stop -> b
          }
        """)
  }

  @Test func onlyTheFirstStepAwayFromEveryFinalStateIsReported() throws {
    let subject = try machine(
      "machine M { initial a; state a, b, c; final z; a -> z; a -> b; b -> c; c -> b }")

    #expect(
      subject.graph.findings.analysisText == """
        spec.fsm:1:33: 'b' is a dead end: no final state can be reached from there [dead-end]
          a
        ✗ b  -> b

        To replay it, add:

          scenario "stuck in b" for M {
            b -> b
          }
        """)
  }

  @Test func aDeadEndAtTheStartHasNoScenario() throws {
    #expect(
      try machine("machine M { state a }").graph.findings.analysisText == """
        spec.fsm:1:19: 'a' is a dead end: no event is taken there, and it is not final [dead-end]
        ✗ a
        """)
  }

  @Test func noMoreThanFiftyAreReported() throws {
    let lines = (0..<60).map { "state s\($0); a -> s\($0)" }.joined(separator: "\n")
    let subject = try machine("machine M { initial a; state a; \(lines) }")

    #expect(subject.graph.findings.count == 50)
  }
}
