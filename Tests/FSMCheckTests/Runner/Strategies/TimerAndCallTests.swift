import FSMModel
import FSMRunner
import Testing

/// The generated tests of timers and calls, on twins of a spec.
struct TimerAndCallTests {
  static let toast = """
    machine Toast {
      initial hidden
      state hidden, shown
      hidden -> shown on show
      shown -> self on show
      shown -> hidden on hide
      shown -> hidden after 3s
    }

    """

  static let loader = """
    machine Loader {
      initial idle
      state idle, failed
      state loading calls load(page: 1)
      idle, failed -> loading on go
      loading -> idle on cancel
      loading -> idle on load.success
      loading -> failed on load.failure
    }

    """

  @Test func rightTwinsPass() async throws {
    for spec in [Self.toast, Self.loader] {
      #expect(try await run(spec, on: StandIn(spec)).codes == [])
    }
  }

  @Test func eachFaultOfATimerIsFoundOnAShortPath() async throws {
    let changes = [
      ("after 3s", "after 2999ms"), ("after 3s", "after 3001ms"),
      ("shown -> self on show", "shown -> shown on show"),
      ("after 3s", "after 3s\nhidden -> shown after 20h"),
    ]
    var lines: [String] = []
    for (old, new) in changes {
      lines += try await run(Self.toast, changing: old, to: new).findings.map(Self.pathAndMessage)
    }
    expect(
      lines.joined(separator: "\n"),
      is: """
        show; wait 2.999s: Toast went to 'hidden' on 'wait 2.999s' in 'shown'; the spec says that nothing happens for another 1ms [mismatch]
        show; wait 3s: Toast stayed in 'shown' on 'wait 3s'; the spec says it goes to 'hidden' [mismatch]
        show; wait 1.5s; show; wait 1.5s: Toast stayed in 'shown' on 'wait 1.5s'; the spec says it goes to 'hidden' [mismatch]
        wait 20h: Toast went to 'shown' on 'wait 20h' in 'hidden'; the spec says that nothing happens [mismatch]
        """)
  }

  @Test func eachFaultOfACallIsFoundOnAShortPath() async throws {
    let changes = [
      ("page: 1", "page: 2"), ("state idle, failed", "state idle\nstate failed calls report"),
      ("failed on load.failure", "idle on load.failure"),
    ]
    var lines: [String] = []
    for (old, new) in changes {
      lines += try await run(Self.loader, changing: old, to: new).findings.map(Self.pathAndMessage)
    }
    for pending in [[], nil] as [[PendingCall]?] {
      lines += try await run(Self.loader) { $0.machine.pending = pending }.findings.map(
        Self.pathAndMessage)
    }
    expect(
      lines.joined(separator: "\n"),
      is: """
        go: Loader called load(page: 2) on 'go' in 'idle'; the spec calls load(page: 1) [mismatch]
        go; load.failure: Loader called report on 'load.failure' in 'loading'; the spec makes no call there [mismatch]
        go; load.failure: Loader went to 'idle' on 'load.failure' in 'loading'; the spec says it goes to 'failed' [mismatch]
        go: Loader did not call load(page: 1) on 'go' in 'idle'; the spec does [mismatch]
        : the adapter for 'Loader' shows no calls, so 'load' cannot be answered; use a SimulatedAdapter, or list each with its "id" and "name" under "pending" [adapter]
        """)
  }

  @Test func anAdapterThatCannotWaitOrSendTogetherIsToldWhatItLacks() async throws {
    let plain = try StandIn(Self.toast.replacing("after 3s", with: "on hide2"))
    let together = Sample.door + #"scenario "both" { push & lock }"#

    expect(
      try await run(Self.toast, on: plain).headlines + "\n"
        + run(together, on: StandIn(Sample.door)).headlines,
      is: """
        spec.fsm:7:25: error: the adapter for 'Toast' has no clock, so no time can pass; use a SimulatedAdapter, or offer "clock" [adapter]
        spec.fsm:9:19: error: the adapter for 'Door' takes only one event at a time; use a SimulatedAdapter, or offer "together" [adapter]
        """)
  }

  @Test func aRecordKeepsWaitsAndAnswers() async throws {
    for (spec, old, new) in [
      (Self.toast, "after 3s", "after 4s"), (Self.loader, "page: 1", "page: 2"),
    ] {
      let twin = spec.replacing(old, with: new)
      let workspace = try Workspace(["spec.fsm": spec, "twin/twin.fsm": twin])
      let live = try workspace.run(
        "spec.fsm", "--adapter", product("fsmcheck") + " serve twin/twin.fsm", "--shard", "1/1",
        "--budget", "5000")
      let merged = try workspace.run("spec.fsm", "--runs", "reports/runs")

      #expect(live.codes == ["mismatch"])
      #expect(merged.findings == live.findings)
    }
  }

  private static func pathAndMessage(of finding: Finding) -> String {
    "\((finding.path ?? []).map(\.description).joined(separator: "; ")): \(finding.message) [\(finding.code.rawValue)]"
  }
}
