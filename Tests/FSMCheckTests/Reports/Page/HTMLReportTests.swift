import FSMModel
import FSMReports
import FSMRunner
import Foundation
import Testing

struct HTMLReportTests {
  /// The page without its style and script, which never change, or what other tests are about: its
  /// tables, and the model that its script reads.
  private func page(_ run: RunResult, pictures: [String] = ["<?xml?><svg>graph</svg>"]) -> String {
    let text = HTMLReport(run, pictures: run.subjects.map { _ in pictures }).text
    return SampleRun.withoutFolder(text).replacingOccurrences(
      of: #"(?s) data-model=".*?"|<div class="grid">.*?\n</div>"#, with: "",
      options: .regularExpression
    ).replacingOccurrences(
      of: #"(?s)<(style|script)>.+?</\1>"#, with: "<$1>…</$1>", options: .regularExpression)
  }

  /// The part of the page that is about the run.
  private func report(_ run: RunResult, pictures: [String] = ["<svg/>"]) -> String {
    let lines = page(run, pictures: pictures).split(separator: "\n")
    return lines.drop { $0 != "<body>" }.dropFirst().prefix { $0 != "</main>" }
      .joined(separator: "\n")
  }

  @Test func aPassingRunIsOneWholePage() async throws {
    let run = try await SampleRun.passing()
    expect(
      page(run),
      is: """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
        <title>fsmcheck: passed</title>
        <style>…</style>
        </head>
        <body>
        <header><h1>fsmcheck <span class="badge passed">passed</span></h1><p>1 subject.</p></header>
        <main>


        <section class="overview"><h2>Subjects</h2>
        <table><thead><tr><th>Subject</th><th>Verdict</th><th>Implementation</th><th>Scenarios</th><th>Coverage</th></tr></thead><tbody>
        <tr><th scope="row"><a href="#subject-0">Door</a></th><td><span class="badge passed">passed</span></td><td>live</td><td>1 scenario passed</td><td><span class="bar" aria-hidden="true"><i class="covered" style="flex: 2"></i><i class="generated" style="flex: 2"></i></span>2 of 4 transitions by scenarios (50%), 4 by any test</td></tr>
        </tbody></table></section>


        <section class="subject" id="subject-0">
        <h2>Door <span class="badge passed">passed</span></h2>
        <p class="meta">live · 3 configurations · 324 events sent · compared state, acceptance · model proved: the search covered every configuration and argument</p>
        <div class="panes"><div class="figures"><figure><div class="canvas" role="group" aria-label="Graph of Door"><svg>graph</svg></div></figure></div>
        <div class="lists"><h3>Scenarios</h3>
        <details class="pick scenario"><summary><span class="tick passed" role="img" aria-label="passed">✓</span> in and out</summary><ol start="0"><li data-keys="s1"><code>start</code> → closed</li><li data-keys="i0 s2"><code>push</code> → open</li><li data-keys="i1 s1"><code>pull</code> → closed</li><li data-keys="i0 s2"><code>push</code> → open</li><li data-keys="s2"><code>lock</code> rejected</li></ol></details>
        <h3>No scenario takes</h3>
        <details class="pick" data-keys="i2"><summary><code>closed -&gt; locked on lock</code></summary><pre>scenario &quot;lock from closed&quot; for Door {&#10;  lock -&gt; locked&#10;}</pre></details>
        <details class="pick" data-keys="i3"><summary><code>locked -&gt; closed on unlock</code></summary><pre>scenario &quot;unlock from locked&quot; for Door {&#10;  lock; unlock -&gt; closed&#10;}</pre></details>
        </div></div>
        </section>
        </main>
        <script>…</script>
        </body>
        </html>
        """)
  }

  @Test func aFailingRunPutsCloseUpsAndFailedScenariosFirst() async throws {
    let run = try await SampleRun.failing()
    expect(
      report(run, pictures: ["<svg>whole</svg>", "<svg>near</svg>"]),
      is: """
        <header><h1>fsmcheck <span class="badge failed">failed</span></h1><p>1 subject, 1 error.</p></header>
        <main>
        <section><h2>Errors</h2>
        <article class="finding error"><h3>Door went to 'open' on 'unlock'; the spec says 'closed'</h3><p class="meta">error · mismatch · spec.fsm:7 · <a href="#subject-0">see the graph</a></p><pre>  closed&#10;  lock    -&gt; locked&#10;✗ unlock  -&gt; open      expected closed&#10;&#10;To keep this as a test, add:&#10;&#10;  scenario &quot;unlock from locked&quot; for Door {&#10;    lock; unlock -&gt; closed&#10;  }&#10;&#10;It fails the scenario &quot;locking&quot;.</pre></article>
        </section>
        <section class="overview"><h2>Subjects</h2>
        <table><thead><tr><th>Subject</th><th>Verdict</th><th>Implementation</th><th>Scenarios</th><th>Coverage</th></tr></thead><tbody>
        <tr><th scope="row"><a href="#subject-0">Door</a></th><td><span class="badge failed">failed</span></td><td>live</td><td>1 of 2 scenarios passed</td><td><span class="bar" aria-hidden="true"><i class="covered" style="flex: 3"></i><i class="uncovered" style="flex: 1"></i></span>3 of 4 transitions by scenarios (75%), 3 by any test</td></tr>
        </tbody></table></section>
        <section class="subject" id="subject-0">
        <h2>Door <span class="badge failed">failed</span></h2>
        <p class="meta">live · 3 configurations · 58 events sent · compared state, acceptance · model proved: the search covered every configuration and argument</p>
        <div class="panes"><div class="figures"><figure><div class="canvas" role="group" aria-label="Graph of Door"><svg>near</svg></div></figure><figure><div class="canvas" role="group" aria-label="Graph of Door"><svg>whole</svg></div></figure></div>
        <div class="lists"><h3>Scenarios</h3>
        <details class="pick scenario"><summary><span class="tick failed" role="img" aria-label="failed">✗</span> locking</summary><ol start="0"><li data-keys="s1"><code>start</code> → closed</li><li data-keys="i0 s2"><code>push</code> → open</li><li data-keys="i1 s1"><code>pull</code> → closed</li><li data-keys="i2 s3"><code>lock</code> → locked</li></ol><p class="why">Door went to 'open' on 'unlock'; the spec says 'closed'</p></details>
        <details class="pick scenario"><summary><span class="tick passed" role="img" aria-label="passed">✓</span> in and out</summary><ol start="0"><li data-keys="s1"><code>start</code> → closed</li><li data-keys="i0 s2"><code>push</code> → open</li><li data-keys="i1 s1"><code>pull</code> → closed</li><li data-keys="i0 s2"><code>push</code> → open</li><li data-keys="s2"><code>lock</code> rejected</li></ol></details>
        <h3>No scenario takes</h3>
        <details class="pick" data-keys="i3"><summary><code>locked -&gt; closed on unlock</code></summary><pre>scenario &quot;unlock from locked&quot; for Door {&#10;  lock; unlock -&gt; closed&#10;}</pre></details>
        </div></div>
        </section>
        """)
  }

  @Test func aRuleSetNumbersItsStepsFromOne() async throws {
    let run = try await SampleRun.ruleSet()
    expect(
      report(run),
      is: """
        <header><h1>fsmcheck <span class="badge passed">passed</span></h1><p>1 subject, 1 warning.</p></header>
        <main>
        <section class="overview"><h2>Subjects</h2>
        <table><thead><tr><th>Subject</th><th>Verdict</th><th>Implementation</th><th>Scenarios</th><th>Coverage</th></tr></thead><tbody>
        <tr><th scope="row"><a href="#subject-0">Shipping</a></th><td><span class="badge passed">passed</span></td><td>live</td><td>1 scenario passed</td><td><span class="bar" aria-hidden="true"><i class="covered" style="flex: 1"></i><i class="generated" style="flex: 2"></i><i class="uncovered" style="flex: 1"></i></span>1 of 4 rules by scenarios (25%), 3 by any test</td></tr>
        </tbody></table></section>
        <section><h2>Warnings</h2>
        <article class="finding warning"><h3>'never' never fires: wherever it matches, another rule such as 'letter' comes first</h3><p class="meta">warning · rule-shadowed · spec.fsm:6 · <a href="#subject-0">see the graph</a></p></article>
        </section>
        <section class="subject" id="subject-0">
        <h2>Shipping <span class="badge passed">passed</span></h2>
        <p class="meta">live · 203 inputs sent · compared outcomes · model proved: the search covered every input</p>
        <div class="panes"><div class="figures"><figure><div class="canvas" role="group" aria-label="Graph of Shipping"><svg/></div></figure></div>
        <div class="lists"><h3>Scenarios</h3>
        <details class="pick scenario"><summary><span class="tick passed" role="img" aria-label="passed">✓</span> a heavy parcel</summary><ol start="1"><li data-keys="i3"><code>(grams: 70, express: true) -&gt; freight</code></li></ol></details>
        <h3>No scenario takes</h3>
        <details class="pick" data-keys="i0"><summary><code>courier</code></summary><pre>scenario &quot;courier fires&quot; for Shipping {&#10;  (grams: 0, express: true) -&gt; van&#10;}</pre></details>
        <details class="pick" data-keys="i1"><summary><code>letter</code></summary><pre>scenario &quot;letter fires&quot; for Shipping {&#10;  (grams: 0, express: false) -&gt; letter&#10;}</pre></details>
        <details class="pick" data-keys="i2"><summary><code>never</code></summary><p>No scenario is suggested for it.</p></details>
        </div></div>
        </section>
        """)
  }

  @Test func aStepShowsPassedStatesAndFiredRules() async throws {
    let run = try await SampleRun.composed()
    expect(
      report(run),
      is: """
        <header><h1>fsmcheck <span class="badge passed">passed</span></h1><p>2 subjects.</p></header>
        <main>
        <section class="overview"><h2>Subjects</h2>
        <table><thead><tr><th>Subject</th><th>Verdict</th><th>Implementation</th><th>Scenarios</th><th>Coverage</th></tr></thead><tbody>
        <tr><th scope="row"><a href="#subject-0">Till</a></th><td><span class="badge passed">passed</span></td><td>live</td><td>1 scenario passed</td><td><span class="bar" aria-hidden="true"><i class="covered" style="flex: 3"></i></span>3 of 3 transitions by scenarios (100%), 3 by any test</td></tr>
        <tr><th scope="row"><a href="#subject-1">Fraud</a></th><td><span class="badge passed">passed</span></td><td>checked only as part of Till</td><td>no scenarios</td><td><span class="bar" aria-hidden="true"><i class="covered" style="flex: 1"></i></span>1 of 1 rule by scenarios (100%), 1 by any test</td></tr>
        </tbody></table></section>
        <section class="subject" id="subject-0">
        <h2>Till <span class="badge passed">passed</span></h2>
        <p class="meta">live · 1 configuration · 309 events sent · compared state, acceptance, via · model proved: the search covered every configuration and argument</p>
        <div class="panes"><div class="figures"><figure><div class="canvas" role="group" aria-label="Graph of Till"><svg/></div></figure></div>
        <div class="lists"><h3>Scenarios</h3>
        <details class="pick scenario"><summary><span class="tick passed" role="img" aria-label="passed">✓</span> two payments</summary><ol start="0"><li data-keys="s1"><code>start</code> → idle</li><li data-keys="i0 i1 s2 s1"><code>pay(amount: 1)</code> → counting → idle</li><li data-keys="i2 s1"><code>pay(amount: 10)</code> → idle; fired Fraud.large</li></ol></details>
        </div></div>
        </section>
        <section class="subject" id="subject-1">
        <h2>Fraud <span class="badge passed">passed</span></h2>
        <p class="meta">checked only as part of Till · model proved: the search covered every input</p>
        <div class="panes"><div class="figures"><figure><div class="canvas" role="group" aria-label="Graph of Fraud"><svg/></div></figure></div>
        <div class="lists"><h3>Scenarios</h3>
        <p>There are none.</p>
        </div></div>
        </section>
        """)
  }

  @Test func namesStayText() async throws {
    let run = try await SampleRun.hostileNames()
    expect(
      report(run),
      is: #"""
        <header><h1>fsmcheck <span class="badge failed">failed</span></h1><p>1 subject, 1 error, 2 warnings; no implementation was checked.</p></header>
        <main>
        <section><h2>Errors</h2>
        <article class="finding error"><h3>scenario &quot;&lt;wrong&gt; &amp; \&quot;bad\&quot;&quot;: '&quot;&lt;go&gt;&quot;' led to '*b*', not '&lt;a&gt;'</h3><p class="meta">error · scenario · &lt;a&amp;b&gt;.fsm:8 · <a href="#subject-0">see the graph</a></p><pre>  &lt;a&gt;&#10;✗ &quot;&lt;go&gt;&quot;  -&gt; *b*    expected &lt;a&gt;</pre></article>
        </section>
        <section class="overview"><h2>Subjects</h2>
        <table><thead><tr><th>Subject</th><th>Verdict</th><th>Implementation</th><th>Scenarios</th><th>Coverage</th></tr></thead><tbody>
        <tr><th scope="row"><a href="#subject-0">&lt;M&gt; &amp; &quot;m&quot;|</a></th><td><span class="badge failed">failed</span></td><td>model only: no implementation was checked</td><td>0 of 1 scenario passed</td><td><span class="bar" aria-hidden="true"><i class="covered" style="flex: 1"></i><i class="uncovered" style="flex: 2"></i></span>1 of 3 transitions by scenarios (33%), 1 by any test</td></tr>
        </tbody></table></section>
        <section><h2>Warnings</h2>
        <article class="finding warning"><h3>'```&amp;' can never be reached: no transition leads to it</h3><p class="meta">warning · unreachable-state · &lt;a&amp;b&gt;.fsm:3 · <a href="#subject-0">see the graph</a></p></article>
        <article class="finding warning"><h3>'&quot;```&amp;&quot; -&gt; &quot;&lt;a&gt;&quot; on &quot;&lt;back&gt;&quot;' can never be taken: '```&amp;' is never reached</h3><p class="meta">warning · dead-transition · &lt;a&amp;b&gt;.fsm:6 · <a href="#subject-0">see the graph</a></p></article>
        </section>
        <section class="subject" id="subject-0">
        <h2>&lt;M&gt; &amp; &quot;m&quot;| <span class="badge failed">failed</span></h2>
        <p class="meta">model only: no implementation was checked · 2 configurations · model proved: the search covered every configuration and argument</p>
        <div class="panes"><div class="figures"><figure><div class="canvas" role="group" aria-label="Graph of &lt;M&gt; &amp; &quot;m&quot;|"><svg/></div></figure></div>
        <div class="lists"><h3>Scenarios</h3>
        <details class="pick scenario"><summary><span class="tick failed" role="img" aria-label="failed">✗</span> &lt;wrong&gt; &amp; &quot;bad&quot;</summary><ol start="0"><li data-keys="s1"><code>start</code> → &lt;a&gt;</li><li data-keys="i0 s2"><code>&quot;&lt;go&gt;&quot;</code> → *b*</li></ol><p class="why">scenario &quot;&lt;wrong&gt; &amp; \&quot;bad\&quot;&quot;: '&quot;&lt;go&gt;&quot;' led to '*b*', not '&lt;a&gt;'</p></details>
        <h3>No scenario takes</h3>
        <details class="pick" data-keys="i1"><summary><code>&quot;*b*&quot; -&gt; &quot;&lt;a&gt;&quot; on &quot;&lt;back&gt;&quot;</code></summary><pre>scenario &quot;&lt;back&gt; from *b*&quot; for &quot;&lt;M&gt; &amp; \&quot;m\&quot;|&quot; {&#10;  &quot;&lt;go&gt;&quot;; &quot;&lt;back&gt;&quot; -&gt; &quot;&lt;a&gt;&quot;&#10;}</pre></details>
        <details class="pick" data-keys="i2"><summary><code>&quot;```&amp;&quot; -&gt; &quot;&lt;a&gt;&quot; on &quot;&lt;back&gt;&quot;</code></summary><p>No scenario is suggested for it.</p></details>
        </div></div>
        </section>
        """#)
  }

  @Test func theWorstSubjectComesFirst() async throws {
    let spec = """
      machine A { final a }
      machine B { initial a; state a; final b; a -> b; require always in(a) }
      machine C { final a }
      """
    let lines = report(try await load(spec).check()).split(separator: "\n")
    #expect(
      lines.filter { $0.hasPrefix("<section class=\"subject") }.joined(separator: "\n") == """
        <section class="subject" id="subject-1">
        <section class="subject" id="subject-0">
        <section class="subject" id="subject-2">
        """)
  }

  @Test func threeHundredErrorsAreShownAndThenTheWarnings() {
    let text = report(SampleRun.findings(warnings: 2, errors: 303))
    let shown = text.matches(of: #/<(?:h2|h3|p)>([^<]*)/#).map { String($0.1) }.dropFirst()

    let errors = (0..<300).map { "e\($0)" } + ["… and 3 more, all in report.json."]
    #expect(Array(shown) == ["Errors"] + errors + ["Warnings", "w0", "w1"])
  }

  @Test func longListsAreCut() async throws {
    let events = (0..<502).map { "e\($0)" }.joined(separator: ", ")
    let steps = String(repeating: "e0; ", count: 1000)
    let spec = "machine M { state a; a -> self on \(events) }\nscenario \"s\" { \(steps) }"
    let text = report(try await load(spec).check())
    #expect(text.components(separatedBy: "<li ").count - 1 == 1000)
    #expect(text.components(separatedBy: #"<details class="pick" "#).count - 1 == 500)
  }
}
