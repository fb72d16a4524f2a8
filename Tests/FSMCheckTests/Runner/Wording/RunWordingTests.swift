import FSMModel
import FSMRunner
import Testing

/// The whole text of what is said about a run: what it could not check, and how far it went.
struct RunWordingTests {
  static let counter = """
    machine M {
      state s
      var n: 0...99 = 0
      s -> self on x if n < 99 do n += 1
      s -> self on y do n = 0
    }

    """

  @Test func aPass() async throws {
    let spec = Sample.door + "scenario \"s\" { lock; push rejected; unlock -> closed }"
    expect(
      try await run(spec, on: StandIn(spec)).transcript,
      is: """
        ✓ Door (live): 1 scenario passed
            2 of 4 transitions by scenarios (50%), 4 by any test
            3 configurations; 323 events sent; compared state, acceptance
            model proved: the search covered every configuration and argument

        Passed: 1 subject
        """)
  }

  @Test func aBudgetThatRunsOut() async throws {
    let result = try await run(Self.counter, on: StandIn(Self.counter)) { $0.budget = 100 }
    expect(
      result.transcript,
      is: """
        spec.fsm:1:9: warning: 'M' was tested in part: every event was sent in the nearest 5 of 100 configurations, but not in the rest; the budget is 100 events (--budget) [partial]

        ✓ M (live): no scenarios
            0 of 2 transitions by scenarios (0%), 2 by any test
            100 configurations; 67 events sent; compared state, acceptance, data
            model proved: the search covered every configuration and argument

        Passed: 1 subject, 1 warning
        """)
  }

  @Test func aBudgetThatRunsOutAmongChoices() async throws {
    let spec = Self.counter.replacing("on y", with: "on y maybe \"tired\"")
    let result = try await run(spec, on: StandIn(spec)) { options in
      options.budget = 200
      options.extraStates = 1
    }
    expect(
      result.transcript,
      is: """
        spec.fsm:1:9: warning: no complete suite for 'M' with 1 extra state: the model must be deterministic, with no 'or', 'maybe' or overlap [partial]

        spec.fsm:1:9: warning: 'M' was tested in part: at least 1 configuration did not get every event; the budget is 200 events (--budget) [partial]

        ✓ M (live): no scenarios
            0 of 2 transitions by scenarios (0%), 2 by any test
            100 configurations; 206 events sent; compared state, acceptance, data
            model proved: the search covered every configuration and argument

        Passed: 1 subject, 2 warnings
        """)
  }

  @Test func aCompleteSuiteThatDoesNotFit() async throws {
    let standIn = try StandIn(Sample.till, showsState: false)
    let result = try await run(Sample.till, on: standIn) { $0.budget = 24 }
    expect(
      result.transcript,
      is: """
        spec.fsm:1:9: warning: 'Till' was tested in part: the adapter shows no state, and there is no complete suite for 'Till' with 0 extra states: it would be about 24 events or more; the budget is 24 events (--budget) [partial]

        ✓ Till (live): no scenarios
            0 of 3 transitions by scenarios (0%), 3 by any test
            3 configurations; 23 events sent; compared acceptance, outputs
            model proved: the search covered every configuration and argument
            not compared, as the adapter does not show: its state, 'items'

        Passed: 1 subject, 1 warning
        """)
  }

  @Test func tooLittleCoverage() async throws {
    let spec = Sample.door + "scenario \"s\" { push }"
    let result = try await load(spec).check { $0.minimumCoverage = 62.5 }
    expect(
      result.errorText,
      is: """
        spec.fsm:1:9: error: scenarios cover 1 of the 4 transitions of 'Door' (25%), below the minimum of 62.5% [coverage]

          To cover more, add:

            scenario "pull from open" for Door {
              push; pull -> closed
            }

            scenario "lock from closed" for Door {
              lock -> locked
            }

            scenario "unlock from locked" for Door {
              lock; unlock -> closed
            }
        """)
  }

  @Test func aFilterAndAShard() async throws {
    let spec = Sample.door + "scenario \"in\" { push }\nscenario \"out\" { push; pull }"
    let filtered = try await run(spec, on: StandIn(spec)) { $0.filter = "OUT" }
    let shard = try await run(spec, on: StandIn(spec)) { $0.shard = .init(index: 2, count: 3) }
    expect(
      filtered.transcript + shard.transcript,
      is: """
        ✓ Door (live): 1 scenario passed
            2 of 4 transitions by scenarios (50%), 2 by any test
            3 configurations; 2 events sent; compared state, acceptance
            model proved: the search covered every configuration and argument
            only some scenarios were run, and no generated tests

        Passed: 1 subject
        ✓ Door (live): 1 scenario passed
            2 of 4 transitions by scenarios (50%), 4 by any test
            3 configurations; 210 events sent; compared state, acceptance
            model proved: the search covered every configuration and argument
            this is shard 2 of 3

        Passed: 1 subject
        """)
  }

  @Test func aRunThatWouldCheckNothing() async throws {
    let discovered = "machine M from implementation { require can reach a }\n"
    let results = [
      try await load(Sample.door).check { $0.filter = "zzz" },
      try await load(Sample.door).check { $0.isModelOnly = false },
      try await load(discovered).check(),
      try await load(discovered + Sample.door).check(),
      try await run(discovered + Sample.door, on: StandIn(Sample.door)),
      try await run("machine Door from implementation", on: StandIn(Sample.door)),
      try await run("scenario \"s\" for Dor { push }", on: StandIn(Sample.door)),
      try await run(
        Sample.door + Sample.till + "scenario \"s\" { push }", on: StandIn(Sample.door)),
    ]
    expect(
      results.map(\.headlines).joined(separator: "\n"),
      is: """
        fsmcheck: error: no subject or scenario has 'zzz' in its name, so nothing was checked [usage]
        fsmcheck: warning: no implementation was checked, only the specs; give --adapter, or say --model-only [model-only]
        spec.fsm:1:9: error: every subject comes from the implementation, so --model-only would check nothing [usage]
        spec.fsm:1:9: warning: 'M' comes from the implementation, and was not checked [model-only]
        spec.fsm:1:9: error: 'M' comes from the implementation, and was not checked: no adapter serves it; the choices are 'Door' [adapter]
        spec.fsm:1:9: error: 'Door' comes from the implementation, so it needs a scenario or a requirement: comparing code with itself checks nothing [syntax]
        spec.fsm:1:18: error: there is no machine or rule set 'Dor'; did you mean 'Door'? [unknown-name]
        spec.fsm:17:10: error: say whose scenario this is: scenario "s" for NAME [unknown-name]
        """)
  }

  @Test func testsThatAreLeftAfterManyFailures() async throws {
    let rows = (1...30).map { "a -> b on e\($0)" }.joined(separator: "; ")
    let spec = "machine M { initial a; state a, b, c; b -> c on x; \(rows) }"
    let result = try await run(spec, changing: "a -> b", to: "a -> c")
    #expect(result.findings.count(where: \.isError) == 25)
    expect(
      result.subjects[0].notes.joined(separator: "\n"),
      is: """
        model proved: the search covered every configuration and argument
        39 generated tests not run, after so many failures
        """)
  }
}
