import FSMModel
import Testing

struct MacrostepEntryTests {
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
      """
      machine M {
        initial off; state off
        state on { \(kind) h -> q; state q; state p { state p1, p2 } }
        off -> h on x; q -> p2 on y; on -> off on x
      }
      """)

    #expect(subject.trace("x y x x") == ["off", "-> q", "-> p2", "-> off", wanted])
  }

  @Test(arguments: [
    ("state on { initial q; state p, q; history h }", "-> q"),
    ("state on { initial h; state p, q; history h }", "-> p"),
    ("parallel on { state p, q; history h }", "-> p, q"),
  ])
  func aHistoryWithNoDefaultLeadsWhereItsParentDoes(parent: String, wanted: String) throws {
    let subject = try machine("machine M { initial off; state off; \(parent); off -> h on x }")

    #expect(subject.trace("x") == ["off", wanted])
  }

  @Test func enteringOneRegionStartsTheOthers() throws {
    let subject = try machine(
      """
      machine M {
        initial a; state a
        parallel p { state l { state l1, l2 }; state r { state r1, r2 } }
        a -> r2 on x
      }
      """)

    #expect(subject.trace("x") == ["a", "-> l1, r2"])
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
}
