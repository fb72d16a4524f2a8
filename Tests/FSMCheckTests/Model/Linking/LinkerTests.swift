import FSMModel
import Testing

struct LinkerTests {
  @Test func namesAreDeclaredOnce() throws {
    let spec = """
      machine M {
        initial a
        state a, a
        var n: Bool = true; var n: Bool = true
        event x(k: Int, k: Int); event x
      }
      rules M first { input n: Int; input n: Int; rule r; rule r }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        3:12: the state 'a' is already declared at spec.fsm:3:9 [syntax]
        4:27: the variable 'n' is already declared at spec.fsm:4:7 [syntax]
        5:19: the parameter 'k' is already declared at spec.fsm:5:11 [syntax]
        5:34: the event 'x' is already declared at spec.fsm:5:9 [syntax]
        5:34: 'x' is declared elsewhere with other parameters [type]
        7:7: the machine or rule set 'M' is already declared at spec.fsm:1:9 [syntax]
        7:37: the input 'n' is already declared at spec.fsm:7:23 [syntax]
        7:58: the rule 'r' is already declared at spec.fsm:7:50 [syntax]
        """)
  }

  @Test func aRuleSetsRulesAreChecked() throws {
    let spec = """
      rules Empty first { input n: Int }
      rules R first { input n: Int; rule r if n then fee(k: m) }
      rules Chain chain { rule r if grade(b) > 0 assert a }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        1:7: 'Empty' has no rules [syntax]
        2:41: 'n' is Int, but Bool is needed here [type]
        2:55: there is no variable or argument 'm'; the choices are 'n' [unknown-name]
        3:31: there is no fact 'b'; the choices are 'a' [unknown-name]
        """)
  }
}
