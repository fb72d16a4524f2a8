import FSMModel
import Foundation
import Testing

struct SettingsTests {
  private static let spec = "machine M { final a }"

  private func messages(_ outcome: Workspace.Outcome) -> String {
    outcome.findings.compactMap { $0["message"]?.string }.joined(separator: "\n")
  }

  @Test func settingsAreFoundUpwardAndFlagsWin() throws {
    let workspace = try Workspace([
      "fsmcheck.json":
        #"{"minCoverage": 100, "adapter": "python3 door.py", "withoutAdapter": ["Other"]}"#,
      "door.py": contents(fixtures + "/door.py"),
      "a/b/other.fsm": "machine Other { final z }",
      "a/b/door.fsm": """
      machine Door {
        initial closed
        state closed, open
        closed -> open on push
        open -> closed on pull
        unhandled unspecified
      }
      """,
    ])
    #expect(try workspace.run("a/b").codes == ["coverage"])

    let subjects = try workspace.run("a/b", "--min-coverage", "0").subjects
    #expect(subjects.map { $0["mode"]?.string } == ["live", "model"])
  }

  @Test func theSearchStopsAtTheRepositorysRoot() throws {
    let workspace = try Workspace([
      "fsmcheck.json": "broken", "inner/.git/HEAD": "", "inner/m.fsm": Self.spec,
    ])
    #expect(try workspace.run("inner").status == 0)
  }

  @Test func aPathIsRelativeToTheSettings() throws {
    let workspace = try Workspace([
      "specs/fsmcheck.json": #"{"$schema": "any", "out": "out"}"#, "specs/m.fsm": Self.spec,
    ])
    #expect(try workspace.run("specs").status == 0)
    #expect(workspace["specs/out/report.json"] != "")
  }

  @Test func aFlagForTheImplementationOverridesEverySettingForIt() throws {
    let workspace = try Workspace([
      "fsmcheck.json": #"{"adapter": "false", "build": "false", "runs": "none"}"#,
      "m.fsm": Self.spec,
    ])
    #expect(try workspace.run("m.fsm", "--model-only").codes == [])
  }

  @Test func eachBadSettingIsPointedAt() throws {
    let settings = """
      {
        "minCoverge": 1,
        "strict": "yes",
        "jobs": "2",
        "timeout": 0,
        "out": 1,
        "withoutAdapter": ["M", 1]
      }
      """
    let workspace = try Workspace(["fsmcheck.json": settings, "m.fsm": Self.spec])
    #expect(
      try workspace.printed(by: "m.fsm") == """
        fsmcheck.json:2:3: error: there is no setting 'minCoverge'; did you mean 'minCoverage'? [unknown-name]
              "minCoverge": 1,
              ^

        fsmcheck.json:3:3: error: 'strict' needs true or false, not "yes" [type]
              "strict": "yes",
              ^

        fsmcheck.json:4:3: error: 'jobs' needs a whole number from 1 to 256, not "2" [type]
              "jobs": "2",
              ^

        fsmcheck.json:5:3: error: 'timeout' needs a number from 0.001 to 86400.0, not 0 [type]
              "timeout": 0,
              ^

        fsmcheck.json:6:3: error: 'out' needs some text, not 1 [type]
              "out": 1,
              ^

        fsmcheck.json:7:3: error: 'withoutAdapter' needs a list of names [type]
              "withoutAdapter": ["M", 1]
              ^

        Invalid: 0 subjects, 6 errors; no implementation was checked
        exit 2
        """)
  }

  @Test(arguments: [
    ("[]", [], "the settings must be a JSON object"),
    (#"{"withoutAdapter": "M"}"#, [], "'withoutAdapter' needs a list of names"),
    ("{}", ["--runs=x", "--model-only"], "--runs and --model-only cannot be used together"),
    (
      #"{"adapter": "a", "runs": "b", "modelOnly": false}"#, [],
      "--adapter and --runs cannot be used together"
    ),
    (#"{"shard": "1/2"}"#, [], "--shard needs an adapter"),
    (
      "{}", ["other"],
      """
      these paths have different settings, fsmcheck.json and other/fsmcheck.json; check them one at a time
      """
    ),
  ])
  func settingsThatCannotBeUsedAreRefused(settings: String, more: [String], expected: String) throws
  {
    let workspace = try Workspace([
      "fsmcheck.json": settings, "m.fsm": Self.spec, "other/fsmcheck.json": "{}",
    ])
    let outcome = try workspace.run("m.fsm", more: more)
    #expect(messages(outcome) == expected)
    #expect(outcome.status == 2)
  }

  @Test func onlyAFlagIsSwitchedOffByTheWordFalse() throws {
    let workspace = try Workspace(["m.fsm": Self.spec])
    let outcome = try workspace.run("m.fsm", "--runs", "false", "--model-only")
    #expect(messages(outcome) == "--runs and --model-only cannot be used together")
  }
}
