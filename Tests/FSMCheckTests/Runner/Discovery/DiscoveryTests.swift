import FSMAnalysis
import FSMModel
import FSMRunner
import Testing

struct DiscoveryTests {
  static let spec = "scenario \"s\" for Door { pull rejected; push -> open }"

  /// A door that buzzes at every event that it rejects.
  static func buzzingDoor(_ more: @escaping StandIn.Change = { _ in }) throws -> StandIn {
    try StandIn(Sample.door) { exchange in
      if exchange.machine.accepted == false { exchange.machine.outputs = [Signal("buzz")] }
      if exchange.machine.accepted == true { exchange.machine.outputs = [Signal("click")] }
      try more(&exchange)
    }
  }

  @Test(arguments: 0..<30)
  func itFindsTheSameMachine(seed: Int) async throws {
    var random = RandomMachine(seed: seed)
    random.isNested = false
    random.isWild = false
    let original = try machine(random.text())

    let spec = "machine M from implementation { require can reach \(random.states[0]) }"
    let result = try await load(spec).check(against: [.machine(original)])
    let found = try #require(result.subjects[0].machine)

    #expect(result.findings.filter(\.isError).map(\.message) == [])
    #expect(
      BehaviourDiff(original, found, sharedEventsOnly: false).run(limit: 10_000).length == nil)
  }

  @Test(arguments: [
    "parallel p { state l { state a, b }; state r }; a -> b on x",
    "state p { state a, b }; state q { state a, b }; p.a -> p.b on x",
  ])
  func aStateAnswersToEachPartOfItsName(body: String) async throws {
    let spec = "machine M from implementation { require never a -> b }\nscenario \"s\" { x -> b }"
    let result = try await run(spec, on: StandIn("machine M { initial p; \(body) }"))
    #expect(result.findings.filter(\.isError).map(\.code) == [.requirement])
  }

  @Test func anExcludedEventIsNotSent() async throws {
    let standIn = try StandIn(Sample.door) { exchange in
      if exchange.path.last == "lock" { throw ConnectionFailure.trap(at: "Door.swift:1") }
    }
    let spec = "machine Door from implementation { exclude lock in *; require can reach open }"
    #expect(try await run(spec, on: standIn).codes == [])
  }

  @Test(arguments: [1, 2, 5])
  func anErrorAtAnyStartIsTheAdapters(time: Int) async throws {
    let standIn = try StandIn(Sample.door) { exchange in
      if exchange.isStart, exchange.time == time { exchange.reply = .error("the port is in use") }
    }
    expect(
      try await run(Self.spec, on: standIn).headlines,
      is: """
        spec.fsm:1:18: error: the adapter could not start an instance: the port is in use [adapter]
        """)
  }

  @Test func aCrashAtALaterStartIsACrash() async throws {
    let standIn = try StandIn(Sample.door) { exchange in
      if exchange.isStart, exchange.time == 3 { throw ConnectionFailure.trap(at: "Door.swift:3") }
    }
    expect(
      try await run(Self.spec, on: standIn).headlines,
      is: """
        spec.fsm:1:18: error: Door crashed at the start (it was stopped by SIGILL): Door.swift:3: Fatal error: no way [crash]
        """)
  }

  @Test func aRefusalDuringAReplayIsTheAdapters() async throws {
    let standIn = try StandIn(Sample.door) { exchange in
      if exchange.path == ["push"], exchange.time == 2 { exchange.reply = .unusable("no handle") }
    }
    #expect(try await run(Self.spec, on: standIn).codes == ["adapter"])
  }

  @Test func anEventThatIsRejectedAndEmitsIsNoError() async throws {
    expect(
      try await run(Self.spec, on: Self.buzzingDoor()).transcript,
      is: """
        ✓ Door (live): 1 scenario passed
            1 of 4 transitions by scenarios (25%), 4 by any test
            3 configurations; 337 events sent; compared state, acceptance, outputs
            model sampled: it was discovered from the implementation
            not compared, as a spec cannot say it: what is emitted on rejecting pull, unlock, push, lock

        Passed: 1 subject
        """)
  }

  @Test func theSpecThatIsWrittenForSuchAnEventPasses() async throws {
    let discovery = DiscoveryRun(on: [try Self.buzzingDoor()], options: CheckOptions())
    let result = await discovery.run(subject: nil)

    #expect(result.findings == [])
    expect(
      result.specs.joined(),
      is: """
        // Excluded, as a spec cannot say it: 'pull' in 'closed' is rejected, and emits buzz.
        // Excluded, as a spec cannot say it: 'unlock' in 'closed' is rejected, and emits buzz.
        // Excluded, as a spec cannot say it: 'push' in 'open' is rejected, and emits buzz.
        // Excluded, as a spec cannot say it: 'lock' in 'open' is rejected, and emits buzz.
        // Excluded, as a spec cannot say it: 'unlock' in 'open' is rejected, and emits buzz.
        // Excluded, as a spec cannot say it: 'push' in 'locked' is rejected, and emits buzz.
        // Excluded, as a spec cannot say it: 'pull' in 'locked' is rejected, and emits buzz.
        // Excluded, as a spec cannot say it: 'lock' in 'locked' is rejected, and emits buzz.
        machine Door {
          initial closed
          state closed, open, locked

          closed -> open on push emit click
          closed -> locked on lock emit click
          open -> closed on pull emit click
          locked -> closed on unlock emit click
          exclude pull in closed
          exclude unlock in closed
          exclude push in open
          exclude lock in open
          exclude unlock in open
          exclude push in locked
          exclude pull in locked
          exclude lock in locked
        }
        """)
    #expect(try await run(result.specs.joined(), on: Self.buzzingDoor()).codes == [])
  }

  @Test func suchAnEventIsStillWatchedForHiddenState() async throws {
    let standIn = try Self.buzzingDoor { exchange in
      if exchange.path.suffix(3) == ["push", "pull", "pull"] { exchange.machine.accepted = true }
    }
    expect(
      try await run(Self.spec, on: standIn) { $0.walkEvents = 2000 }.headlines,
      is: """
        spec.fsm:1:18: error: the visible state does not determine behaviour: Door accepted 'pull' in 'closed'; by a shorter path it was not taken [nondeterminism]
        """)
  }

  @Test func aRejectionThatDependsOnHiddenStateIsWordedPlainly() async throws {
    let standIn = try StandIn(Sample.door) { exchange in
      guard exchange.path.suffix(3) == ["lock", "unlock", "push"], exchange.machine.accepted == true
      else { return }
      exchange.machine = MachineReply(accepted: false, states: ["closed"])
    }
    expect(
      try await run(Self.spec, on: standIn).headlines,
      is: """
        spec.fsm:1:18: error: the visible state does not determine behaviour: Door rejected 'push' in 'closed'; by a shorter path it went to 'open' [nondeterminism]
        """)
  }

  @Test func anEventThatIsRejectedAndMovesIsOneError() async throws {
    let standIn = try StandIn(Sample.door) { exchange in
      if exchange.path.last == "unlock" { exchange.machine.accepted = false }
    }
    expect(
      try await run(Self.spec, on: standIn).errorText,
      is: """
        spec.fsm:1:18: error: Door rejected 'unlock' in 'locked', and yet went to 'closed' [mismatch]

            closed
            lock    -> locked
          ✗ unlock  rejected

          An event that is rejected must change neither the state nor the data.
        """)
  }
}
