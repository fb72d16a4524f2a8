import FSMModel
import Foundation
import Testing

struct CheckInputTests {
  @Test(arguments: [
    (
      "empty",
      """
      fsmcheck: error: there are no .fsm files in 'empty', so nothing would be checked [usage]

      Invalid: 0 subjects, 1 error; no implementation was checked
      exit 2
      """
    ),
    (
      "absent",
      """
      fsmcheck: error: there is no file or folder 'absent' [usage]

      Invalid: 0 subjects, 1 error; no implementation was checked
      exit 2
      """
    ),
    (
      "specs --filter zzz",
      """
      fsmcheck: error: no subject or scenario has 'zzz' in its name, so nothing was checked [usage]

      Invalid: 0 subjects, 1 error; no implementation was checked
      exit 2
      """
    ),
  ])
  func aRunThatWouldCheckNothingIsRefused(commandLine: String, expected: String) throws {
    let workspace = try Workspace.door()
    try workspace.write("empty/notes.txt", Data())
    #expect(try workspace.printed(by: commandLine) == expected)
  }

  @Test func anErrorShowsItsLineWithACaret() throws {
    let workspace = try Workspace(["a.fsm": "machine M {\n  state home\n  home -> hmoe on x\n}"])
    #expect(
      try workspace.printed(by: "a.fsm") == """
        a.fsm:3:11: error: there is no state 'hmoe'; did you mean 'home'? [unknown-name]
              home -> hmoe on x
                      ^

        Invalid: 0 subjects, 1 error; no implementation was checked
        exit 2
        """)
  }

  @Test(arguments: [
    ("fsm", "machine M { state a; a -> a on x if ", "("),
    ("fsm", "machine M { state a; a -> a on x if ", "!"),
    ("fsm", "machine M ", "{ state a "),
    ("fsm", "machine M ", "{\n"),
    ("json", "", "["),
    ("json", "", "{\"\":"),
    ("scxml", "<scxml>", "<a>"),
    ("mmd", "stateDiagram\na --> b : x [", "("),
    ("mmd", "stateDiagram\n", "state a {\n"),
    ("dot", "digraph ", "{"),
    ("puml", "@startuml\n", "state a {\n"),
  ])
  func deepNestingIsRefusedBriefly(suffix: String, start: String, unit: String) throws {
    let ending = suffix == "puml" ? "@enduml" : ""
    let text = start + String(repeating: unit, count: 20_000) + ending
    let outcome = try Workspace(["deep.\(suffix)": text]).run("deep.\(suffix)")
    #expect(outcome.status == 2)
    #expect(outcome.codes.contains("too-large"))
    #expect(outcome.output.utf8.count < 1500)
  }

  @Test func aSymlinkLoopIsReadOnce() throws {
    let workspace = try Workspace.door()
    try FileManager.default.createSymbolicLink(
      atPath: workspace.path + "/specs/loop", withDestinationPath: ".")
    #expect(try workspace.run("specs").status == 0)
  }
}
