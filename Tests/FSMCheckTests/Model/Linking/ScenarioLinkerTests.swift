import FSMModel
import Testing

struct ScenarioLinkerTests {
  @Test func aMachinesStepsAreChecked() throws {
    let spec = """
      machine M { state a; event set(n: 0...2); a -> self on set, error.* }
      scenario "s" {
        error.net
        ste(n: 1)
        set(n: 3)
        set(n: 1 / 0) rejected
        set(n: 1) -> b
        set(n: 1) emit y(k: 1 % 0)
        expect n == 1
        (n: 1) -> y
      }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        4:3: there is no event 'ste'; did you mean 'set'? [unknown-name]
        5:10: 'n' is 0...2, which does not hold 3 [type]
        6:10: '1 / 0' divides by zero [type]
        7:16: there is no state 'b'; the choices are 'a' [unknown-name]
        8:23: '1 % 0' divides by zero [type]
        9:10: there is no variable or argument 'n' [unknown-name]
        10:3: 'M' is a machine, so a step starts with an event [type]
        """)
  }

  @Test func aRuleSetsStepsAreChecked() throws {
    let spec = """
      rules R first { input n: 0...2; rule small }
      scenario "s" {
        (m: 1) -> small
        (n: 1) -> smal
        (n: 1) -> small 0.5
        expect grade(small) > 0
        go
      }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        3:4: there is no input of 'R' named 'm'; the choices are 'n' [unknown-name]
        4:13: there is no outcome 'smal'; did you mean 'small'? [unknown-name]
        5:3: only a 'chain' rule set has grades [type]
        6:10: only a 'chain' rule set has grades [type]
        7:3: this subject is a rule set, so a step is written (input: value) -> outcome [type]
        """)
  }

  @Test func scenariosThatRunEachOtherAreChecked() throws {
    let spec = """
      machine M { state a }
      scenario "empty" {}
      scenario "one" { run "two"; run "tree" }
      scenario "two" { run "one" }
      scenario "two" { reach a }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        2:10: the scenario 'empty' has no steps, so it would check nothing [syntax]
        3:33: there is no scenario of this subject named 'tree'; the choices are 'empty', 'one', 'two' [unknown-name]
        4:22: the scenario 'one' would run itself [type]
        5:10: the scenario 'two' is already declared at spec.fsm:4:10 [syntax]
        """)
  }

  @Test func aRunIsWrittenOut() throws {
    let linked = try ModelText.link(
      """
      machine M { state a; event x(n: Double); a -> self on x, y }
      scenario "outer" { run "inner"; y; run "inner" }
      scenario "inner" { x(n: 1 + 1); reach a }
      """)

    #expect(linked.scenarios.map(\.events.spelled) == ["x(n: 2.0), y, x(n: 2.0)", "x(n: 2.0)"])
    #expect(linked.scenarios[0].steps.map(\.position.line) == [3, 3, 2, 3, 3])
  }

  @Test func theDepthOfRunsIsBounded() throws {
    let chain = (0..<100).map { #"scenario "s\#($0)" { run "s\#($0 + 1)" }"# }
    let rest = [#"scenario "s100" { reach a }"#, "machine M { state a }"]

    #expect(
      try ModelText.mistakes(in: (chain + rest).joined(separator: "\n"))
        == "100:22: this is nested more than 100 levels deep [too-large]")
  }
}
