import FSMModel
import FSMRunner
import Testing

/// The whole text of each way in which an implementation can fail to answer.
struct BreakdownWordingTests {
  @Test func aTrapIsOneFindingWhereverItIsReachedFrom() async throws {
    let result = try await run(Sample.door) { exchange in
      if exchange.path.last == "pull", exchange.machine.accepted == false {
        throw ConnectionFailure.trap(at: "Door.swift:12")
      }
    }
    expect(
      result.transcript,
      is: """
        spec.fsm:3:9: error: Door crashed on 'pull' in 'closed' (it was stopped by SIGILL): Door.swift:12: Fatal error: no way [crash]

            closed
          ✗ pull  crashed    expected it not to be taken

          The adapter's last lines:

            starting up
            Door.swift:12: Fatal error: no way

          To keep this as a test, add:

            scenario "pull from closed" for Door {
              pull rejected
            }

          The same goes wrong on pull in locked.

        ✗ Door (live): no scenarios
            0 of 4 transitions by scenarios (0%), 4 by any test
            3 configurations; 325 events sent; compared state, acceptance
            model proved: the search covered every configuration and argument

        Failed: 1 subject, 1 error
        """)
  }

  @Test func aThrow() async throws {
    let result = try await run(Sample.door) { exchange in
      if exchange.path.suffix(2) == ["lock", "unlock"] { exchange.reply = .error("Jammed()") }
    }
    expect(
      result.errorText,
      is: """
        spec.fsm:7:3: error: Door threw on 'unlock' in 'locked': Jammed() [crash]

            closed
            lock    -> locked
          ✗ unlock  threw        expected closed

          To keep this as a test, add:

            scenario "unlock from locked" for Door {
              lock; unlock -> closed
            }

          The same goes wrong on unlock in open.
        """)
  }

  @Test func aHang() async throws {
    let result = try await run(Sample.door) { exchange in
      if exchange.path.last == "pull", exchange.machine.accepted == true {
        throw ConnectionFailure.hang
      }
    }
    expect(
      result.errorText,
      is: """
        spec.fsm:5:3: error: Door gave no answer within 10 seconds on 'pull' in 'open' [timeout]

            closed
            push  -> open
          ✗ pull  no answer    expected closed

          To keep this as a test, add:

            scenario "pull from open" for Door {
              push; pull -> closed
            }
        """)
  }

  @Test func aCrashAtTheStart() async throws {
    let result = try await run(Sample.door) { exchange in
      if exchange.isStart { throw ConnectionFailure.died("exited with status 3", log: ["no key"]) }
    }
    expect(
      result.transcript,
      is: """
        spec.fsm:3:9: error: Door crashed at the start (it exited with status 3): no key [crash]

          ✗ crashed    expected closed

          The adapter's last lines:

            no key

        ✗ Door (live): no scenarios
            0 of 4 transitions by scenarios (0%), 0 by any test
            3 configurations; 0 events sent
            model proved: the search covered every configuration and argument

        Failed: 1 subject, 1 error
        """)
  }

  @Test func scenariosAreNotRunOnceTheAdapterKeepsHanging() async throws {
    let scenarios = (1...4).map { "scenario \"s\($0)\" { push }\n" }.joined()
    let result = try await run(Sample.door + scenarios) { exchange in
      if exchange.path == ["push"] { throw ConnectionFailure.hang }
    }
    let verdicts = result.subjects[0].evidence.scenarios.map {
      "\($0.verdict): \($0.failure ?? "")"
    }
    expect(
      verdicts.joined(separator: "\n"),
      is: """
        failed: Door gave no answer within 10 seconds on 'push' in 'closed'
        failed: Door gave no answer within 10 seconds on 'push' in 'closed'
        failed: Door gave no answer within 10 seconds on 'push' in 'closed'
        inconclusive: not run, as the adapter kept hanging
        """)
  }
}
