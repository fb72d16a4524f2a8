import FSMModel
import Foundation
import Testing

struct CommandTests {
  @Test func withNoAdapterEveryReportSaysSo() throws {
    let workspace = try Workspace()
    try workspace.run("init")
    let outcome = try workspace.run("specs/")
    #expect(
      outcome.status == 0 && outcome.codes == ["model-only"] && !outcome.output.contains("\u{1B}"))
    for name in [
      ".out", "reports/Door.svg", "reports/index.html", "reports/summary.md", "reports/junit.xml",
      "reports/report.json",
    ] {
      #expect(workspace[name].contains("no implementation was checked"), "\(name)")
    }
    #expect(
      try [
        workspace.run("specs", "--strict").status,
        workspace.run("specs", "--strict", "--model-only").status,
      ] == [
        1, 0,
      ])
  }

  @Test(arguments: [
    (["empty"], "no .fsm files"), (["absent"], "no file or folder"),
    (["specs", "--filter", "zzz"], "nothing was checked"),
    (["specs", "--strcit"], "did you mean '--strict'"),
    (["specs", "--jobs", "0"], "from 1 to 256"), (["specs", "--seed"], "needs a value"),
    (["specs", "--shard=3/2"], "I/N"), (["grpah"], "did you mean 'graph'"),
    (["specs", "--runs=x", "--model-only"], "cannot be used together"),
    (["graph", "specs/door.fsm", "-o", "x.gif"], ".svg"), ([], "Usage"),
    (["specs", "--out", "door.py"], "cannot write"),
  ])
  func badUsageExitsTwo(arguments: [String], cause: String) throws {
    let workspace = try Workspace.door()
    try workspace.write("empty/notes.txt", Data())
    let outcome = try workspace.run(more: arguments)
    #expect(
      outcome.status == 2 && (outcome.output + outcome.errors).contains(cause),
      "\(outcome.output)\(outcome.errors)")
  }

  @Test func settingsAreFoundUpwardAndFlagsWin() throws {
    let workspace = try Workspace([
      "fsmcheck.json":
        #"{"minCoverage": 100, "adapter": "python3 door.py", "withoutAdapter": ["Other"]}"#,
      "door.py": contents(fixtures + "/door.py"),
      "a/b/other.fsm": "machine Other { final z }",
      "a/b/door.fsm":
        "machine Door { initial closed; state closed, open; closed -> open on push; open -> closed on pull; unhandled unspecified }",
    ])
    #expect(try workspace.run("a/b").codes == ["coverage"])
    #expect(
      try workspace.run("a/b", "--min-coverage", "0").subjects.map { $0["mode"]?.string } == [
        "live", "model",
      ])
    try workspace.write("fsmcheck.json", Data(#"{"minCoverge": 1, "strict": "yes"}"#.utf8))
    #expect(try workspace.run("a/b").codes == ["unknown-name", "type"])
  }

  @Test func anErrorShowsItsLineWithACaret() throws {
    let output = try Workspace(["a.fsm": "machine M {\n  state home\n  home -> hmoe on x\n}"]).run(
      "a.fsm"
    ).output
    #expect(
      output.hasPrefix(
        "a.fsm:3:11: error: there is no state 'hmoe'; did you mean 'home'? [unknown-name]\n      home -> hmoe on x\n              ^\n"
      ))
  }

  @Test func namesStayTextInEveryReport() throws {
    let (workspace, spec) = (try Workspace(), fixtures + "/Cases/markup-in-names.fsm")
    let outcome = try workspace.run(spec, "--adapter", "'\(product("fsmcheck"))' serve '\(spec)'")
    let written = files(in: workspace.path).filter { !$0.contains("/.") }
    #expect(
      outcome.status == 0 && written.count == 5
        && written.allSatisfy { $0.hasPrefix(workspace.path + "/reports/") })
    let picture = try #require(written.first { $0.hasSuffix(".svg") })
    let script =
      "import sys, xml.etree.ElementTree as x; x.parse('reports/junit.xml'); open('texts', 'w', encoding='utf8').write('|'.join(e.text for e in x.parse(sys.argv[1]).findall('.//{*}text')))"
    let python = Process()
    (python.executableURL, python.arguments) = (
      URL(fileURLWithPath: "/bin/sh"),
      ["-c", #"cd "$0" && python3 -c "$1" "$2""#, workspace.path, script, picture]
    )
    try python.run()
    python.waitUntilExit()
    for name in [
      "<script>alert(1)</script>", "会員登録 🎉", #"a|b/c \N ]]> `x`"#, "in/out | &amp;", "--> %% {",
      #"../a <b> & "c""#,
    ] { #expect(workspace["texts"].contains(name)) }
    #expect(
      !workspace["reports/index.html"].contains("<script>alert")
        && !workspace["reports/summary.md"].contains("<b>"))
  }

  @Test func gitHubActionsGetsAnnotationsAndASummary() throws {
    let workspace = try Workspace([
      "a, b.fsm": contents(fixtures + "/Cases/duplicate-row.fsm"), "step": "earlier\n",
    ])
    let outcome = try workspace.run(
      "a, b.fsm", environment: ["GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "step"])
    #expect(
      outcome.output.contains("\n::error file=a%2C b.fsm,line=7,col=3,title=fsmcheck overlap::")
        && workspace["step"].hasPrefix("earlier\n## fsmcheck: failed"))
  }

  @Test(arguments: [
    ("fsm", "machine M { state a; a -> a on x if ", "("), ("fsm", "machine M ", "{ state a "),
    ("fsm", "machine M { state a; a -> a on x if ", "!"), ("json", "", "["),
    ("json", "", "{\"\":"), ("scxml", "<scxml>", "<a>"),
    ("mmd", "stateDiagram\na --> b : x [", "("),
    ("fsm", "machine M ", "{\n"), ("dot", "digraph ", "{"),
    ("mmd", "stateDiagram\n", "state a {\n"), ("puml", "@startuml\n", "state a {\n"),
  ])
  func deepNestingIsRefusedBriefly(suffix: String, start: String, unit: String) throws {
    let text = start + String(repeating: unit, count: 20_000) + (suffix == "puml" ? "@enduml" : "")
    let outcome = try Workspace(["deep.\(suffix)": text]).run("deep.\(suffix)")
    #expect(
      outcome.status == 2 && outcome.codes.contains("too-large")
        && outcome.output.utf8.count < 1500,
      "\(outcome.output.prefix(2000))")
  }

  @Test func aSymlinkLoopIsReadOnce() throws {
    let workspace = try Workspace.door()
    try FileManager.default.createSymbolicLink(
      atPath: workspace.path + "/specs/loop", withDestinationPath: ".")
    #expect(try workspace.run("specs").status == 0)
  }

  @Test func fmtAndInitLeaveAloneWhatTheyShould() throws {
    let (broken, untidy) = ("machine  M { state a; a -> b on x }", "machine  N { final a }")
    let workspace = try Workspace(["specs/door.fsm": broken, "specs/untidy.fsm": untidy])
    #expect(try workspace.run("init").status == 0)
    #expect(
      try workspace.run("fmt", "--check", "specs/untidy.fsm").status == 1
        && workspace["specs/untidy.fsm"] == untidy)
    #expect(try workspace.run("fmt", "specs").status == 2)
    #expect(
      workspace["specs/door.fsm"] == broken
        && workspace["specs/untidy.fsm"] == "machine N { final a }\n")
  }

  @Test func diffSaysWhatChanged() throws {
    let old = "machine M { initial a; state a, b; a -> b on x; b -> a on y }"
    let workspace = try Workspace([
      "old.fsm": old, "new.mmd": "stateDiagram\n[*] --> a\na --> b : x\nb --> c : y",
      "more.fsm": old.replacing("on y", with: "on y, z"),
    ])
    let outcome = try workspace.run("diff", "old.fsm", "new.mmd", "-o", "change.svg")
    #expect(
      outcome.status == 1
        && outcome.output.hasPrefix(
          "States:\n  + state c\n\nTransitions:\n  ~ b -> a on y\n    is now b -> c on y\n\nThey behave differently after 2 events."
        ))
    #expect(workspace["change.svg"].contains("class=\"node added\""))
    #expect(
      try [
        workspace.run("diff", "old.fsm", "more.fsm").status,
        workspace.run("diff", "old.fsm", "more.fsm", "--shared-events").status,
      ] == [1, 0])
  }

  @Test(arguments: [("png", "PNG"), ("pdf", "%PDF"), ("dot", "digraph"), ("svg", "<svg")])
  func graphWritesEachFormat(suffix: String, mark: String) throws {
    let workspace = try Workspace()
    #expect(
      try workspace.run("graph", projectRoot + "/specs/session.fsm", "-o", "out.\(suffix)").status
        == 0)
    #expect(
      FileManager.default.contents(atPath: "\(workspace.path)/out.\(suffix)")?.prefix(200)
        .firstRange(
          of: Data(mark.utf8)) != nil)
  }

  @Test func nestedMachinesAreDrawnWithEveryPart() throws {
    for seed in 0..<Int(ProcessInfo.processInfo.environment["DRAWINGS"] ?? "12")! {
      var random = RandomMachine(seed: seed)
      let text = random.text()
      let (workspace, subject) = (try Workspace(["m.fsm": text]), try machine(text))
      #expect(try workspace.run("graph", "m.fsm", "-o", "m.svg").status == 0)
      #expect(
        ["node", "edge"].map { workspace["m.svg"].ranges(of: "class=\"\($0) ").count } == [
          subject.states.proper.count, subject.transitions.count,
        ], "seed \(seed)")
      #expect(!workspace["m.svg"].contains("too large for labels"), "seed \(seed)")
    }
  }

  @Test func aLargeMachineGetsACloseUpOnlyWhileItFails() throws {
    var random = SeededRandom(seed: 1)
    let mealy = Mealy(states: 30, events: 2, &random)
    let workspace = try Workspace([
      "m.fsm": mealy.text(),
      "wrong.fsm": mealy.text().replacing("s4 -> s5 on", with: "s4 -> s9 on"),
      "reports/M.failure-2.svg": "mine",
    ])
    #expect(
      try workspace.run("m.fsm", "--adapter", "'\(product("fsmcheck"))' serve wrong.fsm").status
        == 1)
    #expect(workspace["reports/M.failure-1.svg"].contains("edge failed"))
    try workspace.run("m.fsm")
    #expect(
      workspace["reports/M.failure-1.svg"].isEmpty && workspace["reports/M.failure-2.svg"] == "mine"
    )
  }
}
