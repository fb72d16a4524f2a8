import FSMModel
import FSMReports
import FSMRunner
import Foundation
import Testing

struct ConsoleReportTests {
  private func plain(_ run: RunResult) -> String {
    SampleRun.withoutFolder(ConsoleReport(usesColor: false).text(run))
  }

  /// With each terminal escape written as its codes in braces.
  private func coloured(_ run: RunResult) -> String {
    let text = SampleRun.withoutFolder(ConsoleReport(usesColor: true).text(run))
    return text.replacingOccurrences(
      of: "\u{1B}\\[([0-9;]+)m", with: "{$1}", options: .regularExpression)
  }

  private func excerpt(of source: String, line: Int = 1, column: Int, code: Finding.Code = .syntax)
    -> String
  {
    let position = SourcePosition(file: "a.fsm", line: line, column: column)
    let finding = Finding(code, "bad", at: position)
    return ConsoleReport(usesColor: false).text([finding], sources: ["a.fsm": source])
  }

  @Test func aPassingRunIsSummedUp() async throws {
    let run = try await SampleRun.passing()
    expect(
      plain(run),
      is: """
        ✓ Door (live): 1 scenario passed
            2 of 4 transitions by scenarios (50%), 4 by any test
            3 configurations; 324 events sent; compared state, acceptance
            model proved: the search covered every configuration and argument

        Passed: 1 subject
        """)
    expect(
      coloured(run),
      is: """
        {32}✓{0} {1}Door{0} (live): 1 scenario passed
            {2}2 of 4 transitions by scenarios (50%), 4 by any test{0}
            {2}3 configurations; 324 events sent; compared state, acceptance{0}
            {2}model proved: the search covered every configuration and argument{0}

        {1;32}Passed{0}: 1 subject
        """)
  }

  @Test func aFailingRunShowsItsPath() async throws {
    let run = try await SampleRun.failing()
    expect(
      plain(run),
      is: """
        spec.fsm:7:3: error: Door went to 'open' on 'unlock'; the spec says 'closed' [mismatch]

            closed
            lock    -> locked
          ✗ unlock  -> open      expected closed

          To keep this as a test, add:

            scenario "unlock from locked" for Door {
              lock; unlock -> closed
            }

          It fails the scenario "locking".

        ✗ Door (live): 1 of 2 scenarios passed
            3 of 4 transitions by scenarios (75%), 3 by any test
            3 configurations; 58 events sent; compared state, acceptance
            model proved: the search covered every configuration and argument

        Failed: 1 subject, 1 error
        """)
    expect(
      coloured(run),
      is: """
        {1}spec.fsm:7:3:{0} {1;31}error:{0} Door went to 'open' on 'unlock'; the spec says 'closed'{2} [mismatch]{0}

            closed
            lock    -> locked
        {31}  ✗ unlock  -> open      expected closed{0}

          To keep this as a test, add:

            scenario "unlock from locked" for Door {
              lock; unlock -> closed
            }

          It fails the scenario "locking".

        {31}✗{0} {1}Door{0} (live): 1 of 2 scenarios passed
            {2}3 of 4 transitions by scenarios (75%), 3 by any test{0}
            {2}3 configurations; 58 events sent; compared state, acceptance{0}
            {2}model proved: the search covered every configuration and argument{0}

        {1;31}Failed{0}: 1 subject, 1 error
        """)
  }

  @Test func aRuleSetCountsRulesAndInputs() async throws {
    let run = try await SampleRun.ruleSet()
    expect(
      plain(run),
      is: """
        spec.fsm:6:8: warning: 'never' never fires: wherever it matches, another rule such as 'letter' comes first [rule-shadowed]

        ✓ Shipping (live): 1 scenario passed
            1 of 4 rules by scenarios (25%), 3 by any test
            203 inputs sent; compared outcomes
            model proved: the search covered every input

        Passed: 1 subject, 1 warning
        """)
    expect(
      coloured(run),
      is: """
        {1}spec.fsm:6:8:{0} {1;33}warning:{0} 'never' never fires: wherever it matches, another rule such as 'letter' comes first{2} [rule-shadowed]{0}

        {32}✓{0} {1}Shipping{0} (live): 1 scenario passed
            {2}1 of 4 rules by scenarios (25%), 3 by any test{0}
            {2}203 inputs sent; compared outcomes{0}
            {2}model proved: the search covered every input{0}

        {1;32}Passed{0}: 1 subject, 1 warning
        """)
  }

  @Test func aStrictRunSaysWhyItsWarningsFail() async throws {
    let run = try await load(SampleRun.shipping).check { $0.isStrict = true }
    expect(
      plain(run),
      is: """
        spec.fsm:6:8: warning: 'never' never fires: wherever it matches, another rule such as 'letter' comes first [rule-shadowed]

        ✗ Shipping (model only: no implementation was checked): 1 scenario passed
            1 of 4 rules by scenarios (25%), 1 by any test
            model proved: the search covered every input

        Failed: 1 subject, 1 warning (strict); no implementation was checked
        """)
  }

  @Test func aPartNamesItsHost() async throws {
    let run = try await SampleRun.composed()
    expect(
      plain(run),
      is: """
        ✓ Till (live): 1 scenario passed
            3 of 3 transitions by scenarios (100%), 3 by any test
            1 configuration; 309 events sent; compared state, acceptance, via
            model proved: the search covered every configuration and argument
        ✓ Fraud (checked only as part of Till): no scenarios
            1 of 1 rule by scenarios (100%), 1 by any test
            model proved: the search covered every input

        Passed: 2 subjects
        """)
  }

