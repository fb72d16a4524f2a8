import FSMModel
import Testing

struct TriggerTests {
  @Test(
    arguments: [
      (.auto, [nil]),
      (.event("error"), ["error"]),
      (.family("error"), ["error", "error.net"]),
      (.anyEvent, ["error", "error.net", "errors"]),
    ] as [(Trigger, [String?])])
  func aTriggerMatchesItsEvents(trigger: Trigger, matched: [String?]) {
    let events = [nil, "error", "error.net", "errors"]

    #expect(events.filter(trigger.matches) == matched)
  }

  @Test func onlyASpecQuotesTheName() {
    #expect(Trigger.family("a b").description == #""a b".*"#)
    #expect(Trigger.family("a b").label == "a b.*")
  }
}
