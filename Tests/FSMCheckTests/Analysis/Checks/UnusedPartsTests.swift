import FSMAnalysis
import FSMModel
import Testing

struct UnusedPartsTests {
  @Test func anUnreachableStateIsReportedWithTheWaysIntoItButNotWhatIsInside() throws {
    let subject = try machine(
      """
      machine M {
        initial a; state a
        state alone { state inner }
        state one, two
        a -> a on x
        alone -> one on x
        alone -> two on y
        one -> two on y
      }
      """)

    #expect(
      subject.graph.findings.analysisText == """
        spec.fsm:3:9: 'alone' can never be reached: no transition leads to it [unreachable-state]
        spec.fsm:4:9: 'one' can never be reached: the transition to it, as on line 6, can never be taken [unreachable-state]
        spec.fsm:4:14: 'two' can never be reached: the transitions to it, as on line 7, can never be taken [unreachable-state]
        spec.fsm:6:3: 'alone -> one on x' can never be taken: 'alone' is never reached [dead-transition]
        spec.fsm:7:3: 'alone -> two on y' can never be taken: 'alone' is never reached [dead-transition]
        spec.fsm:8:3: 'one -> two on y' can never be taken: 'one' is never reached [dead-transition]
        """)
  }

  @Test func eachDeadTransitionIsGivenItsCause() throws {
    let subject = try machine(
      """
      machine M {
        ordered
        initial a; state a, brief
        var n: 0...1 = 0
        a -> brief on x
        a -> a on x else
        a -> a on y if n == 1
        a -> self on z
        a -> a on z if n == 0
        a -> brief on z
        brief -> a auto
        brief -> a on late
      }
      """)

    #expect(
      subject.graph.findings.analysisText == """
        spec.fsm:6:3: 'a -> a on x else' can never be taken: another transition is always enabled [dead-transition]
        spec.fsm:7:3: 'a -> a on y if n == 1' can never be taken: its guard is never true there [dead-transition]
        spec.fsm:9:3: 'a -> a on z if n == 0' can never be taken: its guard is never true there, or another transition comes first [dead-transition]
        spec.fsm:10:3: 'a -> brief on z' can never be taken: another transition always comes first, or its event never happens there [dead-transition]
        spec.fsm:12:3: 'brief -> a on late' can never be taken: 'brief' is always left at once [dead-transition]
        """)
  }

  @Test func aWildcardThatIsTakenFromSomeStateIsNotDead() throws {
    let subject = try machine(
      "machine M { initial a; state a, brief; a -> brief on x; brief -> a auto; * -> a on reset }")

    #expect(subject.graph.findings.isEmpty)
  }
}
