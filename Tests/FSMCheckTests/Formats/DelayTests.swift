import FSMModel
import FSMRunner
import Testing

/// Timers and calls on their way into and out of other formats.
struct DelayTests {
  private static let sources = [
    "toast.json": """
    {"id": "Toast", "initial": "hidden", "states": {
      "hidden": {"on": {"show": "shown"}},
      "shown": {"after": {"3000": "hidden"}, "on": {"hide": "hidden"}}}}
    """,
    "toast.scxml": """
    <scxml xmlns="http://www.w3.org/2005/07/scxml" name="Toast" initial="hidden">
      <state id="hidden"><transition event="show" target="shown"/></state>
      <state id="shown">
        <onentry><send id="t" event="timeout" delay="3s"/></onentry>
        <onexit><cancel sendid="t"/></onexit>
        <transition event="timeout" target="hidden"/>
        <transition event="hide" target="hidden"/>
      </state>
    </scxml>
    """,
  ]

  private func check(_ text: String, as name: String, against twin: String) async throws
    -> RunResult
  {
    await CheckRun(try load(text, as: name), source: .live([try StandIn(twin)]), options: .shallow)
      .run()
  }

  @Test(arguments: sources) func aDelayIsATimerForAnAdapterWithAClock(name: String, text: String)
    async throws
  {
    let late = TimerAndCallTests.toast.replacing("3s", with: "4s")

    #expect(try await check(text, as: name, against: TimerAndCallTests.toast).codes == [])
    let failure = try await check(text, as: name, against: late).findings
    #expect(failure.map(\.path) == [[Signal("show"), .wait(3000)]])
  }

  @Test(arguments: [("toast.json", #""after.3000.shown""#), ("toast.scxml", "timeout")])
  func aDelayIsAnEventForOneWithNone(name: String, event: String) async throws {
    let twin = TimerAndCallTests.toast.replacing("after 3s", with: "on " + event)
    let result = try await check(try #require(Self.sources[name]), as: name, against: twin)

    #expect(result.codes.distinct == ["lossy-import"])
  }

  @Test func aSendThatIsNeverCancelledIsWarnedOf() async throws {
    let text = try #require(Self.sources["toast.scxml"]).replacing(
      #"<cancel sendid="t"/>"#, with: "")
    expect(
      try await check(text, as: "toast.scxml", against: TimerAndCallTests.toast).headlines,
      is: """
        toast.scxml:4:14: warning: the <send> of 'timeout' is taken as a timer that stops when its state is left, though no <cancel> there says so [lossy-import]
        """)
  }

  @Test(arguments: [
    "json": "json", "dot": "dot", "mermaid": "mmd", "plantuml": "puml", "scxml": "scxml",
  ])
  func everyFormatKeepsTimersAndCalls(format: String, ending: String) throws {
    let workspace = try Workspace(["spec.fsm": contents(projectRoot + "/specs/reconnector.fsm")])
    let converted = try workspace.run("convert", "spec.fsm", "--to", format).output
    try workspace.write("copy." + ending, .init(converted.utf8))

    #expect(
      try workspace.run("diff", "spec.fsm", "copy." + ending).output == "They behave the same.\n")
  }

  @Test func aDiffShowsTheWaitOnWhichTwoDiffer() throws {
    let toast = TimerAndCallTests.toast
    let workspace = try Workspace([
      "old.fsm": toast, "new.fsm": toast.replacing("shown -> self", with: "shown -> shown"),
    ])
    expect(
      try workspace.run("diff", "old.fsm", "new.fsm").output,
      is: """
        Transitions:
          ~ shown -> self on show
            is now shown -> shown on show

        They behave differently after 4 events.

            start
            show
            wait 2.999s
            show
          ✗ wait 1ms

          old.fsm goes to hidden
          new.fsm goes to shown
        """)
  }
}
