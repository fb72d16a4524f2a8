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

  @Test func aCallOfAnotherNameAndAnAnswerWithNoCallAreExplained() async throws {
    let misnamed = try await run(Self.loader) { exchange in
      exchange.machine.pending = exchange.machine.pending?.map {
        PendingCall(id: $0.id, call: Signal("fetch"))
      }
    }
    let forgotten = try await run(
      Self.loader.replacing(" calls load(page: 1)", with: ""), on: StandIn(Self.loader))

    expect(
      misnamed.headlines + "\n" + forgotten.headlines,
      is: """
        spec.fsm:5:3: error: Loader called fetch on 'go' in 'idle'; the spec calls load(page: 1) [mismatch]
        spec.fsm:7:22: error: the adapter for 'Loader' lacks the events 'load.success', 'load.failure'; to answer a call, a state needs 'calls' with its name [adapter]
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

  @Test func aScheduleThatCannotBeFollowedIsNotPassed() async throws {
    let spec = Sample.door + #"scenario "race" { schedule 1; push }"#
    expect(
      try await run(spec, on: StandIn(Sample.door)).headlines,
      is: """
        spec.fsm:9:19: error: the adapter for 'Door' cannot run its tasks in a given order; use a SimulatedAdapter, or offer "schedules" [adapter]
        """)
  }

  @Test(arguments: [
    #"{"id": "1", "name": "load"}"#, #"{"id": 0, "name": "load"}"#,
    #"{"id": 1, "name": "load", "args": [1]}"#,
  ])
  func callsThatCannotBeReadAreTheAdaptersFault(call: String) async throws {
    let json = try JSON(parsing: #"{"state": "idle", "pending": [\#(call)]}"#, file: "")
    let result = try await run(Self.loader) { exchange in
      if exchange.isStart {
        exchange.reply = try WireFormat.reply(from: json, to: exchange.request)
      }
    }
    #expect(
      result.findings.map(\.message) == [
        #"in the adapter's reply, "pending" must be a list of {"id", "name", "args"} objects, with ids from 1"#
      ])
  }

  /// Its heartbeat is due just as it times out, and either may come first.
  static let link = """
    machine Link {
      initial up
      state up { initial beat; state beat; beat -> beat after 1s emit ping }
      state off, gone
      up -> off after 40s
      off -> gone on forget
      gone -> up on open
    }

    """

  @Test func testsGoOnPastTimersThatAreDueTogether() async throws {
    #expect(try await run(Self.link, on: StandIn(Self.link)).codes == [])

    let wrongLater = try await run(Self.link, changing: "off -> gone on", to: "off -> off on")
    let hiddenTimer = try await run(
      Self.link, changing: "gone -> up on open", to: "gone -> up on open; gone -> off after 1h")
    expect(
      (wrongLater.findings + hiddenTimer.findings).map(Self.pathAndMessage).joined(separator: "\n"),
      is: """
        wait 40s; forget: Link went to 'off' on 'forget'; the spec says 'gone' [mismatch]
        wait 40s; forget; wait 1h: Link went to 'off' on 'wait 1h' in 'gone'; the spec says that nothing happens [mismatch]
        """)
  }

  @Test func aTimerThatRepeatsDoesNotHideOneThatTheSpecLacks() async throws {
    let spec =
      "machine Link { initial up; state up { initial beat; state beat; beat -> beat after 1s }; final off; up -> off on close }"
    let result = try await run(
      spec, changing: "up -> off on close", to: "up -> off on close; up -> off after 600500ms")

    #expect(result.findings.map(\.path) == [[.wait(600_500)]])
    #expect(result.transcript.contains("where a timer repeats, a long wait is only 167min"))
  }

  private static let regions = """
    machine Pair {
      parallel both {
        state a { initial a0; state a0, a1; final a2; a0 -> a1 after 1s emit x, y; a1 -> a2 auto }
        state b { initial b0; state b0, b1; final b2; b0 -> b1 after 1s emit z; b1 -> b2 auto }
      }
    }
    """

  @Test func timersThatAreDueTogetherMayChangePlacesButTheirOutputsMayNot() async throws {
    let lines = Self.regions.split(separator: "\n")
    let swapped = [0, 1, 3, 2, 4, 5].map { lines[$0] }.joined(separator: "\n")

    #expect(try await run(Self.regions, on: StandIn(swapped)).codes == [])
    #expect(
      try await run(Self.regions, changing: "emit x, y", to: "emit y, x").findings.map(\.path) == [
        [.wait(1000)]
      ])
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
