import FSMModel
import FSMRunner
import Testing

struct SpecSetTests {
  @Test(arguments: [
    ("a -> bb on x", "2:6: there is no state 'bb'; did you mean 'b'? [unknown-name]"),
    ("a -> b on x if n", "2:16: 'n' is Int, but Bool is needed here [type]"),
    (
      "a -> b on x if m > 1",
      "2:16: there is no variable or argument 'm'; the choices are 'n' [unknown-name]"
    ),
    ("a -> b on x do n = true", "2:20: 'n' is 0...1, but this is Bool [type]"),
    (
      ##"a -> b on x if "s".matches(#"("#)"##,
      "2:28: bad regular expression: a '(' has no ')' [syntax]"
    ),
    ("state c runs M", "2:14: 'M' would run itself: M runs M [type]"),
    (
      "a -> a, b on x",
      "2:9: 'a' and 'b' are not in different parallel regions; for a choice, write 'or' [type]"
    ),
    (
      "final z; z -> a on x",
      "2:10: 'z' is a final state, which takes no transitions of its own [type]"
    ),
    ("state a", "2:7: the state 'a' is already declared at spec.fsm:1:30 [syntax]"),
    ("require can reach c", "2:19: there is no state 'c'; the choices are 'a', 'b' [unknown-name]"),
    ("ignore y in a", "2:8: there is no event 'y'; the choices are 'go' [unknown-name]"),
    (
      #"var v: ["card"] = "card"; a -> b on x if v == "crad""#,
      "2:47: 'v' is never 'crad'; did you mean 'card'? [type]"
    ),
    (#"};scenario "s" { go(k: true)"#, "2:24: 'k' is Int, but this is Bool [type]"),
    (#"};scenario "s" { go"#, "2:18: 'go' needs the argument 'k' (Int) [type]"),
    (#"};scenario "s" { run "s""#, "2:22: the scenario 's' would run itself [type]"),
    (
      #"};scenario "s" {"#,
      "2:12: the scenario 's' has no steps, so it would check nothing [syntax]"
    ),
    (
      #"};rules R all { input i: Int; rule r }; scenario "s" for R { () -> r"#,
      "2:62: 'R' needs the input 'i' (Int) [type]"
    ),
  ])
  func anErrorOfLinkingNamesItsPlaceAndCause(line: String, error: String) throws {
    #expect(try SpecProbe.errors(inMachine: line) == [error])
  }

  @Test func errorsThatFollowFromALineThatCouldNotBeReadAreHidden() throws {
    let text = """
      machine M {
        initial idle
        state idle
        state 1, busy
        var level: Int = 0
        event set(level Bool)
        idle -> busy on start
        idle -> self on set if level
        idle -> missing on stop
        idle -> self on poke if 2 + true
      }
      """

    let errors = """
      4:9: expected a state's name (a name that is a number goes in double quotes), but found '1' [syntax]
      6:19: expected ':', but found 'Bool' [syntax]
      8:26: 'level' is Int, but Bool is needed here [type]
      9:11: there is no state 'missing'; the choices are 'idle' [unknown-name]
      10:27: '+' cannot be applied to Int and Bool [type]
      """
    #expect(try SpecProbe.errors(in: text).joined(separator: "\n") == errors)
  }

  @Test func anInputThatCouldNotBeReadIsNotReportedAgain() throws {
    let text = """
      rules Post all {
        input grams Int
        rule letter
      }
      scenario light { (grams: 1) -> letter }
      """

    #expect(try SpecProbe.errors(in: text) == ["2:15: expected ':', but found 'Int' [syntax]"])
  }

  @Test func machinesThatMultiplyAreRefused() throws {
    let chain = (1...40).map {
      "machine M\($0) { initial a; state a runs M\($0 - 1), b runs M\($0 - 1) }"
    }
    let text = "machine M0 { state a }\n" + chain.joined(separator: "\n")

    #expect(try load(text).findings.first?.code == .tooLarge)
  }

  @Test func specsMustDeclareSomething() throws {
    let error = """
      the specs declare no machine, rule set or scenario, so nothing would be checked [usage]
      """
    #expect(try SpecProbe.errors(in: "// Nothing yet.") == [error])
  }

  @Test(arguments: [
    "",
    "machine M { state a runs Other }",
    "machine M { state a; a -> a on x if Other(n: 1).isEmpty }",
    "machine M { state a; a -> a on x emit o(n: Other(n: 1).count) }",
    "machine M { state a { exit emit o(n: Other(n: 1).count) } }",
    "machine M { state a; require always Other(n: 1).isEmpty }",
    "machine M { state a }; scenario s { expect Other(n: 1).isEmpty }",
    "machine M { state a; event x(n: Int) }; scenario s { x(n: Other(n: 1).count) }",
    "rules R all { rule r if Other(n: 1).isEmpty }",
  ])
  func whatAnotherFileCouldDeclareIsNoErrorOfThisOne(text: String) throws {
    let specs = try load(text)

    #expect(!specs.isValid)
    #expect(specs.ownErrors == [])
  }

  @Test(arguments: [
    "machine M { state a; a -> Other on x }",
    "machine M { state a runs M }",
    "machine M { state a; a -> a on x if R(m: 1).isEmpty }; rules R all { rule r }",
  ])
  func everyOtherErrorIsTheFilesOwn(text: String) throws {
    #expect(try load(text).ownErrors.count == 1)
  }

  @Test func subjectsAreInTheOrderOfTheTextAndKnowTheirParts() throws {
    let specs = try load(
      """
      scenario s for Undeclared { x }
      rules Limits all { rule high }
      machine Host { state a runs Guest { entry emit o(n: Limits().count) } }
      machine Guest { state b }
      machine Apart { state c }
      """)

    #expect(specs.subjects.map(\.name.text) == ["Limits", "Host", "Guest", "Apart", "Undeclared"])
    #expect(specs.subjects.map(\.parts) == [[], ["Guest", "Limits"], [], [], []])
    #expect(
      specs.specification(of: "Host").subjectNames.map(\.text) == ["Guest", "Host", "Limits"])
  }
}
