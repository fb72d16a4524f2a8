import FSMModel
import FSMReports
import FSMRunner
import Foundation
import Testing

struct JUnitReportTests {
  /// With the times that were measured masked.
  private func report(_ run: RunResult) -> String {
    SampleRun.withoutFolder(JUnitReport.text(run)).replacingOccurrences(
      of: #"time="\d+\.\d{3}""#, with: #"time="…""#, options: .regularExpression)
  }

  /// Each value of an attribute, in order.
  private func values(of attribute: String, in run: RunResult) -> [Substring] {
    values(of: attribute, in: JUnitReport.text(run))
  }

  private func values(of attribute: String, in xml: String) -> [Substring] {
    let rests = xml.replacing("<", with: " ").split(separator: " \(attribute)=\"").dropFirst()
    return rests.map { $0.prefix { $0 != "\"" } }
  }

  @Test func aPassingRunHasACaseForEachPart() async throws {
    let run = try await SampleRun.passing()
    expect(
      report(run),
      is: """
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuites name="fsmcheck" tests="3" failures="0" errors="0" time="…">
          <testsuite name="Door" tests="3" failures="0" errors="0" skipped="0" time="…">
            <testcase classname="Door" name="model" file="spec.fsm" line="1" time="0">
            </testcase>
            <testcase classname="Door" name="in and out" file="spec.fsm" line="9" time="0">
            </testcase>
            <testcase classname="Door" name="implementation" file="spec.fsm" line="1" time="0">
              <system-out>2 of 4 transitions by scenarios (50%), 4 by any test&#10;3 configurations&#10;324 events sent&#10;compared state, acceptance&#10;model proved: the search covered every configuration and argument</system-out>
            </testcase>
          </testsuite>
        </testsuites>
        """)
  }

  @Test func aMismatchFailsItsScenarioAndTheImplementation() async throws {
    let run = try await SampleRun.failing()
    expect(
      report(run),
      is: """
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuites name="fsmcheck" tests="4" failures="2" errors="0" time="…">
          <testsuite name="Door" tests="4" failures="2" errors="0" skipped="0" time="…">
            <testcase classname="Door" name="model" file="spec.fsm" line="1" time="0">
            </testcase>
            <testcase classname="Door" name="in and out" file="spec.fsm" line="9" time="0">
            </testcase>
            <testcase classname="Door" name="locking" file="spec.fsm" line="10" time="0">
              <failure type="mismatch" message="Door went to 'open' on 'unlock'; the spec says 'closed'">spec.fsm:7:3: error: Door went to 'open' on 'unlock'; the spec says 'closed' [mismatch]&#10;&#10;    closed&#10;    lock    -&gt; locked&#10;  ✗ unlock  -&gt; open      expected closed&#10;&#10;  To keep this as a test, add:&#10;&#10;    scenario &quot;unlock from locked&quot; for Door {&#10;      lock; unlock -&gt; closed&#10;    }&#10;&#10;  It fails the scenario &quot;locking&quot;.</failure>
            </testcase>
            <testcase classname="Door" name="implementation" file="spec.fsm" line="1" time="0">
              <failure type="mismatch" message="Door went to 'open' on 'unlock'; the spec says 'closed'">spec.fsm:7:3: error: Door went to 'open' on 'unlock'; the spec says 'closed' [mismatch]&#10;&#10;    closed&#10;    lock    -&gt; locked&#10;  ✗ unlock  -&gt; open      expected closed&#10;&#10;  To keep this as a test, add:&#10;&#10;    scenario &quot;unlock from locked&quot; for Door {&#10;      lock; unlock -&gt; closed&#10;    }&#10;&#10;  It fails the scenario &quot;locking&quot;.</failure>
              <system-out>3 of 4 transitions by scenarios (75%), 3 by any test&#10;3 configurations&#10;58 events sent&#10;compared state, acceptance&#10;model proved: the search covered every configuration and argument</system-out>
            </testcase>
          </testsuite>
        </testsuites>
        """)
  }

  @Test func aWarningIsOnlyOutput() async throws {
    let run = try await SampleRun.ruleSet()
    expect(
      report(run),
      is: """
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuites name="fsmcheck" tests="3" failures="0" errors="0" time="…">
          <testsuite name="Shipping" tests="3" failures="0" errors="0" skipped="0" time="…">
            <testcase classname="Shipping" name="model" file="spec.fsm" line="1" time="0">
              <system-out>spec.fsm:6:8: warning: 'never' never fires: wherever it matches, another rule such as 'letter' comes first [rule-shadowed]</system-out>
            </testcase>
            <testcase classname="Shipping" name="a heavy parcel" file="spec.fsm" line="9" time="0">
            </testcase>
            <testcase classname="Shipping" name="implementation" file="spec.fsm" line="1" time="0">
              <system-out>1 of 4 rules by scenarios (25%), 3 by any test&#10;203 inputs sent&#10;compared outcomes&#10;model proved: the search covered every input</system-out>
            </testcase>
          </testsuite>
        </testsuites>
        """)
  }

  @Test func namesStayText() async throws {
    let run = try await SampleRun.hostileNames()
    expect(
      report(run),
      is: #"""
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuites name="fsmcheck" tests="3" failures="1" errors="0" time="…">
          <testsuite name="&lt;M&gt; &amp; &quot;m&quot;|" tests="3" failures="1" errors="0" skipped="1" time="…">
            <testcase classname="&lt;M&gt; &amp; &quot;m&quot;|" name="model" file="&lt;a&amp;b&gt;.fsm" line="1" time="0">
              <system-out>&lt;a&amp;b&gt;.fsm:3:23: warning: '```&amp;' can never be reached: no transition leads to it [unreachable-state]&#10;&lt;a&amp;b&gt;.fsm:6:3: warning: '&quot;```&amp;&quot; -&gt; &quot;&lt;a&gt;&quot; on &quot;&lt;back&gt;&quot;' can never be taken: '```&amp;' is never reached [dead-transition]</system-out>
            </testcase>
            <testcase classname="&lt;M&gt; &amp; &quot;m&quot;|" name="&lt;wrong&gt; &amp; &quot;bad&quot;" file="&lt;a&amp;b&gt;.fsm" line="8" time="0">
              <failure type="scenario" message="scenario &quot;&lt;wrong&gt; &amp; \&quot;bad\&quot;&quot;: '&quot;&lt;go&gt;&quot;' led to '*b*', not '&lt;a&gt;'">&lt;a&amp;b&gt;.fsm:8:32: error: scenario &quot;&lt;wrong&gt; &amp; \&quot;bad\&quot;&quot;: '&quot;&lt;go&gt;&quot;' led to '*b*', not '&lt;a&gt;' [scenario]&#10;&#10;    &lt;a&gt;&#10;  ✗ &quot;&lt;go&gt;&quot;  -&gt; *b*    expected &lt;a&gt;</failure>
            </testcase>
            <testcase classname="&lt;M&gt; &amp; &quot;m&quot;|" name="implementation" file="&lt;a&amp;b&gt;.fsm" line="1" time="0">
              <skipped message="model only: no implementation was checked"/>
              <system-out>1 of 3 transitions by scenarios (33%), 1 by any test&#10;2 configurations&#10;model proved: the search covered every configuration and argument</system-out>
            </testcase>
          </testsuite>
        </testsuites>
        """#)
  }

  @Test func generalFindingsHaveASuiteOfTheirOwn() async throws {
    let run = try await SampleRun.withoutModel()
    #expect(
      report(run) == """
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuites name="fsmcheck" tests="3" failures="0" errors="1" time="…">
          <testsuite name="fsmcheck" tests="1" failures="0" errors="0" skipped="0" time="…">
            <testcase classname="fsmcheck" name="specs" time="0">
              <system-out>fsmcheck: warning: no implementation was checked, only the specs; give --adapter, or say --model-only [model-only]</system-out>
            </testcase>
          </testsuite>
          <testsuite name="Door" tests="2" failures="0" errors="1" skipped="1" time="…">
            <testcase classname="Door" name="model" file="spec.fsm" line="1" time="0">
              <skipped message="the model was not checked to its end"/>
            </testcase>
            <testcase classname="Door" name="implementation" file="spec.fsm" line="1" time="0">
              <error type="adapter" message="'Door' comes from the implementation, and was not checked: no adapter serves it">spec.fsm:1:9: error: 'Door' comes from the implementation, and was not checked: no adapter serves it [adapter]</error>
            </testcase>
          </testsuite>
        </testsuites>

        """)
  }

  @Test func aLimitIsAnError() async throws {
    let run = try await SampleRun.cutShort()
    expect(
      report(run),
      is: """
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuites name="fsmcheck" tests="3" failures="0" errors="1" time="…">
          <testsuite name="Chain" tests="3" failures="0" errors="1" skipped="1" time="…">
            <testcase classname="Chain" name="model" file="spec.fsm" line="1" time="0">
              <error type="limit" message="the search of 'Chain' stopped at 2 configurations; raise --max-configurations">spec.fsm:1:9: error: the search of 'Chain' stopped at 2 configurations; raise --max-configurations [limit]</error>
            </testcase>
            <testcase classname="Chain" name="to the end" file="spec.fsm" line="2" time="0">
            </testcase>
            <testcase classname="Chain" name="implementation" file="spec.fsm" line="1" time="0">
              <skipped message="model only: no implementation was checked"/>
              <system-out>3 of 3 transitions by scenarios (100%), 3 by any test&#10;3 configurations&#10;model sampled: the search stopped before it had seen every configuration</system-out>
            </testcase>
          </testsuite>
        </testsuites>
        """)
  }

  @Test func aWarningFailsAStrictRun() async throws {
    let run = try await SampleRun.live(SampleRun.shipping) { $0.isStrict = true }
    expect(
      report(run),
      is: """
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuites name="fsmcheck" tests="3" failures="1" errors="0" time="…">
          <testsuite name="Shipping" tests="3" failures="1" errors="0" skipped="0" time="…">
            <testcase classname="Shipping" name="model" file="spec.fsm" line="1" time="0">
              <failure type="rule-shadowed" message="'never' never fires: wherever it matches, another rule such as 'letter' comes first">spec.fsm:6:8: warning: 'never' never fires: wherever it matches, another rule such as 'letter' comes first [rule-shadowed]</failure>
              <system-out>spec.fsm:6:8: warning: 'never' never fires: wherever it matches, another rule such as 'letter' comes first [rule-shadowed]</system-out>
            </testcase>
            <testcase classname="Shipping" name="a heavy parcel" file="spec.fsm" line="9" time="0">
            </testcase>
            <testcase classname="Shipping" name="implementation" file="spec.fsm" line="1" time="0">
              <system-out>1 of 4 rules by scenarios (25%), 3 by any test&#10;203 inputs sent&#10;compared outcomes&#10;model proved: the search covered every input</system-out>
            </testcase>
          </testsuite>
        </testsuites>
        """)
  }

  @Test func aScenarioThatWasNotRunIsSkipped() async throws {
    let spec = "machine Door from implementation\nscenario \"in\" { push }"
    let models = try SampleRun.models(of: SampleRun.door)
    let run = try await load(spec).check(against: models) { $0.maxConfigurations = 1 }
    #expect(values(of: "skipped", in: run) == ["2"])
    #expect(
      values(of: "message", in: run).prefix(2) == [
        "the model was not checked to its end", "not run, as discovery did not finish",
      ])
  }

  @Test func timesAreCutToMillisecondsAndAddedUp() async throws {
    var run = try await SampleRun.composed()
    try #require(run.subjects.count == 2)
    run.subjects[0].seconds = 0.0625
    run.subjects[1].seconds = 12.5
    #expect(values(of: "time", in: run).filter { $0 != "0" } == ["12.562", "0.062", "12.500"])
  }

  @Test(arguments: [
    (["model", "implementation"], ["model (2)", "implementation (2)"]),
    (["model", "model (2)", "model (3)"], ["model (4)", "model (2)", "model (3)"]),
    ([#"a\tb"#, #"a\\tb"#], [#"a\tb"#, #"a\tb (2)"#]),
  ])
  func scenariosAreNumberedWhereNamesCollide(scenarios: [String], cases: [Substring]) async throws {
    let blocks = scenarios.map { "\nscenario \"\($0)\" { expect in(a) }" }
    let run = try await load("machine M { final a }" + blocks.joined()).check()
    let names = Array(values(of: "name", in: run).dropFirst(2))
    #expect(names == ["model"] + cases + ["implementation"])
  }

  @Test func assertionsRecordedUnderOneNameAreNumbered() throws {
    let record = """
      {"version": 1, "subject": "M", "kind": "machine", "test": "starts()",
       "exchanges": [[{"op": "start", "subject": "M"}, {"state": "a"}]]}
      """
    let workspace = try Workspace([
      "m.fsm": "machine M { final a }",
      "runs/1.fsmrun.json": record,
      "runs/2.fsmrun.json": record,
      "runs/3.fsmrun.json": record,
    ])
    try workspace.run("m.fsm", "--runs", "runs")

    let names = values(of: "name", in: workspace["reports/junit.xml"]).dropFirst(2)
    #expect(names == ["model", "starts()", "starts() (2)", "starts() (3)", "implementation"])
  }

  @Test func theGeneralSuiteGivesWayToASubjectOfItsName() async throws {
    let run = try await load("machine fsmcheck { final a }").check { $0.isModelOnly = false }
    #expect(values(of: "classname", in: run) == ["fsmcheck (2)", "fsmcheck", "fsmcheck"])
    #expect(values(of: "testsuite name", in: run) == ["fsmcheck (2)", "fsmcheck"])
  }

  @Test func subjectsThatXMLSpellsAlikeAreNumbered() async throws {
    let run = try await load(#"machine "a\tb" { final a }; machine "a\\tb" { final a }"#).check()
    #expect(values(of: "testsuite name", in: run) == [#"a\tb"#, #"a\tb (2)"#])
  }
}
