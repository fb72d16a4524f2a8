import FSMModel
import FSMRunner
import Testing

/// Two results for the same stimuli are both shown, with what differs and the usual causes.
struct NondeterminismWordingTests {
  @Test func aFailureThatDoesNotHappenAgain() async throws {
    let result = try await run(Sample.door + "scenario \"s\" { lock; pull rejected }") { exchange in
      if exchange.path == ["lock", "pull"], exchange.time == 1 {
        exchange.machine = MachineReply(accepted: true, states: ["closed"])
      }
    }
    expect(
      result.errorText,
      is: """
        spec.fsm:3:23: error: Door gave two different results on 'pull' in 'locked': the state was 'closed', and another time 'locked' [nondeterminism]

            closed
            lock  -> locked
          ✗ pull

          Once:          accepted; in closed
          Another time:  rejected; in locked
          What differs:  the state, the answer, what it emitted

          The usual causes are a clock, a random number, the order of a Set or a Dictionary,
          an effect that has not settled, and state that outlives a fresh start.

          It fails the scenario "s".
        """)
  }

  @Test func aFailureThatIsAnotherEachTime() async throws {
    let result = try await run(Sample.till) { exchange in
      if exchange.path.last == "pay", exchange.machine.accepted == true {
        exchange.machine.data = ["items": .int(exchange.time)]
      }
    }
    expect(
      result.errorText,
      is: """
        spec.fsm:7:3: error: Till gave two different results on 'pay' in 'selling': 'items' was 2, and another time 3 [nondeterminism]

            idle (items: 0)
            scan  -> selling (items: 1) emit beep
            scan  -> selling (items: 2) emit beep
          ✗ pay

          Once:          accepted; in idle; (items: 2); emit receipt
          Another time:  accepted; in idle; (items: 3); emit receipt
          What differs:  'items'

          The usual causes are a clock, a random number, the order of a Set or a Dictionary,
          an effect that has not settled, and state that outlives a fresh start.
        """)
  }

  @Test func aCrashThatDoesNotHappenAgain() async throws {
    var hasCrashed = false
    let result = try await run(Sample.door) { exchange in
      guard exchange.path.last == "unlock", !hasCrashed else { return }
      hasCrashed = true
      throw ConnectionFailure.trap(at: "Door.swift:9")
    }
    expect(
      result.errorText,
      is: """
        spec.fsm:7:3: error: Door gave two different results on 'unlock' in 'locked': the result was a crash at Door.swift:9, and another time an answer [nondeterminism]

            closed
            push    -> open
            pull    -> closed
            lock    -> locked
          ✗ unlock

          Once:          crashed there (it was stopped by SIGILL): Door.swift:9: Fatal error: no way
          Another time:  accepted; in closed
          What differs:  the result

          The adapter's last lines:

            starting up
            Door.swift:9: Fatal error: no way

          The usual causes are a clock, a random number, the order of a Set or a Dictionary,
          an effect that has not settled, and state that outlives a fresh start.
        """)
  }

  @Test func aStartThatRemembersTheLastInstance() async throws {
    let result = try await run(Sample.door) { exchange in
      if exchange.isStart, exchange.time == 3 { exchange.machine.states = ["open"] }
    }
    expect(
      result.errorText,
      is: """
        spec.fsm:3:9: error: Door gave two different results at the start: the state was 'open', and another time 'closed' [nondeterminism]

          Once:          in open
          Another time:  in closed
          What differs:  the state

          The usual causes are a clock, a random number, the order of a Set or a Dictionary,
          an effect that has not settled, and state that outlives a fresh start.
        """)
  }

  @Test func aReplayThatGoesWrongSooner() async throws {
    let result = try await run(Sample.door + "scenario \"s\" { push; pull }") { exchange in
      if exchange.path == ["push", "pull"] { exchange.machine.states = ["locked"] }
      if exchange.path == ["push"], exchange.time > 1 { exchange.machine.accepted = false }
    }
    expect(
      result.findings[0].text.withoutWorkspace,
      is: """
        spec.fsm:4:3: error: Door gave two different results on 'push' in 'closed': the answer was rejected, and another time accepted [nondeterminism]

            closed
          ✗ push

          Once:          rejected; in open
          Another time:  accepted; in open
          What differs:  the answer

          The usual causes are a clock, a random number, the order of a Set or a Dictionary,
          an effect that has not settled, and state that outlives a fresh start.

          It fails the scenario "s".
        """)
  }

  @Test func aRuleSet() async throws {
    let result = try await run(Sample.fare) { exchange in
      if exchange.inputs["age"] == .int(70), exchange.time == 1 {
        exchange.reply = .rules(RuleReply(outcomes: [Signal("free")]))
      }
    }
    expect(
      result.errorText,
      is: """
        spec.fsm:1:7: error: Fare gave two different results for (age: 70, isMember: false): the outcome was free, and another time full [nondeterminism]

          Once:          free
          Another time:  full
          What differs:  the outcome

          The usual causes are a clock, a random number, the order of a Set or a Dictionary,
          an effect that has not settled, and state that outlives a fresh start.
        """)
  }

  @Test func discovery() async throws {
    let standIn = try StandIn(Sample.till) { exchange in
      guard exchange.path == ["scan"] else { return }
      exchange.machine.data = ["items": .int(1), "sale": .int(exchange.time)]
      if exchange.time > 1 { exchange.machine.outputs = [] }
    }
    let result = try await run("scenario \"s\" for Till { scan }", on: standIn)
    expect(
      result.errorText,
      is: """
        spec.fsm:1:18: error: Till gave two different results on 'scan' in 'idle': what it emitted was beep, and another time none [nondeterminism]

            idle
          ✗ scan

          Once:          accepted; in selling; (items: 1, sale: 1); emit beep
          Another time:  accepted; in selling; (items: 1, sale: 2)
          What differs:  what it emitted, 'sale'

          The usual causes are a clock, a random number, the order of a Set or a Dictionary,
          an effect that has not settled, and state that outlives a fresh start.
        """)
  }
}
