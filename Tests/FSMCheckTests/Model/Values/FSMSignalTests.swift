import FSMModel
import Testing

struct FSMSignalTests {
  private let show = FSMSignal("show", arguments: ["id": .int(1), "a b": .string("x")])

  @Test func aSignalIsSpelledWithItsArgumentsInOrder() {
    #expect([show, FSMSignal("a.b")].spelled == #"show("a b": "x", id: 1), a.b"#)
    #expect([FSMSignal]().spelled == "none")
  }

  @Test func onlyTheArgumentsThatAreNamedAreCompared() {
    #expect(FSMSignal("show").describes(show))
    #expect(FSMSignal("show", arguments: ["id": .double(1)]).describes(show))
    #expect(!FSMSignal("show", arguments: ["id": .int(2)]).describes(show))
    #expect(!FSMSignal("hide").describes(show))
    #expect(!show.describes(FSMSignal("show")))
  }

  @Test func listsAreComparedWholeAndInOrder() {
    let hide = FSMSignal("hide")

    #expect([show, hide].describe([show, hide]))
    #expect(![show, hide].describe([hide, show]))
    #expect(![show].describe([show, hide]))
  }
}
