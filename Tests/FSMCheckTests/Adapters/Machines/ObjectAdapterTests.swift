import FSMCheck
import Testing

struct ObjectAdapterTests {
  private enum Dial { case turn(by: Int) }

  private let dial = ReducerAdapter("Dial", initial: 0, events: [Dial.turn(by: 1)]) {
    total, event in
    guard case .turn(let amount) = event else { return nil }
    return total + amount
  }

  /// The `accepted` of the reply to an event, where `send` returns this.
  private func acceptance<Answer>(
    answering answer: Answer, rejects rejections: FSMRejection<Int>...
  ) async throws -> Bool? {
    let plain = ObjectAdapter(
      "Machine", events: ["go"], make: { 0 }, send: { _, _ in answer }, state: { $0 })
    let adapter = rejections.reduce(plain) { $0.rejects($1) }
    var instance = try await adapter.start()
    return try await adapter.send("go", to: &instance)
  }

  @Test func onlyABoolFromSendSaysWhetherAnEventWasAccepted() async throws {
    #expect(try await acceptance(answering: true) == true)
    #expect(try await acceptance(answering: false) == false)
    #expect(try await acceptance(answering: Bool?.some(false)) == false)
    #expect(try await acceptance(answering: Bool?.none) == nil)
    #expect(try await acceptance(answering: ()) == nil)
    #expect(try await acceptance(answering: false as Any) == nil)
  }

  @Test func anEventThatIsNotRejectedInADeclaredWayIsAcceptedUnlessOneIsSilent() async throws {
    #expect(try await acceptance(answering: (), rejects: .byCallback) == true)
    #expect(try await acceptance(answering: (), rejects: .byEntering { $0 < 0 }) == true)
    #expect(try await acceptance(answering: true, rejects: .byCallback, .silently) == nil)
    #expect(try await acceptance(answering: false, rejects: .silently) == false)
  }

  @Test func theRecorderGivesWhatHappenedSinceTheLastReply() async {
    let adapter = ReducerAdapter("Lamp", initial: 0, events: ["stay", "pass", "refuse", "misuse"]) {
      state, event, recorder in
      switch event {
      case "pass":
        recorder.entered(7)
        recorder.emit(["click", nil, DeskLamp.on(level: 1)] as [Any?])
      case "refuse": recorder.reject()
      case "misuse": recorder.entered("seven")
      default: recorder.emit(nil)
      }
      return state
    }

    #expect(
      await adapter.transcript(sendingNames: "refuse", "pass", "stay", "misuse") == """
        {"state":"0","outputs":[]}
        {"accepted":false,"state":"0","outputs":[]}
        {"accepted":true,"state":"0","via":["7"],\
        "outputs":["click",{"name":"on","args":{"level":1}}]}
        {"accepted":true,"state":"0","via":[],"outputs":[]}
        {"error":"the recorder's entered(_:) was given String, \
        but the states are Int","unusable":true}
        """)
  }

  @Test func aSinkIsLeftByReplayingAndKeepsOnlyTheRejectedEventsOutputs() async {
    let adapter = ReducerAdapter("Counter", initial: 0, events: ["add", "skip", "sink"]) {
      count, event, recorder in
      recorder.emit(event)
      if event == "skip" { throw DeskLamp.Refused() }
      return event == "sink" ? -1 : count + 1
    }
    .rejects(.byEntering { $0 < 0 })
    .rejects(.byThrowing { $0 is DeskLamp.Refused })

    #expect(
      await adapter.transcript(sendingNames: "add", "skip", "sink", "add", "sink") == """
        {"state":"0","outputs":[]}
        {"accepted":true,"state":"1","outputs":["add"]}
        {"accepted":false,"state":"1","outputs":["skip"]}
        {"accepted":false,"state":"1","outputs":["sink"]}
        {"accepted":true,"state":"2","outputs":["add"]}
        {"accepted":false,"state":"2","outputs":["sink"]}
        """)
  }

  @Test func anEventIsBuiltOnlyWhereTheSpecGivesArguments() async {
    let adapter = dial.event("turn") { .turn(by: try $0.by * 10) }.data { ["twice": $0 * 2] }
    let byFour = Signal("turn", arguments: ["by": .int(4)])

    #expect(
      await adapter.transcript(sending: byFour, Signal("turn")) == """
        {"state":"0","data":{"twice":0}}
        {"accepted":true,"state":"40","data":{"twice":80}}
        {"accepted":true,"state":"41","data":{"twice":82}}
        """)
  }

  @Test func aRenamedEventKeepsItsArgumentsUnlessItIsGivenOthers() async {
    let renamed = dial.namingEvents { _ in "spin" }
    let replaced = dial.namingEvents { _ in DeskLamp.on(level: 3) }

    #expect(await renamed.signal(for: .turn(by: 1)).description == "spin(by: 1)")
    #expect(await replaced.signal(for: .turn(by: 1)).description == "on(level: 3)")
  }

  @Test func aStateToEnterIsNamedLikeAStateWithNoArguments() async {
    let adapter = EnterStateAdapter<DeskLamp, DeskLamp>(
      "Lamp", states: [.off], make: { .off }, enter: { $0 = $1 }, state: { $0 })
    let lit = DeskLamp.on(level: 1)

    #expect(await adapter.signal(for: lit) == FSMSignal("on"))
    #expect(await adapter.namingStates { ["desk", $0] }.signal(for: lit) == FSMSignal("desk.on"))
    #expect(await adapter.namingEvents { _ in "light" }.signal(for: lit) == FSMSignal("light"))
  }
}
