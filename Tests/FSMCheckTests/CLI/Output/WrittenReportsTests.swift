import FSMModel
import Foundation
import Testing

struct WrittenReportsTests {
  private func serving(_ spec: String) -> String {
    "'\(product("fsmcheck"))' serve '\(spec)'"
  }

  @Test func withNoAdapterEveryReportSaysSo() throws {
    let workspace = try Workspace()
    try workspace.run("init")
    let outcome = try workspace.run("specs/")
    #expect(outcome.status == 0)
    #expect(outcome.codes == ["model-only"])
    #expect(!outcome.output.contains("\u{1B}"))
    #expect(outcome.output.contains("no implementation was checked"))

    for name in ["Door.svg", "index.html", "summary.md", "junit.xml", "report.json"] {
      #expect(workspace["reports/" + name].contains("no implementation was checked"), "\(name)")
    }
  }

  @Test func aRunFromRecordsSaysSo() throws {
    let workspace = try Workspace(["m.fsm": "machine M { initial a; state a; final b; a -> b }"])
    try workspace.run("m.fsm", "--adapter", serving("m.fsm"), "--shard", "1/1")
    let output = try workspace.run("m.fsm", "--runs", "reports/runs").output
    #expect(output.prefix { $0 != "\n" } == "✓ M (recorded): no scenarios")
  }

  @Test func aFolderThatCannotBeWrittenIsBadUsage() throws {
    let outcome = try Workspace.door().run("specs", "--out", "door.py")
    #expect(outcome.status == 2)
    #expect(
      String(outcome.output.prefix { $0 != "\n" }) == """
        fsmcheck: error: cannot write 'door.py/Door.svg': Not a directory [usage]
        """)
  }

  @Test func namesStayTextInEveryReport() throws {
    let workspace = try Workspace()
    let spec = fixtures + "/Cases/markup-in-names.fsm"
    #expect(try workspace.run(spec, "--adapter", serving(spec)).status == 0)
    #expect(!workspace["reports/index.html"].contains("<script>alert"))
    #expect(!workspace["reports/summary.md"].contains("<b>"))

    let written = files(in: workspace.path).filter { !$0.contains("/.") }
    #expect(written.count == 6)
    #expect(written.allSatisfy { $0.hasPrefix(workspace.path + "/reports/") })

    let picture = try #require(written.first { $0.hasSuffix(".svg") && !$0.contains(".table") })
    let texts = try parsedTexts(of: picture, in: workspace)
    let names = [
      "<script>alert(1)</script>", "会員登録 🎉", #"a|b/c \N ]]> `x`"#, "in/out | &amp;", "--> %% {",
      #"../a <b> & "c""#,
    ]
    for name in names {
      #expect(texts.contains(name))
    }

    let table = try #require(written.first { $0.hasSuffix(".table.svg") })
    let cells = try parsedTexts(of: table, in: workspace)
    #expect(names.dropLast().allSatisfy { cells.contains($0) })
  }

  /// The texts of a picture as Python's XML parser reads them, once it has accepted `junit.xml`
  /// too.
  private func parsedTexts(of picture: String, in workspace: Workspace) throws -> String {
    let script = """
      import sys, xml.etree.ElementTree as xml
      xml.parse('reports/junit.xml')
      texts = [each.text for each in xml.parse(sys.argv[1]).findall('.//{*}text')]
      open('texts', 'w', encoding='utf8').write('|'.join(texts))
      """
    let python = try Process.run(
      URL(fileURLWithPath: "/bin/sh"),
      arguments: ["-c", #"cd "$0" && python3 -c "$1" "$2""#, workspace.path, script, picture])
    python.waitUntilExit()
    return workspace["texts"]
  }

  @Test func gitHubActionsGetsAnnotationsAndASummary() throws {
    let workspace = try Workspace([
      "a, b.fsm": contents(fixtures + "/Cases/duplicate-row.fsm"), "step": "earlier\n",
    ])
    let environment = ["GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "step"]
    let output = try workspace.run("a, b.fsm", environment: environment).output
    #expect(output.contains("\n::error file=a%2C b.fsm,line=7,col=3,title=fsmcheck overlap::"))
    #expect(workspace["step"].hasPrefix("earlier\n## fsmcheck: failed"))
  }

  @Test func aLargeMachineGetsACloseUpOnlyWhileItFails() throws {
    var random = SeededRandom(seed: 1)
    let spec = Mealy(states: 30, events: 2, &random).text()
    let workspace = try Workspace([
      "m.fsm": spec,
      "wrong.fsm": spec.replacing("s4 -> s5 on", with: "s4 -> s9 on"),
      "reports/M.failure-2.svg": "mine",
    ])
    #expect(try workspace.run("m.fsm", "--adapter", serving("wrong.fsm")).status == 1)
    #expect(workspace["reports/M.failure-1.svg"].contains("edge failed"))

    try workspace.run("m.fsm")
    #expect(workspace["reports/M.failure-1.svg"].isEmpty)
    #expect(workspace["reports/M.failure-2.svg"] == "mine")
  }
}
