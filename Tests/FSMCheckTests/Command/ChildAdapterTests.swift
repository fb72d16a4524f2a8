import FSMModel
import Foundation
import Testing

struct ChildAdapterTests {
  static let send = #"target = ROWS.get((state, request["event"]))"#

  /// The door, doing something more when it is locked and then pulled.
  func door(onLatePull statement: String) throws -> Workspace {
    try .door([
      Self.send:
        "if (state, request['event']) == ('locked', 'pull'): \(statement)\n        \(Self.send)",
      "import sys": "import os, sys, time",
    ])
  }

  func isRunning(_ workspace: Workspace) -> Bool {
    let ids = workspace["specs/pids"].split(separator: "\n").compactMap { pid_t($0) }
    return ids.isEmpty || ids.contains { kill($0, 0) == 0 }
  }

  @Test func thePythonAdapterPassesWhenRightAndFailsWhenWrong() throws {
    let right = try Workspace.door(["state = None": "print('a line of log')"]).run("specs/")
    #expect(right.status == 0 && right.subjects[0]["mode"] == .string("live"))
    let wrong = try Workspace.door([#"("open", "pull"): "closed""#: #"("open", "pull"): "locked""#])
      .run("specs/")
    #expect(wrong.status == 1 && wrong.path == ["push", "pull"])
  }

  @Test(arguments: [
    ("raise KeyError('too late')", "crash", "KeyError: 'too late'"),
    ("os.abort()", "crash", "SIGABRT"),
    (
      "print('{\"error\": \"no\"}', flush=True); continue", "crash",
      "threw on 'pull' in 'locked': no"
    ),
  ])
  func aBreakdownIsOneFindingAndTheRunGoesOn(statement: String, code: String, cause: String) throws
  {
    let outcome = try door(onLatePull: statement).run("specs", "--jobs=2")
    #expect(
      outcome.status == 1 && outcome.codes == [code] && outcome.path == ["lock", "pull"]
        && outcome.output.contains(cause), "\(outcome.output)")
    #expect(outcome.subjects[0]["coverage"]?["transitions"]?["byAny"] == .int(4))
  }

  @Test func aHangIsATimeoutAndIsNotLeftRunning() throws {
    let workspace = try door(
      onLatePull: "print(os.getpid(), file=open('pids', 'a'), flush=True); time.sleep(600)")
    let outcome = try workspace.run("specs", "--timeout", "3")
    #expect(
      outcome.codes == ["timeout"] && outcome.path == ["lock", "pull"] && !isRunning(workspace))
  }

  @Test func aStateThatIsShownOnlySometimesIsAnError() throws {
    let outcome = try door(onLatePull: "print('{}', flush=True); continue").run("specs")
    #expect(
      outcome.status == 2 && outcome.output.contains("after some events, but not after 'pull'"))
  }

  @Test func aFaultThatDoesNotRepeatIsNondeterminism() throws {
    let outcome = try door(
      onLatePull: "state = 'locked' if os.path.exists('once') else open('once', 'w') and 'closed'"
    )
    .run("specs")
    #expect(outcome.status == 1 && outcome.codes == ["nondeterminism"], "\(outcome.output)")
  }

  @Test(arguments: [
    ("./absent", "cannot start './absent'"), ("sh -c 'echo no licence >&2; exit 7'", "no licence"),
    ("sleep 600", "did not answer hello"),
    ("sh -c 'echo {oops; sleep 600'", "makes no sense"),
    (#"sh -c "read x; echo '{\"protocol\": 2}'; sleep 600""#, "must be 1"),
    (
      #"sh -c "read x; echo '{\"protocol\": 1, \"subjects\": []}'; sleep 600""#,
      "does not serve 'Door'"
    ),
    ("head -c 5000000 /dev/zero", "longer than 4 MB"),
  ])
  func anUnusableAdapterIsAnError(command: String, cause: String) throws {
    let outcome = try Workspace.door().run("specs", "--adapter", command, "--timeout=3")
    #expect(
      outcome.status == 2 && outcome.report["verdict"] == .string("invalid")
        && outcome.output.contains(cause),
      "\(outcome.output)")
  }

  @Test func anInterruptLeavesTheReportsWholeAndNoAdapterRunning() async throws {
    let workspace = try door(
      onLatePull: "print(os.getpid(), file=open('pids', 'a'), flush=True); time.sleep(600)")
    try workspace.run("specs", "--model-only")
    let (before, process) = (
      workspace["reports/report.json"], try workspace.launch(["specs", "--timeout=600"])
    )
    while workspace["specs/pids"].isEmpty, process.isRunning {
      try await Task.sleep(for: .milliseconds(20))
    }
    kill(process.processIdentifier, SIGINT)
    process.waitUntilExit()
    #expect(
      process.terminationStatus == 130 && !isRunning(workspace)
        && workspace["reports/report.json"] == before)
  }
}
