import FSMModel
import Foundation
import Testing

/// `check --base`.
struct BaseTests {
  private static let released = fixtures + "/Releases/0a177cf"

  private static let before = """
    machine M {
      initial a
      state a, b, "on <c>"
      var n: 0...1 = 0
      a -> b on x
      b -> a on y if n == 0
      b -> self on y else
      a -> self on z emit p
      a -> "on <c>" on "go on"
      "on <c>" -> a on x
    }
    scenario "s" for M { x; y; z }
    rules R first { input n: 0...9; rule a if n < 3 then p; rule b if n < 6 then q; rule c else }
    machine Gone { final a }
    """

  private static let after = """
    machine M {
      initial a
      state a, b, d
      var n: 0...1 = 0
      a -> self on z emit q
      a -> b on x
      b -> d on y else
      b -> a on y if n <= 0
      d -> a on w
    }
    scenario "s" for M { z }
    rules R first { input n: 0...9; rule b if n < 6 then q; rule a if n < 3 then p; rule c else then r }
    machine New { state a; a -> self on x }
    """

  private func changes(in workspace: Workspace) -> String {
    let lines = workspace["reports/summary.md"].split(separator: "\n")
    return lines.drop { $0 != "### What changed" }.dropFirst().prefix { $0 != "### Results" }
      .joined(separator: "\n")
  }

  /// Checks one spec and then another, with the first's reports as the base.
  private func workspace(options: [String] = []) throws -> Workspace {
    let workspace = try Workspace(["old.fsm": Self.before, "new.fsm": Self.after])
    try workspace.run("old.fsm", "--model-only")
    let outcome = try workspace.run("new.fsm", "--model-only", "--base", "reports", more: options)
    #expect(outcome.status == 0)
    return workspace
  }

  @Test func everyReportLeadsWithWhatChanged() throws {
    let workspace = try workspace()
    expect(
      changes(in: workspace),
      is: """
        The subject 'Gone' was removed.
        **M**: 1 added, 3 changed, 2 removed, 3 new or changed with no scenario, 1 lost coverage.
        ```diff
        # added
        + d -> a on w
        # changed
        - a -> self on z emit p
        + a -> self on z emit q
        - b -> self on y else
        + b -> d on y else
        - b -> a on y if n == 0
        + b -> a on y if n <= 0
        # removed
        - a -> "on <c>" on "go on"
        - "on <c>" -> a on x
        # new or changed with no scenario
        ! b -> d on y else
        ! b -> a on y if n <= 0
        ! d -> a on w
        # lost coverage
        ! a -> b on x
        ```
        **R**: 1 changed, 1 new or changed with no scenario; 'b' now comes before 'a'.
        ```diff
        # changed
        - c else then c
        + c else then r
        # new or changed with no scenario
        ! c else then r
        ```
        **New**: 1 added, 1 new or changed with no scenario; it is new.
        ```diff
        # added
        + a -> self on x
        # new or changed with no scenario
        ! a -> self on x
        ```
        """)

    let report = try JSON(parsing: workspace["reports/report.json"], file: "")
    #expect(report["removedSubjects"] == .strings(["Gone"]))
    #expect(
      report["subjects"]?.elements?[0]["changes"]?["lostCoverage"] == .strings(["a -> b on x"]))

    let page = workspace["reports/index.html"]
    #expect(page.firstMatch(of: #/<h2>(.*?)</#)?.1 == "What changed")
    #expect(!page.contains("<c>"))

