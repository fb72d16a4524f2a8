import FSMModel
import FSMRunner
import Testing

/// The whole text of each way in which a scenario can fail to hold.
struct ScenarioWordingTests {
  static let spec = """
    machine M {
      initial a
      state a, b, c, d
      var n: 0...1 = 0
      a -> b on x do n = 1 emit o
      b -> c on y, z
      b -> self on more do n += 1
    }

    """

  func failure(of steps: String) async throws -> String {
    let result = try await load(Self.spec + "scenario \"s\" { \(steps) }").check()
    return result.findings.filter { $0.code == .scenario }.map(\.text).joined().withoutWorkspace
  }

  @Test func aWrongState() async throws {
    expect(
      try await failure(of: "x -> c"),
      is: """
        spec.fsm:9:16: error: scenario "s": 'x' led to 'b', not 'c' [scenario]

            a (n: 0)
          ✗ x  -> b (n: 1) emit o    expected c
        """)
  }

  @Test func anEventThatIsNotTaken() async throws {
    expect(
      try await failure(of: "y"),
      is: """
        spec.fsm:9:16: error: scenario "s": no transition takes 'y' in 'a'; it takes x [scenario]

            a (n: 0)
          ✗ y  not taken
        """)
  }

  @Test func wrongOutputs() async throws {
    expect(
      try await failure(of: "x emit none"),
      is: """
        spec.fsm:9:16: error: scenario "s": 'x' emitted o, not none [scenario]

            a (n: 0)
          ✗ x  -> b (n: 1) emit o    expected emit none
        """)
  }

  @Test func anEventThatIsNotRejected() async throws {
    expect(
      try await failure(of: "x rejected"),
      is: """
        spec.fsm:9:16: error: scenario "s": 'x' was taken in 'a', not rejected [scenario]

            a (n: 0)
          ✗ x  -> b (n: 1) emit o    expected rejected
        """)
  }

  @Test func severalWaysToTheNextState() async throws {
    expect(
      try await failure(of: "x; -> c"),
      is: """
        spec.fsm:9:19: error: scenario "s": 2 transitions (y, z) lead from 'b' to 'c'; name the event [scenario]

            a (n: 0)
          ✗ x  -> b (n: 1) emit o
        """)
  }

  @Test func noWayToTheNextState() async throws {
    expect(
      try await failure(of: "-> c"),
      is: """
        spec.fsm:9:16: error: scenario "s": no transition leads from 'a' to 'c' [scenario]

          ✗ a (n: 0)
        """)
  }

  @Test func aStateThatCannotBeReached() async throws {
    expect(
      try await failure(of: "reach d"),
      is: """
        spec.fsm:9:16: error: scenario "s": there is no way from 'a' to 'd' [scenario]

          ✗ a (n: 0)
        """)
  }

  @Test func aClaimThatIsFalse() async throws {
    expect(
      try await failure(of: "x; expect n == 0"),
      is: """
        spec.fsm:9:19: error: scenario "s": 'n == 0' is not true in 'b (n: 1)' [scenario]

            a (n: 0)
          ✗ x  -> b (n: 1) emit o    expected n == 0
        """)
  }

  @Test func aStepThatCannotBeFinished() async throws {
    expect(
      try await failure(of: "x; more"),
      is: """
        spec.fsm:9:19: error: scenario "s": 'n' would be 2, which is outside 0...1 [scenario]

            a (n: 0)
            x     -> b (n: 1) emit o
          ✗ more  not taken
        """)
  }

  @Test func aMachineThatCannotStart() async throws {
    let spec =
      "machine M { initial a; state a, b; a -> b auto; b -> a auto }\nscenario \"s\" { reach b }"
    expect(
      try await load(spec).check().headlines,
      is: """
        spec.fsm:1:49: error: transitions that need no new event go on for ever, through 'a', 'b' [auto-loop]
        spec.fsm:2:10: error: scenario "s": the machine cannot start: transitions that need no new event go on for ever, through 'a', 'b' [scenario]
        """)
  }

  @Test func choicesThatTheImplementationMakesOtherwise() async throws {
    let machine =
      "machine M { initial a; state a, b, c; a -> b or c on x; b, c -> a on y; a -> b on z maybe \"m\" }\n"
    let spec =
      machine + """
        scenario "state" { x -> b }
        scenario "taken" { z }
        """
    let twin = machine.replacing("b or c", with: "c").replacing("maybe \"m\"", with: "if false")
    expect(
      try await run(spec, on: StandIn(twin)).errorText,
      is: """
        spec.fsm:2:20: error: scenario "state": 'x' led to 'c', not 'b' [scenario]

            a
          ✗ x  -> c    expected b

        spec.fsm:3:20: error: scenario "taken": 'z' was not taken in 'a' [scenario]

            a
          ✗ z  not taken    expected it to be taken
        """)
  }

  @Test func anImplementationThatKeepsAvoidingAState() async throws {
    let spec =
      "machine M { initial a; state a, b, c; a -> b or c on x; c -> a on y }\nscenario \"s\" { reach b }"
    let result = try await run(spec, changing: "b or c", to: "c")
    expect(
      result.findings.filter(\.isError).map(\.message).joined(),
      is: """
        scenario "s": the implementation kept choosing ways that avoid 'b'
        """)
  }

  @Test func outputsThatOnlyTheScenarioSpeaksOf() async throws {
    let spec = Sample.door + "scenario \"quiet\" { push emit none }"
    let result = try await run(spec) { $0.machine.outputs = [Signal("creak")] }
    expect(
      result.errorText,
      is: """
        spec.fsm:9:20: error: scenario "quiet": 'push' emitted creak, not none [scenario]

            closed
          ✗ push  -> open    expected emit none
        """)
  }
}
