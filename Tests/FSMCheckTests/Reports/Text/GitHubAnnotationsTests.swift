import FSMModel
import FSMReports
import FSMRunner
import Testing

struct GitHubAnnotationsTests {
  private func report(_ run: RunResult) -> String {
    let text = GitHubAnnotations.text(run, console: "::error::the console\n") { file in
      "specs/" + SampleRun.withoutFolder(file)
    }
    return SampleRun.withoutFolder(text)
  }

  @Test func aPassingRunHasOnlyTheFencedConsole() async throws {
    let run = try await SampleRun.passing()
    #expect(
      report(run) == """
        ::stop-commands::fsmcheck-24d52f4a52245f49
        ::error::the console
        ::fsmcheck-24d52f4a52245f49::

        """)
  }

  @Test func aFailureIsAnErrorOnItsLine() async throws {
    let run = try await SampleRun.failing()
    #expect(
      report(run) == """
        ::stop-commands::fsmcheck-24d52f4a52245f49
        ::error::the console
        ::fsmcheck-24d52f4a52245f49::
        ::error file=specs/spec.fsm,line=7,col=3,title=fsmcheck mismatch::Door went to 'open' on 'unlock'; the spec says 'closed'%0A    closed%0A    lock    -> locked%0A  ✗ unlock  -> open      expected closed%0A%0A  To keep this as a test, add:%0A%0A    scenario "unlock from locked" for Door {%0A      lock; unlock -> closed%0A    }%0A%0A  It fails the scenario "locking".

        """)
  }

  @Test func aShadowedRuleIsAWarning() async throws {
    let run = try await SampleRun.ruleSet()
    #expect(
      report(run) == """
        ::stop-commands::fsmcheck-24d52f4a52245f49
        ::error::the console
        ::fsmcheck-24d52f4a52245f49::
        ::warning file=specs/spec.fsm,line=6,col=8,title=fsmcheck rule-shadowed::'never' never fires: wherever it matches, another rule such as 'letter' comes first

        """)
  }

  @Test func whatWouldEndAFieldIsEscaped() {
    let position = SourcePosition(file: "a:b,c%\r\n.fsm", line: 2, column: 3)
    let run = RunResult(general: [Finding(.usage, "100%: a, b\n", at: position, detail: ["c"])])
    #expect(
      report(run) == #"""
        ::stop-commands::fsmcheck-24d52f4a52245f49
        ::error::the console
        ::fsmcheck-24d52f4a52245f49::
        ::error file=specs/a%3Ab%2Cc%25%0D%0A.fsm,line=2,col=3,title=fsmcheck usage::100%25: a, b\n%0A  c

        """#)
  }

  @Test func fiftyFindingsAreAnnotatedWithTheErrorsFirst() {
    let lines = report(SampleRun.findings(warnings: 2, errors: 49)).split(separator: "\n")
    let errors = (0..<49).map { "::error title=fsmcheck mismatch::e\($0)" }
    #expect(
      lines.dropFirst(3).map(String.init) == errors + ["::warning title=fsmcheck partial::w0"])
  }
}