    let marked = workspace["reports/M.svg"].matches(of: #/stroke="#fff27a".*>(.*)<\/text>/#).map(
      \.1)
    let expected = [
      "+ w", "~ y [else]", "~ y [n &lt;= 0]", "~ z ×1 / q", "↓ x", "− &quot;go on&quot;", "− x",
    ]
    #expect(
      Set(marked.map { $0.split(whereSeparator: \.isWhitespace).joined(separator: " ") })
        == Set(expected))
  }

  @Test func aRunOfSomeTestsLosesNoCoverageAndNoSubject() throws {
    let text = changes(in: try workspace(options: ["--filter", "M"]))
    #expect(
      text.split(separator: "\n").prefix(2) == [
        "Coverage is not compared, as only some of the tests were run.",
        "**M**: 1 added, 3 changed, 2 removed.",
      ])
  }

  @Test func anOrderANameAndInternalCount() throws {
    let spec = """
      machine M {
        initial p; state p { initial a; state a, b }; event x(k: 0...3); ordered
        a -> b on x if k > 0
        a -> a on x if k < 3
        p -> b internal on y
      }
      rules R unique { input n: 0...1; rule allow if n == 0; rule deny if n == 1 }
      """
    let edited = spec.replacing("a -> b on x if k > 0", with: "")
      .replacing("p -> b internal", with: "a -> b on x if k > 0; p -> b")
      .replacing("allow if n == 0; rule deny", with: "deny if n == 0; rule allow")

    let workspace = try Workspace(["old.fsm": spec, "new.fsm": edited])
    try workspace.run("old.fsm", "--model-only")
    try workspace.run("new.fsm", "--model-only", "--base", "reports")
    expect(
      changes(in: workspace).split(separator: "\n").filter { $0.hasPrefix("**") }.joined(
        separator: "\n"),
      is: """
        **M**: 1 changed, 1 new or changed with no scenario; 'a -&gt; a on x if k &lt; 3' now comes before 'a -&gt; b on x if k &gt; 0'.
        **R**: 2 changed, 2 new or changed with no scenario.
        """)
  }

  @Test func whatAPartialOrDamagedBaseLacksIsNotCalledNew() throws {
    let deep = String(repeating: "<g>", count: 50_000) + String(repeating: "</g>", count: 50_000)
    let workspace = try Workspace([
      "two.fsm": "machine A { final a }; machine B { final b }",
      "deep/B.svg": "<!-- Drawn by fsmcheck --><svg>\(deep)</svg>",
    ])
    try workspace.run("two.fsm", "--model-only", "--filter", "A", "--out", "some")

    for base in ["some", "deep"] {
      try workspace.run("two.fsm", "--model-only", "--base", base)
      #expect(
        changes(in: workspace).hasSuffix(
          "**B**: the base has nothing on it that can be read, so nothing was compared."))
    }
  }

  @Test func graphsOfTheFirstReleaseAreEnough() throws {
    let graphs = Self.released + "/graphs"
    let signup = contents(graphs + "/signup.fsm")
    let workspace = try Workspace([
      "same.fsm": signup,
      "other.fsm": signup.replacing("on resendCode", with: "on resendCode emit sms"),
      "links.fsm": contents(graphs + "/deep-links.fsm").replacing(
        #"path != "" then album"#, with: "true then album"),
    ])

    let texts = try ["same.fsm", "other.fsm", "links.fsm"].map { spec in
      try workspace.run(spec, "--model-only", "--base", graphs)
      return changes(in: workspace)
    }
    expect(
      texts.joined(separator: "\n--\n"),
      is: """
        No transition or rule changed, and no coverage was lost. Other declarations are not compared.
        --
        **Signup**: 1 changed, 1 new or changed with no scenario.
        ```diff
        # changed
        - confirmSMS -> self on resendCode
        + confirmSMS -> self on resendCode emit sms
        # new or changed with no scenario
        ! confirmSMS -> self on resendCode emit sms
        ```
        --
        **DeepLinks**: 1 changed, 1 new or changed with no scenario; outcomes were not compared, as the base has only conditions.
        ```diff
        # changed
        - album if host == "album" && path != ""
        + album if host == "album" && true then album(id: path)
        # new or changed with no scenario
        ! album if host == "album" && true then album(id: path)
        ```
        """)
  }

  @Test func aReportOfTheFirstReleaseGivesItsTotals() throws {
    let report = """
      {"version": 1, "subjects": [{"name": "New", "kind": "machine",
        "coverage": {"transitions": {"total": 4, "byScenarios": 3, "byAny": 4}}}]}
      """
    let workspace = try Workspace([
      "new.fsm": "machine New { state a; a -> self on x }", "base/report.json": report,
    ])
    try workspace.run("new.fsm", "--model-only", "--base", "base")
    #expect(
      changes(in: workspace)
        == "**New**: the base has only its totals: scenarios took 3 of 4 transitions, and now take 0 of 1."
    )
  }

  @Test func aMissingOrBrokenBaseIsAWarning() throws {
    let workspace = try Workspace([
      "m.fsm": "machine M { final a }", "cut/report.json": #"{"subjects": ["#,
      "other/report.json": "[1]",
    ])
    let warnings = try ["missing", "m.fsm", "cut", "other"].map { base in
      let outcome = try workspace.run("m.fsm", "--model-only", "--base", base)
      #expect(outcome.status == 0 && changes(in: workspace).isEmpty)
      return outcome.output.prefix { $0 != "\n" }
    }
    expect(
      warnings.joined(separator: "\n"),
      is: """
        fsmcheck: warning: the reports do not say what changed, as the base cannot be used: 'missing' is not a folder that can be read [base]
        fsmcheck: warning: the reports do not say what changed, as the base cannot be used: 'm.fsm' is not a folder that can be read [base]
        cut/report.json:1:15: warning: the reports do not say what changed, as the base cannot be used: not valid JSON: the text ends where a value should follow [base]
        fsmcheck: warning: the reports do not say what changed, as the base cannot be used: 'other' has no reports of any subject [base]
        """)
  }

  @Test func picturesOfWhatIsGoneAreRemovedAndTheRestHaveTheSameBytes() throws {
    let spec = """
      machine M { initial a; state a, b; a -> b after 1s; b -> a on x }
      scenario "s" { wait 1s -> STATE }
      """
    let workspace = try Workspace([
      "bad.fsm": spec.replacing("STATE", with: "a"), "good.fsm": spec.replacing("STATE", with: "b"),
    ])
    let names = ["M.svg", "M.table.svg", "M.timeline-1.svg", "index.html", "report.json"]
    let runs = try (0..<2).map { _ in
      try workspace.run("bad.fsm", "--model-only")
      return names.map { workspace["reports/" + $0] }
    }
    #expect(runs[0] == runs[1] && !runs[0].contains(""))

    try workspace.run("good.fsm", "--model-only")
    #expect(workspace["reports/M.timeline-1.svg"].isEmpty)
  }
}
