import FSMModel
import FSMRunner
import Testing

/// The whole text of each way in which an implementation can differ from its spec.
struct MismatchWordingTests {
  @Test func aWrongTarget() async throws {
    let result = try await run(Sample.door, changing: "open -> closed", to: "open -> locked")
    expect(
      result.transcript,
      is: """
        spec.fsm:5:3: error: Door went to 'locked' on 'pull'; the spec says 'closed' [mismatch]

            closed
            push  -> open
          ✗ pull  -> locked    expected closed

          To keep this as a test, add:

            scenario "pull from open" for Door {
              push; pull -> closed
            }

        ✗ Door (live): no scenarios
            0 of 4 transitions by scenarios (0%), 3 by any test
            3 configurations; 39 events sent; compared state, acceptance
            model proved: the search covered every configuration and argument

        Failed: 1 subject, 1 error
        """)
  }

  @Test func aWrongStart() async throws {
    let result = try await run(Sample.door, changing: "initial closed", to: "initial open")
    expect(
      result.transcript,
      is: """
        spec.fsm:3:9: error: Door started in 'open'; the spec says 'closed' [mismatch]

          ✗ open    expected closed

        ✗ Door (live): no scenarios
            0 of 4 transitions by scenarios (0%), 0 by any test
            3 configurations; 0 events sent; compared state
            model proved: the search covered every configuration and argument

        Failed: 1 subject, 1 error
        """)
  }

  @Test func aRejectionOfWhatShouldBeTaken() async throws {
    let result = try await run(Sample.door, changing: "on unlock", to: "on unlock if false")
    expect(
      result.errorText,
      is: """
        spec.fsm:7:3: error: Door rejected 'unlock' in 'locked'; the spec says it goes to 'closed' [mismatch]

            closed
            lock    -> locked
          ✗ unlock  rejected     expected closed

          To keep this as a test, add:

            scenario "unlock from locked" for Door {
              lock; unlock -> closed
            }
        """)
  }

  @Test func aMoveOnWhatShouldBeRejected() async throws {
    let result = try await run(
      Sample.door, changing: "on lock", to: "on lock; open -> locked on lock")
    expect(
      result.errorText,
      is: """
        spec.fsm:3:17: error: Door went to 'locked' on 'lock' in 'open'; the spec has no transition for it there [mismatch]

            closed
            push  -> open
          ✗ lock  -> locked    expected it not to be taken

          To keep this as a test, add:

            scenario "lock from open" for Door {
              push; lock rejected
            }
        """)
  }

  @Test func anAcceptanceOfWhatShouldBeRejectedListsTheOtherPlaces() async throws {
    let result = try await run(Sample.door) { exchange in
      if !exchange.isStart { exchange.machine.accepted = true }
    }
    expect(
      result.errorText,
      is: """
        spec.fsm:3:9: error: Door accepted 'pull' in 'closed'; the spec has no transition for it there [mismatch]

            closed
          ✗ pull  -> closed    expected it not to be taken

          If it is meant to ignore such events, say 'unhandled ignored', or 'ignore EVENT in STATE'.

          To keep this as a test, add:

            scenario "pull from closed" for Door {
              pull rejected
            }

          The same goes wrong on unlock in closed; push in open; lock in open; unlock in open; and 3 more.
        """)
  }

  @Test func anEventThatTheSpecNeverMentions() async throws {
    let result = try await run(Sample.door, changing: "on pull", to: "on pull, slam")
    expect(
      result.errorText,
      is: """
        spec.fsm:3:17: error: Door went to 'closed' on 'slam' in 'open'; the spec has no transition for it there [mismatch]

            closed
            push  -> open
          ✗ slam  -> closed    expected it not to be taken

          The adapter offers this event, and the spec never mentions it. Declare it with 'event slam', or take it out of the adapter's events.

          To keep this as a test, add:

            scenario "slam from open" for Door {
              push; slam rejected
            }
        """)
  }

  @Test func aStateThatTheSpecLacks() async throws {
    let result = try await run(Sample.door, changing: "locked", to: "lockd")
    expect(
      result.errorText,
      is: """
        spec.fsm:6:3: error: Door went to 'lockd' on 'lock'; the spec says 'locked' [mismatch]

            closed
          ✗ lock  -> lockd    expected locked

          The spec has no state 'lockd'; is it 'locked'?

          To keep this as a test, add:

            scenario "lock from closed" for Door {
              lock -> locked
            }
        """)
  }

  @Test func aStateThatIsNotInnermost() async throws {
    let spec = "machine M { initial a; state a; state p { state b, c }; a -> p on x; b -> c on y }"
    let result = try await run(spec) { exchange in
      if exchange.machine.states == ["c"] { exchange.machine.states = ["p"] }
    }
    expect(
      result.errorText,
      is: """
        spec.fsm:1:70: error: M went to 'p' on 'y'; the spec says 'c' [mismatch]

            a
            x  -> b
          ✗ y  -> p    expected c

          An adapter names the innermost states, with a dotted path where a name is not unique.

          To keep this as a test, add:

            scenario "y from b" for M {
              x; y -> c
            }
        """)
  }

