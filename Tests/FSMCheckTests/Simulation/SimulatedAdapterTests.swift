import FSMCheckSimulation
import FSMModel
import Testing

@testable import FSMRunner

struct SimulatedAdapterTests {
  private struct Jammed: Error {}

  @MainActor private final class Door {
    var state = "closed"

    func handle(_ event: String) async -> Bool {
      let moves = [
        "closed push": "open", "open pull": "closed", "closed lock": "locked",
        "locked unlock": "closed",
      ]
      await Task.yield()
      guard let next = moves["\(state) \(event)"] else { return false }
      state = next
      return true
    }
  }

  private static let events = ["push", "pull", "lock", "unlock"]

  private func door<Answer>(
    send: @escaping @MainActor (Door, String) async throws -> Answer
  ) -> SimulatedAdapter<Door, String, String> {
    SimulatedAdapter(
      "Door", events: Self.events, make: { _ in Door() }, send: send, state: { $0.state })
  }

  private func check(_ adapter: some FSMAdapter, against spec: String = Sample.door) async throws
    -> RunResult
  {
    await CheckRun.inProcess([adapter], try load(spec), options: .shallow)
  }

  @Test func workInATaskNeedsNoSettling() async throws {
    let adapter = door { door, event in _ = Task { await door.handle(event) } }

    expect(
      try await check(adapter).transcript,
      is: """
        ✓ Door (live): no scenarios
            0 of 4 transitions by scenarios (0%), 4 by any test
            3 configurations; 4,314 events sent; compared state
            model proved: the search covered every configuration and argument
            2,353 schedules tried: every one, for all 39 steps and pairs

        Passed: 1 subject
        """)
  }

  @Test func aBoolSaysWhetherAnEventWasAccepted() async throws {
    #expect(try await check(door { await $0.handle($1) }).codes == [])

    let boastful = door { door, event in await door.handle(event) || event == "pull" }
    expect(
      try await check(boastful).headlines,
      is: """
        spec.fsm:3:9: error: Door accepted 'pull' in 'closed'; the spec has no transition for it there [mismatch]
        """)
  }

  @Test func anErrorIsARejectionOnlyIfDeclared() async throws {
    let throwing = door { door, event in
      guard await door.handle(event) else { throw Jammed() }
    }

    #expect(try await check(throwing.rejects(.byThrowing(Jammed.self))).codes == [])
    #expect(try await check(throwing).codes.distinct == ["crash"])
  }

