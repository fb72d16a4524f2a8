import FSMModel
import FSMReports
import FSMRunner
import Testing

struct MarkdownReportTests {
  private func report(_ run: RunResult) -> String {
    SampleRun.withoutFolder(MarkdownReport.text(run))
  }

  @Test func aPassingRunSuggestsScenarios() async throws {
    let run = try await SampleRun.passing()
    #expect(
      report(run) == """
        ## fsmcheck: passed

        1 subject.

        | Subject | Verdict | Implementation | Scenarios | Coverage |
        |---|---|---|---|---|
        | Door | passed | live | 1 scenario passed | 2 of 4 transitions by scenarios (50%), 4 by any test |

        <details><summary>Door: 2 transitions that no scenario takes</summary>

        ```
        scenario "lock from closed" for Door {
          lock -> locked
        }
        scenario "unlock from locked" for Door {
          lock; unlock -> closed
        }
        ```

        </details>

        """)
  }

  @Test func aFailingRunShowsItsPath() async throws {
    let run = try await SampleRun.failing()
    #expect(
      report(run) == """
        ## fsmcheck: failed

        1 subject, 1 error.

        | Subject | Verdict | Implementation | Scenarios | Coverage |
        |---|---|---|---|---|
        | Door | failed | live | 1 of 2 scenarios passed | 3 of 4 transitions by scenarios (75%), 3 by any test |

        **Error, mismatch** (spec.fsm:7): Door went to 'open' on 'unlock'; the spec says 'closed'

        ```
          closed
          lock    -> locked
        ✗ unlock  -> open      expected closed

        To keep this as a test, add:

          scenario "unlock from locked" for Door {
            lock; unlock -> closed
          }

        It fails the scenario "locking".
        ```

        <details><summary>Door: 1 transition that no scenario takes</summary>

        ```
        scenario "unlock from locked" for Door {
          lock; unlock -> closed
        }
        ```

        </details>

        """)
  }

  @Test func aRuleSetSaysWhichRuleIsNeverTaken() async throws {
    let run = try await SampleRun.ruleSet()
    #expect(
      report(run) == """
        ## fsmcheck: passed

        1 subject, 1 warning.

        | Subject | Verdict | Implementation | Scenarios | Coverage |
        |---|---|---|---|---|
        | Shipping | passed | live | 1 scenario passed | 1 of 4 rules by scenarios (25%), 3 by any test |

        **Warning, rule-shadowed** (spec.fsm:6): 'never' never fires: wherever it matches, another rule such as 'letter' comes first

        <details><summary>Shipping: 3 rules that no scenario takes</summary>

        ```
        scenario "courier fires" for Shipping {
          (grams: 0, express: true) -> van
        }
        scenario "letter fires" for Shipping {
          (grams: 0, express: false) -> letter
        }
        // never taken: never
        ```

        </details>

        """)
  }

  @Test func namesStayText() async throws {
    let run = try await SampleRun.hostileNames()
    #expect(
      report(run) == #"""
        ## fsmcheck: failed

        1 subject, 1 error, 2 warnings; no implementation was checked.

        | Subject | Verdict | Implementation | Scenarios | Coverage |
        |---|---|---|---|---|
        | &lt;M&gt; &amp; "m"\| | failed | model only: no implementation was checked | 0 of 1 scenario passed | 1 of 3 transitions by scenarios (33%), 1 by any test |

        **Error, scenario** (&lt;a&amp;b&gt;.fsm:8): scenario "&lt;wrong&gt; &amp; \\"bad\\"": '"&lt;go&gt;"' led to '\*b\*', not '&lt;a&gt;'

        ```
          <a>
        ✗ "<go>"  -> *b*    expected <a>
        ```

        **Warning, unreachable-state** (&lt;a&amp;b&gt;.fsm:3): '\`\`\`&amp;' can never be reached: no transition leads to it

        **Warning, dead-transition** (&lt;a&amp;b&gt;.fsm:6): '"\`\`\`&amp;" -&gt; "&lt;a&gt;" on "&lt;back&gt;"' can never be taken: '\`\`\`&amp;' is never reached

        <details><summary>&lt;M&gt; &amp; &quot;m&quot;|: 2 transitions that no scenario takes</summary>

        ````
        scenario "<back> from *b*" for "<M> & \"m\"|" {
          "<go>"; "<back>" -> "<a>"
        }
        // never taken: "```&" -> "<a>" on "<back>"
        ````

        </details>

        """#)
  }

  @Test func eachSpecialCharacterIsEscaped() {
    let run = RunResult(general: [Finding(.usage, "\\`*_[]|~#!$@<>&\"\n", detail: ["\u{7}"])])
    #expect(
      report(run) == ##"""
        ## fsmcheck: invalid

        0 subjects, 1 error; no implementation was checked.

        **Error, usage**: \\\`\*\_\[\]\|\~\#\!\$\@&lt;&gt;&amp;"\\n

        ```
        \u{7}
        ```

        """##)
  }

  @Test(arguments: [(1, ""), (3, "\n… and 2 more findings, all in report.json.\n")])
  func thirtyFindingsAreShownWithTheErrorsFirst(warnings: Int, ending: String) {
    let text = report(SampleRun.findings(warnings: warnings, errors: 29))
    let errors = (0..<29).map { "**Error, mismatch**: e\($0)\n\n" }.joined()
    #expect(text.drop { $0 != "*" } == errors + "**Warning, partial**: w0\n" + ending)
  }

  @Test func fifteenScenariosAreSuggested() async throws {
    let events = (0..<16).map { "e\($0)" }.joined(separator: ", ")
    let run = try await load("machine M { state a; a -> self on \(events) }").check()
    #expect(report(run).split(separator: "\n").count { $0.hasPrefix("scenario") } == 15)
  }
}
