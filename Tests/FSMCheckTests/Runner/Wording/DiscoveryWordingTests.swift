import FSMModel
import FSMRunner
import Testing

/// The whole text of what discovery says.
struct DiscoveryWordingTests {
  static let spec = "scenario \"s\" for Door { push -> open }"

  func discover(_ change: @escaping StandIn.Change) async throws -> RunResult {
    try await run(Self.spec, on: StandIn(Sample.door, change: change))
  }

  @Test func aPass() async throws {
    expect(
      try await discover { _ in }.transcript,
      is: """
        ✓ Door (live): 1 scenario passed
            1 of 4 transitions by scenarios (25%), 4 by any test
            3 configurations; 336 events sent; compared state, acceptance
            model sampled: it was discovered from the implementation

        Passed: 1 subject
        """)
  }

  @Test func aTrapIsOneFinding() async throws {
    let result = try await discover { exchange in
      if exchange.path.last == "lock", exchange.machine.accepted == false {
        throw ConnectionFailure.trap(at: "Door.swift:12")
      }
    }
    expect(
      result.transcript,
      is: """
        spec.fsm:1:18: error: Door crashed on 'lock' in 'open' (it was stopped by SIGILL): Door.swift:12: Fatal error: no way [crash]

            closed
            push  -> open
          ✗ lock  crashed

          The adapter's last lines:

            starting up
            Door.swift:12: Fatal error: no way

        ✗ Door (live): 1 scenario passed
            1 of 4 transitions by scenarios (25%), 4 by any test
            3 configurations; 336 events sent; compared state, acceptance
            model sampled: it was discovered from the implementation

        Failed: 1 subject, 1 error
        """)
  }

  @Test func hangsEndIt() async throws {
    let result = try await discover { exchange in
      if exchange.machine.accepted == false { throw ConnectionFailure.hang }
    }
    expect(
      result.transcript,
      is: """
        spec.fsm:1:18: error: Door gave no answer within 10 seconds on 'pull' in 'closed' [timeout]

            closed
          ✗ pull  no answer

        spec.fsm:1:18: error: Door gave no answer within 10 seconds on 'unlock' in 'closed' [timeout]

            closed
          ✗ unlock  no answer

        spec.fsm:1:18: error: Door gave no answer within 10 seconds on 'push' in 'open' [timeout]

            closed
            push  -> open
          ✗ push  no answer

        ✗ Door (live): 0 of 1 scenario passed
            0 of 2 transitions by scenarios (0%), 0 by any test
            3 configurations; 6 events sent
            model sampled: it was discovered from the implementation

        Failed: 1 subject, 3 errors
        """)
  }

  @Test func aCrashAtTheStart() async throws {
    let result = try await discover { exchange in
      if exchange.isStart { throw ConnectionFailure.trap(at: "Door.swift:3") }
    }
    expect(
      result.headlines,
      is: """
        spec.fsm:1:18: error: Door crashed at the start (it was stopped by SIGILL): Door.swift:3: Fatal error: no way [crash]
        """)
  }

  @Test func dataThatKeepsGrowing() async throws {
    let growing =
      "machine Door { initial a; state a, open; var taps: Int = 0; * -> open on push do taps += 1 }"
    let result = try await run(Self.spec, on: StandIn(growing)) { $0.budget = 200 }
    expect(
      result.transcript,
      is: """
        spec.fsm:1:18: error: the discovery of 'Door' stopped at 21 configurations: 'taps' never stops growing; bound it with the line 'exclude push in * if taps >= 3' [limit]

        ? Door (live): 0 of 1 scenario passed
            0 of 2 transitions by scenarios (0%), 0 by any test
            21 configurations; 1,730 events sent
            model sampled: it was discovered from the implementation

        Inconclusive: 1 subject, 1 error
        """)
  }

  @Test func stateThatIsNotShown() async throws {
    let remembering = """
      machine Door {
        initial a; state a; state p { history h; state open, ajar }
        a -> h on push; open -> ajar on nudge; p -> a on pull
      }
      """
    let result = try await run(Self.spec, on: StandIn(remembering))
    expect(
      result.errorText,
      is: """
        spec.fsm:1:18: error: the visible state does not determine behaviour: Door went to 'ajar' on 'push'; by a shorter path it was 'open' [nondeterminism]

            a
            push   -> open
            nudge  -> ajar
            pull   -> a
          ✗ push   -> ajar    expected open

          Have the adapter show, as data, whatever else the machine remembers.
        """)
  }

  @Test func anAdapterThatShowsTooLittle() async throws {
    let results = [
      try await discover { $0.machine.states = nil },
      try await discover { exchange in
        if exchange.request == .hello {
          exchange.reply = .subjects([SubjectOffer(name: "Door", kind: .machine)])
        }
      },
      try await discover { $0.machine.data = ["two words": .int(1)] },
    ]
    expect(
      results.map(\.headlines).joined(separator: "\n"),
      is: """
        spec.fsm:1:18: error: the adapter does not show the state of 'Door', so its graph cannot \
        be discovered; write the machine out [adapter]
        spec.fsm:1:18: error: the adapter does not list the events of 'Door', so its graph cannot \
        be discovered [adapter]
        spec.fsm:1:18: error: to discover 'Door', 'two words' must be an identifier [adapter]
        """)
  }

  @Test func aSpecThatCannotBeLaidOverTheGraph() async throws {
    let regions = """
      machine M {
        initial p; parallel p { state l { state a, b }; state r { state c, d } }
        a -> b on x; c -> d on y
      }
      """
    let specs = [
      "machine M from implementation { require never b -> d }",
      "machine M from implementation { exclude z in *; require can reach b }",
    ]
    var lines: [String] = []
    for spec in specs {
      lines.append(try await run(spec, on: StandIn(regions)).headlines)
    }
    expect(
      lines.joined(separator: "\n"),
      is: """
        spec.fsm:1:33: error: M breaks 'never b -> d': this path does just that [requirement]
        spec.fsm:1:9: warning: 'b, d' is a dead end: no event is taken there, and it is not final [dead-end]
        spec.fsm:1:41: error: there is no event 'z'; the choices are 'x', 'y' [unknown-name]
        """)
  }
}
