import FSMModel
import Foundation
import Testing

/// What becomes of an adapter that runs as a process of its own.
struct ChildConnectionTests {
  @Test func thePythonAdapterPassesWhenRightAndFailsWhenWrong() throws {
    let right = try Workspace.door(["state = None": "print('a line of log')"]).run("specs/")
    #expect(right.status == 0)
    #expect(right.subjects[0]["mode"] == .string("live"))

    let wrong = try Workspace.door([#""pull"): "closed""#: #""pull"): "locked""#]).run("specs/")
    #expect(wrong.status == 1)
    #expect(wrong.path == ["push", "pull"])
  }

  @Test(arguments: [
    ("sys.exit('too late')", "crashed on 'pull' in 'locked' (it exited with status 1): too late"),
    ("os.abort()", "crashed on 'pull' in 'locked' (it was stopped by SIGABRT)"),
    ("reply = {'error': 'no'}", "threw on 'pull' in 'locked': no"),
  ])
  func aBreakdownIsOneFindingAndTheRunGoesOn(statement: String, cause: String) throws {
    let outcome = try Workspace.door(on: "pull", in: "locked", statement).run("specs", "--jobs=2")

    #expect(outcome.codes == ["crash"])
    #expect(outcome.firstError?["message"] == .string("Door " + cause))
    #expect(outcome.path == ["lock", "pull"])
    #expect(outcome.subjects[0]["coverage"]?["transitions"]?["byAny"] == .int(4))
  }

  @Test func inputsThatAreEqualButWrittenApartAreSentAsWritten() throws {
    let workspace = try Workspace([
      "sign.fsm": """
      rules Sign first { input x: Double; rule any else }
      scenario "zeros" { (x: 0.0) -> any; (x: -0.0) -> any }
      """
    ])
    let adapter = "sh -c 'tee sent | \"$0\" serve sign.fsm' '\(product("fsmcheck"))'"
    try workspace.run("sign.fsm", "--adapter", adapter, "--filter", "zeros")

    #expect(workspace["sent"].contains(#""x":0"#))
    #expect(workspace["sent"].contains(#""x":-0"#))
  }

  @Test func aHangIsATimeoutAndIsNotLeftRunning() throws {
    let workspace = try Workspace.door(on: "pull", in: "locked", Workspace.hang)
    let outcome = try workspace.run("specs", "--timeout=3")

    #expect(outcome.codes == ["timeout"])
    #expect(outcome.path == ["lock", "pull"])
    #expect(workspace.hasHung)
    #expect(workspace.survivors == [])
  }

  @Test func aFaultThatDoesNotRepeatInAFreshProcessIsNondeterminism() throws {
    let once = "reply['accepted'] = not os.path.exists('once'); open('once', 'w')"
    let outcome = try Workspace.door(on: "pull", in: "locked", once).run("specs")
    #expect(outcome.codes == ["nondeterminism"])
  }

  @Test func aCrashThatLosesEarlierRepliesIsTracedToItsEvent() throws {
    let workspace = try Workspace.door([
      "import sys": "import os, select, sys",
      "for line in sys.stdin:": "for line in open(0, 'rb', buffering=0):",
      "        state = target or":
        "        if (state, request['event']) == ('open', 'unlock'): os._exit(9)\n        state = target or",
      "print(json.dumps(reply), flush=True)":
        "print(json.dumps(reply), flush=not select.select([0], [], [], 0)[0])",
    ])
    let outcome = try workspace.run("specs", environment: ["PYTHONUNBUFFERED": ""])

    #expect(outcome.codes == ["crash"])
    #expect(outcome.path == ["push", "unlock"])
  }

  @Test func anAdapterThatCannotBeUsed() throws {
    let commands = [
      "./absent",
      "sh -c 'echo no licence >&2; exit 7'",
      "sleep 600",
      "sh -c 'echo {oops; sleep 600'",
      #"sh -c "read x; echo '{\"protocol\": 2}'; sleep 600""#,
      "head -c 5000000 /dev/zero",
    ]
    let outcomes = try commands.map {
      try Workspace.door().run("specs", "--adapter", $0, "--timeout=2")
    }

    #expect(outcomes.allSatisfy { $0.status == 2 })
    expect(
      outcomes.map(\.findingsText).joined(),
      is: """
        fsmcheck: error: cannot start './absent': No such file or directory [adapter]
        fsmcheck: error: the adapter exited with status 7 before it answered hello [adapter]

          The adapter's last lines:

            no licence
        fsmcheck: error: the adapter did not answer hello within 2 seconds; does it flush each line? [adapter]
        fsmcheck: error: the adapter's reply to {"op":"hello","protocol":1} makes no sense (not valid JSON: expected a key in straight double quotes): {oops [adapter]
        fsmcheck: error: the adapter's reply to {"op":"hello","protocol":1} makes no sense ("protocol" must be 1): {"protocol": 2} [adapter]
        fsmcheck: error: the adapter wrote a line longer than 4 MB [too-large]
        """)
  }

  @Test func theAdapterRunsInTheFolderOfItsSettingsAndReportsGoToOurs() throws {
    let workspace = try Workspace.door()
    let script = "#!/bin/sh\npwd > where\nexec python3 ../door.py\n"
    try workspace.write("specs/adapter", Data(script.utf8))
    try workspace.write("specs/fsmcheck.json", Data(#"{"adapter": "./adapter"}"#.utf8))
    chmod(workspace.path + "/specs/adapter", 0o755)

    #expect(try workspace.run("specs").report["verdict"] == .string("passed"))
    #expect(workspace["specs/where"].hasSuffix("/specs\n"))
  }

  @Test(arguments: ["specs", "discover"])
  func anExitStatusAtTheEndIsAWarning(command: String) throws {
    let workspace = try Workspace.door()
    let ending = "time.sleep(0.2); print('1 leak', file=sys.stderr); sys.exit('SUMMARY: leaked')\n"
    try workspace.write("door.py", Data(("import time\n" + workspace["door.py"] + ending).utf8))
    let outcome = try workspace.run(command, "--adapter", "python3 door.py")

    #expect(outcome.status == 0)
    expect(
      command == "specs" ? outcome.findingsText : outcome.errors,
      is: """
        fsmcheck: warning: the adapter answered every request, but when its input ended it exited with status 1 [adapter-exit]

          The adapter's last lines:

            1 leak
            SUMMARY: leaked
        """)
  }

  @Test func underStrictItFailsTheRun() throws {
    let adapter = "sh -c 'python3 door.py; kill -ABRT $$'"
    let outcome = try Workspace.door().run("specs", "--strict", "--jobs=2", "--adapter", adapter)

    #expect(outcome.status == 1)
    #expect(outcome.codes == ["adapter-exit"])
  }
}
