import FSMModel
import Testing

struct MacrostepTests {
  @Test func actionsRunInTheOrderExitTransitionEntry() throws {
    let subject = try machine(
      """
      machine M {
        initial a
        state a { state a1 { exit emit outA1 }; exit emit outA }
        state b { entry emit inB; state b1 { entry emit inB1 }; state b2 }
        a -> b on x emit outer
        a1 -> b on x emit inner
        b -> b2 internal on y
        b -> b1 on z
      }
      """)
    #expect(
      subject.trace("x y z") == [
        "a1", "-> b1 emit outA1, outA, inner, inB, inB1", "-> b2", "-> b1 emit inB, inB1",
      ])
  }

  @Test(arguments: [("history", "-> p1"), ("deep history", "-> p2")])
  func historyRemembersOneLevelOrAll(kind: String, wanted: String) throws {
    let subject = try machine(
      "machine M { initial off; state off; state on { \(kind) h -> q; state q; state p { state p1, p2 } }; off -> h on x; q -> p2 on y; on -> off on x }"
    )
    #expect(subject.trace("x y x x") == ["off", "-> q", "-> p2", "-> off", wanted])
  }

  @Test func aParallelStateIsDoneWhenAllItsRegionsAre() throws {
    let subject = try machine(
      """
      machine M {
        initial p; final end
        parallel p { state l { state busy; final done }; state r { state busy; final done } }
        l.busy -> l.done on x; r.busy -> r.done on y
        p -> end on done.state.p
      }
      """)
    #expect(
      subject.trace("x y x") == [
        "p.l.busy, p.r.busy", "-> p.l.done, p.r.busy", "-> p.r.done -> end", "not taken",
      ])
  }

  @Test func aWildcardSourceGivesWayAndSkipsFinalStates() throws {
    let subject = try machine(
      "machine M { initial a; state a, b, c; final z; * -> z on x; a -> b on x; b -> c on x if false }"
    )
    #expect(subject.trace("x x x") == ["a", "-> b", "-> z", "not taken"])
    #expect(
      subject.transitions.indices.map(subject.spelling(ofTransition:)) == [
        "b -> z on x", "c -> z on x", "a -> b on x", "b -> c on x if false",
      ])
  }

  @Test func anOrderedMachineTakesTheFirstMatch() throws {
    let subject = try machine(
      "machine M { ordered; initial a; state a, b, c; a -> b on error.*; a -> c on *\n b -> a on * }"
    )
    #expect(subject.trace("error.net x errors") == ["a", "-> b", "-> a", "-> c"])
  }

  @Test func aMachineThatIsRunStartsAfresh() throws {
    let subject = try machine(
      """
      machine Outer { initial out; state out; state inside runs Inner; out -> inside on go; inside -> out on go }
      machine Inner { initial a; state a, b; var n: 0...3 = 0; a -> b on x do n += 1 }
      """)
    #expect(
      subject.trace("x go x go go") == [
        "out", "not taken", "-> a (n: 0)", "-> b (n: 1)", "-> out", "-> a (n: 0)",
      ])
  }

  @Test func aParameterHidesAVariable() throws {
    let subject = try machine(
      "machine M { state a; var n: 0...9 = 1; event add(n: 0...3); a -> self on add if self.n < 5 do n += n }"
    )
    #expect(
      subject.play([FSMSignal("add", arguments: ["n": .int(3)])]).last?.configuration.values == [
        .int(4)
      ])
  }

  @Test(arguments: [
    ("n = 1 / n", "divides by zero"), ("n = 9223372036854775807 + (n + 1)", "overflows"),
    ("small += 3", "outside 0...2"), ("n = maybe + 1", "is nil"),
    ("n = -9223372036854775808 % (n - 1)", "overflows"),
  ])
  func whatWouldTrapIsAFinding(action: String, cause: String) throws {
    let subject = try machine(
      "machine M { state a; var n: Int = 0; var small: 0...2 = 0; var maybe: Int?; a -> self on x do \(action) }"
    )
    #expect(subject.play([FSMSignal("x")])[1].fault?.message.contains(cause) == true)
  }

  @Test(arguments: [
    "a -> b auto; b -> a auto", "a -> self on x raise x, x; a -> self auto if false",
    "var n: Int = 0; a -> self auto do n += 1",
  ])
  func anEndlessStepIsAFinding(lines: String) throws {
    let subject = try machine(
      "machine M { initial s; state s, a, b; s -> a on go raise x; \(lines) }")
    #expect(subject.play([FSMSignal("go")])[1].fault?.code == .autoLoop)
  }

  @Test func aChainFiresBySalienceAndTestsAgain() async throws {
    let specs = try load(
      """
      rules R chain {
        input n: 0...9
        rule late salience 9 if grade(a) == 0.3 assert b 0.8 assert b 0.8
        rule one assert a 0.1
        rule two if n > 0 assert a 0.2
        rule undo salience -1 if n > 5 retract a
      }
      scenario "s" { (n: 0) -> a 0.1; (n: 1) -> a 0.3, b 1; (n: 6) -> b }
      """)
    #expect(await specs.check().codes == [])
  }
}