  @Test func aSubjectWithNoModelHasNoCoverage() async throws {
    let run = try await SampleRun.withoutModel()
    #expect(
      plain(run) == """
        fsmcheck: warning: no implementation was checked, only the specs; give --adapter, or say --model-only [model-only]

        spec.fsm:1:9: error: 'Door' comes from the implementation, and was not checked: no adapter serves it [adapter]

        ✗ Door (model only: no implementation was checked): no scenarios

        Invalid: 1 subject, 1 error, 1 warning; no implementation was checked

        """)
  }

  @Test func anInconclusiveRunIsYellow() async throws {
    let run = try await SampleRun.cutShort()
    expect(
      coloured(run),
      is: """
        {1}spec.fsm:1:9:{0} {1;31}error:{0} the search of 'Chain' stopped at 2 configurations; raise --max-configurations{2} [limit]{0}

        {33}?{0} {1}Chain{0} (model only: no implementation was checked): 1 scenario passed
            {2}3 of 3 transitions by scenarios (100%), 3 by any test{0}
            {2}3 configurations{0}
            {2}model sampled: the search stopped before it had seen every configuration{0}

        {1;33}Inconclusive{0}: 1 subject, 1 error; no implementation was checked
        """)
  }

  @Test func anInvalidSpecHasAGreenCaret() async throws {
    let run = try await load("machine M { state a; a -> b on x }").check()
    #expect(
      coloured(run) == """
        {1}spec.fsm:1:27:{0} {1;31}error:{0} there is no state 'b'; the choices are 'a'{2} [unknown-name]{0}
            machine M { state a; a -> b on x }
                                      {32}^{0}

        {1;31}Invalid{0}: 0 subjects, 1 error; no implementation was checked

        """)
  }

  @Test func controlCharactersNeverReachTheTerminal() async throws {
    var run = try await load(#"machine "M\u{7}" { final a }"#).check()
    let position = SourcePosition(file: "a\u{1B}.fsm")
    run.general = [Finding(.syntax, "x\ny", at: position, detail: ["\u{1B}[2J", "", "z"])]
    run.sources = [position.file: "\u{7}"]
    expect(
      plain(run),
      is: #"""
        a\u{1b}.fsm:1:1: error: x\ny [syntax]
            \u{7}
            ^

          \u{1b}[2J

          z

        ✓ M\u{7} (model only: no implementation was checked): no scenarios
            0 of 0 transitions by scenarios (100%), 0 by any test
            1 configuration
            model proved: the search covered every configuration and argument

        Invalid: 1 subject, 1 error; no implementation was checked
        """#)
  }

  @Test(arguments: [
    ("a\tb c", 3, "a b c", 2),
    ("会員 x", 4, "会員 x", 5),
    ("🎉！x", 3, "🎉！x", 4),
    ("\u{7}x", 2, #"\u{7}x"#, 5),
  ])
  func theCaretIsUnderTheColumn(source: String, column: Int, shown: String, indent: Int) {
    let caret = String(repeating: " ", count: indent) + "^"
    let expected = "a.fsm:2:\(column): error: bad [syntax]\n    \(shown)\n    \(caret)\n\n"
    #expect(excerpt(of: "\n" + source, line: 2, column: column) == expected)
  }

  @Test func aLongLineIsCutRoundTheColumn() {
    let line = (100..<170).map(String.init).joined()
    #expect(
      excerpt(of: line, column: 100) == """
        a.fsm:1:100: error: bad [syntax]
            100101102103104105106107108109110111112113114115116117118119120121122123124125126127128129130131132133134135136137138139
                                                                                                               ^


        """)
    #expect(
      excerpt(of: line, column: 101) == """
        a.fsm:1:101: error: bad [syntax]
            …311411511611711811912012112212312412512612712812913013113213313413513613713813914014114214314414514614714814915015115215
                                                                        ^


        """)
  }

  @Test(arguments: [(2, Finding.Code.syntax), (3, .syntax), (1, .adapter), (1, .mismatch)])
  func onlyAFaultInTheTextOfALineIsQuoted(line: Int, code: Finding.Code) {
    let expected = "a.fsm:\(line):1: error: bad [\(code.rawValue)]\n\n"
    #expect(excerpt(of: "text\n", line: line, column: 1, code: code) == expected)
  }

  @Test func aVeryLongMessageIsCut() {
    let kept = String(repeating: "x", count: 1000)
    let finding = Finding(.usage, kept + "y", detail: [kept + "y"])
    let text = ConsoleReport(usesColor: false).text([finding], sources: [:])
    #expect(text == "fsmcheck: error: \(kept)… [usage]\n\n  \(kept)…\n\n")
  }

  @Test func manyFindingsAreCutWithTheErrorsLast() {
    let findings = SampleRun.findings(warnings: 52, errors: 204).findings
    let errorsFirst = findings.filter(\.isError) + findings.filter { !$0.isError }
    let warnings = (0..<50).map { "fsmcheck: warning: w\($0) [partial]\n\n" }.joined()
    let errors = (0..<201).map { "fsmcheck: error: e\($0) [mismatch]\n\n" }.joined()

    let text = ConsoleReport(usesColor: false).text(errorsFirst, sources: [:])
    #expect(text == warnings + errors + "… and 5 more findings, all in report.json\n\n")
  }
}