  @Test func anEventThatIsNotEnabledIsNeverSent() async throws {
    let adapter = door { door, event in
      if door.state == "locked", event == "push" { throw Jammed() }
      _ = await door.handle(event)
    }

    #expect(try await check(adapter).codes == ["crash"])
    #expect(
      try await check(adapter.enabled { !($0.state == "locked" && $1 == "push") }).codes == [])
  }

  @Test func statesAndEventsCanBeNamedAnotherWay() async throws {
    let adapter = door { await $0.handle($1) }
      .namingStates { $0 == "closed" ? "shut" : $0 }
      .namingEvents { $0 == "push" ? "shove" : $0 }
    let spec = Sample.door.replacing("closed", with: "shut").replacing("push", with: "shove")

    #expect(try await check(adapter, against: spec).codes == [])
  }

  @Test func aResultIsAnOutputOfTheStepInWhichItIsReturned() async throws {
    let spec = """
      machine Echo {
        initial idle
        state idle, waiting
        final done
        event say(times: 1...3)
        idle -> waiting on say
        waiting -> done after 1s emit echo
        exclude say in waiting, done
      }
      """
    let adapter = SimulatedAdapter(
      "Echo", events: [FSMSignal("say")], make: { _ in Door() },
      send: { door, _ in
        door.state = "waiting"
        try await Task.sleep(for: .seconds(1))
        door.state = "done"
        return "echo"
      },
      state: { $0.state == "closed" ? "idle" : $0.state }
    )
    .event("say") { _ in FSMSignal("say") }
    .enabled { door, _ in door.state == "closed" }

    #expect(try await check(adapter.emitsResult(), against: spec).codes == [])
    #expect(try await check(adapter, against: spec).codes == ["mismatch"])
  }

  @Test func eachInstanceIsTornDownInsideItsSimulation() async throws {
    @MainActor final class Tally {
      var (made, ended) = (0, 0)
    }

    let tally = Tally()
    let adapter = SimulatedAdapter(
      "Door", events: Self.events,
      make: { _ in
        tally.made += 1
        return Door()
      },
      send: { await $0.handle($1) }, state: { $0.state }
    )
    .tearDown { _ in Task { tally.ended += 1 } }

    #expect(try await check(adapter).codes == [])
    #expect(await tally.ended == tally.made)
  }

  @Test func aStateThatHoldsTheWorldShowsOnlyItsOwnParts() async {
    struct Model {
      let world: FSMWorld
      let clock: any Clock<Duration>
      var count = 3
    }

    let adapter = SimulatedAdapter(
      "Model", events: ["go"], make: { Model(world: $0, clock: $0.clock) }, send: { _, _ in },
      state: { $0 })
    guard
      case .machine(let shown) = await AdapterServer([adapter]).reply(to: .start(subject: "Model"))
    else {
      Issue.record("it did not start")
      return
    }
    #expect(
      shown.fields?.values == [
        "world": .string("FSMWorld"), "clock": .string("FSMClock"), "count": .int(3),
      ])
  }

  @Test func whatCannotBeSimulatedIsSaid() async throws {
    let waiting = SimulatedAdapter(
      "Door", events: Self.events,
      make: { world in try await world.call("load", returning: Door()) },
      send: { await $0.handle($1) }, state: { $0.state })
    let sinking = door { await $0.handle($1) }.rejects(.byEntering { $0 == "broken" })

    expect(
      try await check(waiting).headlines + "\n" + check(sinking).headlines,
      is: """
        spec.fsm:1:9: error: the adapter's 'make' is still suspended when all else is at rest; start whatever waits for a call or for time in a Task [adapter]
        spec.fsm:1:9: error: a SimulatedAdapter cannot come back from a sink state; keep such events out with .enabled [adapter]
        """)
  }

  @MainActor @Test func theSynchronousWayGivesTheSameReplies() async {
    let plain = SimulatedAdapter(
      "Door", events: Self.events, make: { (door: Door(), world: $0) },
      send: { both, event in
        let isAccepted = await both.door.handle(event)
        both.world.entered(both.door.state)
        if event == "lock" { Task { try await both.world.call("log") } }
        if isAccepted { both.world.emit(event) }
        return isAccepted
      },
      state: { $0.door.state })

    for adapter in [
      plain, plain.data { ["size": $0.door.state.count] }.namingStates { $0.uppercased() },
    ] {
      let (quick, slow) = (AdapterServer([adapter]), AdapterServer([adapter]))
      _ = await (quick.reply(to: .start(subject: "Door")), slow.reply(to: .start(subject: "Door")))

      for event in ["pull", "push", "lock", "pull", "lock", "unlock"] {
        let request = AdapterRequest.send(Signal(event))
        #expect(await slow.reply(to: request) == quick.replyNow(to: request, on: MainActor.shared))
      }
    }
  }

  @Test func aClaimWithNoSpecIsPutToAnswersAndWaitsToo() async throws {
    let adapter = SimulatedAdapter(
      "Door", events: ["knock"], make: { (door: Door(), world: $0) },
      send: { both, _ in
        both.door.state = "asking"
        try await Task.sleep(for: .seconds(2))
        guard both.door.state == "asking" else { return }
        do { try await both.world.call("ask") } catch { both.door.state = "jammed" }
      },
      state: { $0.door.state })

    let result = await InvariantAssertion(adapter, depth: 4) { $0 != "jammed" }.run(recordsIn: nil)
    expect(
      ([result.cause ?? ""] + result.table).joined(separator: "\n"),
      is: """
        the claim about Door is false after 3 events
          closed
          knock        -> asking
          wait 2s      -> asking
        ✗ ask.failure  -> jammed
        """)
    #expect(
      await InvariantAssertion(adapter, depth: 4) { $0 != "open" }.run(recordsIn: nil).cause == nil)

    let workspace = try Workspace([
      "door.fsm":
        "machine Door { initial closed; state closed, asking, jammed; closed -> asking on knock; asking -> jammed on ask.failure; jammed -> closed on kick }"
    ])
    let record = result.record(test: "claim")
    try workspace.write("runs/claim.fsmrun.json", .init(record.text.utf8))
    let merged = try workspace.run("door.fsm", "--runs", "runs")
    #expect(merged.codes == ["partial", "mismatch"])
    #expect(merged.path == ["knock", "wait"])
  }

  @Test func aTimerThatTheSpecLacksIsFoundByALongWait() async throws {
    let adapter = door { door, event in
      let isAccepted = await door.handle(event)
      guard event == "pull", !isAccepted, door.state == "locked" else { return }
      Task {
        try await Task.sleep(for: .seconds(7200))
        _ = await door.handle("unlock")
      }
    }

    expect(
      try await check(adapter).errorText,
      is: """
        spec.fsm:3:23: error: Door went to 'closed' on 'wait 2h' in 'locked'; the spec says that nothing happens [mismatch]

            closed
            lock     -> locked
            pull     not taken
          ✗ wait 2h  -> closed    expected locked

          To keep this as a test, add:

            scenario "wait 2h from locked" for Door {
              lock; pull rejected; wait 2h -> locked
            }
        """)
  }

  @Test func codeThatPollsGetsAShorterLongWait() async throws {
    let spec = "machine Poller { final polling }"
    let adapter = SimulatedAdapter(
      "Poller", events: ["poke"],
      make: { world in
        Task {
          while true { try await world.clock.sleep(for: .milliseconds(10)) }
        }
      },
      send: { _, _ in }, state: { _ in "polling" })

    expect(
      try await check(adapter, against: spec).transcript,
      is: """
        ✓ Poller (live): no scenarios
            0 of 0 transitions by scenarios (100%), 0 by any test
            1 configuration; 258 events sent; compared state
            model proved: the search covered every configuration and argument
            the code wakes so often that a long wait is 200s, not 25h
            2 schedules tried: every one, for all 2 steps and pairs

        Passed: 1 subject
        """)
  }
}
