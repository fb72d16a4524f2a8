import FSMModel
import Testing

struct MachineBuilderTests {
  @Test func initialStatesAreChecked() throws {
    let spec = """
      machine M {
        state a { initial b; state a1 }
        state b { history h }
        parallel p { initial l; state l, r }
        state c { state c1; history g -> g }
      }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        1:9: 'M' has no initial state; add a line such as 'initial a' [syntax]
        2:21: 'b' is not inside 'a' [type]
        3:21: the history 'h' needs a state beside it to lead to [type]
        4:24: a parallel state starts all its regions, so it takes no 'initial' [syntax]
        5:31: the history 'g' needs a state beside it to lead to [type]
        """)
  }

  @Test func arrowsAreChecked() throws {
    let spec = """
      machine M {
        initial idle; state idle, busy; final end
        state l { state twin; history h }
        state r { state twin }
        idle -> bsuy on x
        idle -> twin on x
        idle -> idle, busy on x
        idle -> l, l.twin on x
        end -> idle on x
        h -> idle on x
        idle -> busy on done.state.nowhere
      }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        5:11: there is no state 'bsuy'; did you mean 'busy'? [unknown-name]
        6:11: 'twin' is ambiguous; write l.twin or r.twin [unknown-name]
        7:17: 'idle' and 'busy' are not in different parallel regions; for a choice, write 'or' [type]
        8:14: 'l' and 'twin' are not in different parallel regions; for a choice, write 'or' [type]
        9:3: 'end' is a final state, which takes no transitions of its own [type]
        10:3: 'h' is a history state, which takes no transitions of its own [type]
        11:19: there is no state 'nowhere'; the choices are 'busy', 'end', 'h', 'idle', 'l', 'l.twin', 'r', 'r.twin' [unknown-name]
        """)
  }

  @Test func actionsExceptionsAndRequirementsAreChecked() throws {
    let spec = """
      machine M {
        state a; var count: Int = 0; event x(n: Int)
        a -> self on y do cuont = 1
        a -> self on y raise x
        a -> self on y raise x(n: 1, n: 2)
        a -> self on y raise x(m: 1)
        ignore z in a
        require can reach b
        require always count
      }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        3:21: there is no variable 'cuont'; did you mean 'count'? [unknown-name]
        4:24: 'x' needs the argument 'n' (Int) [type]
        5:24: 'x' is given twice the argument 'n' (Int) [type]
        6:26: there is no argument of 'x' named 'm'; the choices are 'n' [unknown-name]
        7:10: there is no event 'z'; the choices are 'x', 'y' [unknown-name]
        8:21: there is no state 'b'; the choices are 'a' [unknown-name]
        9:18: 'count' is Int, but Bool is needed here [type]
        """)
  }

  @Test func eventsOfOneNameMustAgreeAcrossMachines() throws {
    let spec = """
      machine M { state a runs N; event x(n: Int); event y(n: Int) }
      machine N { state b; event x(n: Bool); event y(n: Int) }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        2:28: 'x' is declared elsewhere with other parameters [type]
        """)
  }

  @Test func aMachineThatIsRunKeepsItsVariablesPolicyAndActions() throws {
    let subject = try machine(
      """
      machine M {
        initial a; var n: Int = 1
        state a runs N { entry emit outerIn; exit emit outerOut }
        final z
        a -> z on x
      }
      machine N {
        unhandled ignored; var n: Int = 2
        entry emit innerIn; exit emit innerOut
        state b; b -> self on y if false
      }
      """)
    let start = subject.starts()[0].configuration

    #expect(
      subject.trace("x") == [
        "b (a.n: 2, n: 1) emit outerIn, innerIn", "-> z emit innerOut, outerOut",
      ])
    #expect(subject.policy(for: "y", in: start) == .ignored)
    #expect(subject.policy(for: "x", in: start) == .rejected)
  }
}