  @Test func wrongOutputs() async throws {
    let result = try await run(Sample.till, changing: "emit receipt", to: "emit receipt, beep")
    expect(
      result.transcript,
      is: """
        spec.fsm:7:3: error: Till emitted receipt, beep on 'pay' in 'selling'; the spec says receipt [mismatch]

            idle (items: 0)
            scan  -> selling (items: 1) emit beep
          ✗ pay   -> idle emit receipt, beep         expected emit receipt

          To keep this as a test, add:

            scenario "pay from selling (items: 1)" for Till {
              scan; pay -> idle emit receipt
            }

        ✗ Till (live): no scenarios
            0 of 3 transitions by scenarios (0%), 2 by any test
            3 configurations; 45 events sent; compared state, acceptance, outputs, data
            model proved: the search covered every configuration and argument

        Failed: 1 subject, 1 error
        """)
  }

  @Test func outputsThatAreLeftOutAfterHavingBeenShown() async throws {
    let result = try await run(Sample.till) { exchange in
      if exchange.path.last == "pay" { exchange.machine.outputs = nil }
    }
    expect(
      result.errorText,
      is: """
        spec.fsm:7:3: error: Till emitted none on 'pay' in 'selling'; the spec says receipt [mismatch]

            idle (items: 0)
            scan  -> selling (items: 1) emit beep
          ✗ pay   -> idle emit none                  expected emit receipt

          To keep this as a test, add:

            scenario "pay from selling (items: 1)" for Till {
              scan; pay -> idle emit receipt
            }
        """)
  }

  @Test func wrongData() async throws {
    let result = try await run(Sample.till, changing: "do items += 1", to: "do items = 0")
    expect(
      result.errorText,
      is: """
        spec.fsm:6:3: error: Till had (items: 0) on 'scan' in 'selling'; the spec says (items: 2) [mismatch]

            idle (items: 0)
            scan  -> selling (items: 1) emit beep
          ✗ scan  -> selling (items: 0)              expected (items: 2)

          To keep this as a test, add:

            scenario "scan from selling (items: 1)" for Till {
              scan; scan -> selling emit beep
            }
        """)
  }

  @Test func wrongStatesPassedThrough() async throws {
    let spec = "machine M { initial a; state a, v, w; final b; a -> v on x; v, w -> b auto }"
    let result = try await run(spec, changing: "a -> v", to: "a -> w")
    expect(
      result.errorText,
      is: """
        spec.fsm:1:48: error: M went through 'w' on 'x' in 'a'; the spec says 'v' [mismatch]

            a
          ✗ x  -> b    expected to pass 'v'

          To keep this as a test, add:

            scenario "x from a" for M {
              x -> b
            }
        """)
  }

  @Test func aTargetThatIsNoneOfTheChoices() async throws {
    let spec = "machine M { initial a; state a, b, c, d; a -> b or c on x; b, c, d -> a on y }"
    let result = try await run(spec, changing: "b or c", to: "d")
    expect(
      result.errorText,
      is: """
        spec.fsm:1:42: error: M went to 'd' on 'x'; the spec says 'b' or 'c' [mismatch]

            a
          ✗ x  -> d    expected b or c

          To keep this as a test, add:

            scenario "x from a" for M {
              x -> b
            }
        """)
  }

  @Test func aWrongTargetThatShowsOnlyLater() async throws {
    let spec = """
      machine M {
        initial a; state a, b, c
        a -> b on x emit one; b -> c on x emit two; c -> a on x emit three
      }
      """
    let result = try await run(spec, changing: "c -> a", to: "c -> b", showsState: false)
    expect(
      result.transcript,
      is: """
        spec.fsm:3:3: error: M emitted two on 'x' in 'a'; the spec says one [mismatch]

            a
            x  -> b emit one
            x  -> c emit two
            x  -> a emit three
          ✗ x  accepted emit two    expected emit one

          To keep this as a test, add:

            scenario "x from a" for M {
              x; x; x; x -> b emit one
            }

        ✗ M (live): no scenarios
            0 of 3 transitions by scenarios (0%), 3 by any test
            3 configurations; 71 events sent; compared acceptance, outputs
            model proved: the search covered every configuration and argument
            a complete suite was run: it finds every fault in an implementation of up to 3 states

        Failed: 1 subject, 1 error
        """)
  }

  @Test func aFaultNamesTheScenariosThatItFails() async throws {
    let spec =
      Sample.door + """
        scenario "in and out" { push; pull; lock }
        scenario "twice" { lock; unlock; push; pull }
        scenario "unharmed" { lock -> locked }
        """
    let result = try await run(spec, changing: "open -> closed", to: "open -> open")
    let failures = result.subjects[0].evidence.scenarios.map { $0.failure ?? "passed" }
    expect(
      result.transcript,
      is: """
        spec.fsm:5:3: error: Door went to 'open' on 'pull'; the spec says 'closed' [mismatch]

            closed
            push  -> open
          ✗ pull  -> open    expected closed

          To keep this as a test, add:

            scenario "pull from open" for Door {
              push; pull -> closed
            }

          It fails the scenarios "in and out"; "twice".

        ✗ Door (live): 1 of 3 scenarios passed
            3 of 4 transitions by scenarios (75%), 3 by any test
            3 configurations; 45 events sent; compared state, acceptance
            model proved: the search covered every configuration and argument

        Failed: 1 subject, 1 error
        """)
    expect(
      failures.joined(separator: "\n"),
      is: """
        Door went to 'open' on 'pull'; the spec says 'closed'
        Door went to 'open' on 'pull'; the spec says 'closed'
        passed
        """)
  }
}
