import FSMModel
import Testing

struct StateOutlineTests {
  @Test(arguments: [
    ("idle", "right", "M", "right.idle"),
    ("idle", "right", "right", "idle"),
    ("idle", "left", "right", "left.idle"),
    ("busy", "M", "right", "busy"),
    ("missing", "M", "right", "missing"),
  ])
  func aMentionIsRespeltForAnotherBlock(name: String, from: String, to: String, spelled: String)
    throws
  {
    let text = "machine M { state left { state idle, busy }; state right { state idle } }"
    let spec = try ModelText.specification(text).machines[0]
    let oldScope = try #require(spec.states.firstIndex { $0.name.text == from })
    let newScope = try #require(spec.states.firstIndex { $0.name.text == to })
    let mention = StateReference([name], scope: oldScope, at: ModelText.start)

    #expect(StateOutline(spec).reference(mention, seenFrom: newScope).description == spelled)
  }
}
