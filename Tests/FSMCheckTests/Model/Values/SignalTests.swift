import FSMModel
import Testing

struct FSMSignalTests {
  private let show = Signal("show", arguments: ["id": .int(1), "a b": .string("x")])

  @Test func aSignalIsSpelledWithItsArgumentsInOrder() {
    #expect([show, Signal("a.b")].spelled == #"show("a b": "x", id: 1), a.b"#)
    #expect([Signal]().spelled == "none")
  }

  @Test func onlyTheArgumentsThatAreNamedAreCompared() {
    #expect(Signal("show").describes(show))
    #expect(Signal("show", arguments: ["id": .double(1)]).describes(show))
    #expect(!Signal("show", arguments: ["id": .int(2)]).describes(show))
    #expect(!Signal("hide").describes(show))
    #expect(!show.describes(Signal("show")))
  }

  @Test func listsAreComparedWholeAndInOrder() {
    let hide = Signal("hide")

    #expect([show, hide].describe([show, hide]))
    #expect(![show, hide].describe([hide, show]))
    #expect(![show].describe([show, hide]))
  }
}
