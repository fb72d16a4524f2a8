import Testing

struct GenerateCommandTests {
  @Test(arguments: [
    (
      "generate lamp.fsm",
      """
      scenario "off to off by press, dim" for Lamp {
        press -> on emit light
        dim -> on
        press -> off emit dark
      }
      exit 0
      """
    ),
    (
      "generate lamp.fsm --method tour --format json",
      """
      {"version": 1, "tests": [
        [{"event":"press"},{"event":"dim"},{"event":"press"}]
      ]}
      exit 0
      """
    ),
    (
      "generate lamp.fsm --method complete",
      """
      // Every faulty implementation fails one of these, provided that it is deterministic, starts afresh
      // for each, and has no more than 2 states.

      scenario "complete 1" for Lamp {
        press -> on emit light; press -> off emit dark; press -> on emit light
      }

      scenario "complete 2" for Lamp {
        dim rejected; press -> on emit light; dim -> on; press -> off emit dark
      }
      exit 0
      """
    ),
    (
      "generate lamp.fsm --method complete --format json",
      """
      {"version": 1, "tests": [
        [{"event":"press"},{"event":"press"},{"event":"press"}],
        [{"event":"dim"},{"event":"press"},{"event":"dim"},{"event":"press"}]
      ]}
      exit 0
      """
    ),
    (
      "generate lamp.fsm --extra-states 1 --format json",
      """
      {"version": 1, "tests": [
        [{"event":"press"},{"event":"press"},{"event":"press"},{"event":"press"},{"event":"dim"},{"event":"dim"},{"event":"press"},{"event":"dim"},{"event":"dim"},{"event":"press"}],
        [{"event":"press"},{"event":"press"},{"event":"dim"},{"event":"press"},{"event":"dim"},{"event":"press"},{"event":"press"}],
        [{"event":"dim"},{"event":"press"},{"event":"press"}]
      ]}
      exit 0
      """
    ),
  ])
  func eachMethodIsPrintedInEachFormat(commandLine: String, expected: String) throws {
    #expect(try Workspace.withSampleSpecs().printed(by: commandLine) == expected)
  }

  @Test(arguments: [
    (
      "generate lamp.fsm --method tour --extra-states 1",
      """
      stderr: fsmcheck: error: --extra-states goes with --method complete [usage]
      exit 2
      """
    ),
    (
      "generate lamp.fsm --max-configurations 1 --format json",
      """
      {"version": 1, "tests": [
        [{"event":"press"}]
      ]}
      stderr: lamp.fsm:1:9: error: the search of 'Lamp' stopped at 1 configuration; raise --max-configurations [limit]
      exit 3
      """
    ),
    (
      "generate lamp.fsm --max-configurations 1 --method complete",
      """
      stderr: lamp.fsm:1:9: error: the search of 'Lamp' stopped at 1 configuration; raise --max-configurations [limit]
      exit 3
      """
    ),
  ])
  func whatCannotBeDoneIsSaid(commandLine: String, expected: String) throws {
    #expect(try Workspace.withSampleSpecs().printed(by: commandLine) == expected)
  }

  @Test func aSuiteForFewerStatesThanAskedSaysSo() throws {
    let spec = "machine M { state a; var n: 0...39 = 0; a -> self on x, y do n = (n + 1) % 40 }"
    let outcome = try Workspace(["m.fsm": spec]).run("generate", "m.fsm", "--method", "complete")
    #expect(
      outcome.errors == """
        m.fsm:1:9: warning: only 1 of the 40 configurations of 'M' can be told apart from outside, so the suite is complete for implementations of up to 1 state [partial]


        """)
    #expect(outcome.status == 0)
  }
}
