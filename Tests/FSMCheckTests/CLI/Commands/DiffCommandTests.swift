import Testing

struct DiffCommandTests {
  private func workspace() throws -> Workspace {
    let old = "machine M { initial a; state a, b; a -> b on x; b -> a on y }"
    return try Workspace([
      "old.fsm": old,
      "new.mmd": "stateDiagram\n[*] --> a\na --> b : x\nb --> c : y",
      "more.fsm": old.replacing("on y", with: "on y, z"),
      "other.fsm": "machine M { state a; event n(i: Int); a -> a on n if i * i > 5 }",
    ])
  }

  @Test(arguments: [
    (
      "diff old.fsm new.mmd",
      """
      States:
        + state c

      Transitions:
        ~ b -> a on y
          is now b -> c on y

      They behave differently after 2 events.

          start
          x
        ✗ y

        old.fsm goes to a
        new.mmd goes to c
      exit 1
      """
    ),
    (
      "diff old.fsm new.mmd --json",
      """
      {
        "version": 1,
        "equivalent": false,
        "path": [{"event":"x"},{"event":"y"}],
        "states": {"added":["state c"],"removed":[],"changed":[]},
        "transitions": {"added":[],"removed":[],"changed":[{"old":"b -> a on y","new":"b -> c on y"}]}
      }
      exit 1
      """
    ),
    (
      "diff old.fsm more.fsm",
      """
      Transitions:
        + b -> a on z

      They behave differently after 2 events.

          start
          x
        ✗ z

        old.fsm rejects it
        more.fsm goes to a
      exit 1
      """
    ),
    (
      "diff old.fsm more.fsm --shared-events",
      """
      Transitions:
        + b -> a on z

      They behave the same.
      exit 0
      """
    ),
    (
      "diff old.fsm other.fsm --shared-events",
      """
      stderr: fsmcheck: error: these machines share no event, so --shared-events would compare nothing [usage]
      exit 2
      """
    ),
    (
      "diff old.fsm old.fsm --max-configurations 1",
      """
      No difference was found in 1 pair of configurations, but there are more.
      stderr: fsmcheck: error: the comparison stopped early; raise --max-configurations [limit]
      exit 3
      """
    ),
    (
      "diff other.fsm other.fsm",
      """
      They behave the same.
      stderr: fsmcheck: warning: sampled, not exhaustive: n(i) [partial]
      exit 0
      """
    ),
  ])
  func theVerdictIsPrintedAndIsTheExitCode(commandLine: String, expected: String) throws {
    #expect(try workspace().printed(by: commandLine) == expected)
  }

  @Test func aComparisonThatStopsAtAMaxSaysSo() throws {
    let old = "machine M { state a; var l: [Int] max 1 = []; a -> self on x do l += [1] }"
    let new = old.replacing("on x", with: "on x if l.isEmpty")
    let outcome = try Workspace(["old.fsm": old, "new.fsm": new]).run("diff", "old.fsm", "new.fsm")
    expect(
      outcome.errors,
      is: "fsmcheck: warning: the comparison stops where 'l' has its 'max' [partial]")
  }

  @Test func theChangeIsDrawn() throws {
    let workspace = try workspace()
    #expect(try workspace.run("diff", "old.fsm", "new.mmd", "-o", "change.svg").status == 1)
    #expect(workspace["change.svg"].contains(#"class="node added""#))
  }
}
