import FSMModel
import Foundation
import Testing

struct InterruptsTests {
  /// Leaves reports that say `passed`, starts a run that will hang, and sends it a signal.
  ///
  /// It blocks, as a suspended test waits behind all the others, for longer than the hang may last.
  func interrupt(
    _ workspace: Workspace, by signal: Int32, arguments: [String] = ["specs"]
  ) throws -> Process {
    #expect(try workspace.run("specs", "--model-only").report["verdict"] == .string("passed"))

    let process = try workspace.launch(arguments + ["--timeout=600"])
    while !workspace.hasHung, process.isRunning {
      Thread.sleep(forTimeInterval: 0.02)
    }
    kill(process.processIdentifier, signal)
    if signal == SIGKILL {
      // Nothing else will stop the adapter, and Foundation waits for it too.
      for adapter in workspace.survivors { kill(adapter, SIGKILL) }
    }
    process.waitUntilExit()
    return process
  }

  func verdict(in workspace: Workspace) throws -> JSON? {
    try JSON(parsing: workspace["reports/report.json"], file: "")["verdict"]
  }

  @Test(arguments: [SIGINT, SIGTERM, SIGHUP])
  func noReportIsLeftSayingPassedAndNoAdapterRunning(signal: Int32) throws {
    let workspace = try Workspace.door(on: "pull", in: "locked", Workspace.hang)
    let process = try interrupt(workspace, by: signal)

    #expect(process.terminationStatus == 128 + signal)
    #expect(workspace.survivors == [])
    #expect(try verdict(in: workspace) == .string("inconclusive"))
    for report in ["index.html", "summary.md", "junit.xml", "Door.svg"] {
      #expect(workspace["reports/" + report].contains("was interrupted"), "\(report)")
    }
  }

  @Test func itSaysHowFarItGotAndKeepsWhatItFound() throws {
    let workspace = try Workspace.door(on: "pull", in: "locked", Workspace.hang)
    let faulty = workspace["door.py"].replacing(#""pull"): "closed""#, with: #""pull"): "open""#)
    try workspace.write("door.py", Data(faulty.utf8))
    _ = try interrupt(workspace, by: SIGTERM)

    #expect(try verdict(in: workspace) == .string("inconclusive"))
    expect(
      workspace[".out"],
      is: """
        fsmcheck: error: the run was stopped by SIGTERM, with 0 of 1 subject checked [interrupted]

        specs/door.fsm:7:3: error: Door went to 'open' on 'pull'; the spec says 'closed' [mismatch]

            closed
            push  -> open
          ✗ pull  -> open    expected closed

          To keep this as a test, add:

            scenario "pull from open" for Door {
              push; pull -> closed
            }

        specs/door.fsm:2:9: error: the check of 'Door' was interrupted after 35 events, while it waited for the reply to 'pull' [interrupted]

        ✗ Door (live): 1 scenario passed
            3 of 4 transitions by scenarios (75%), 3 by any test
            3 configurations; 35 events sent; compared state, acceptance
            model proved: the search covered every configuration and argument

        Inconclusive: 1 subject, 3 errors
        Reports: reports/index.html
        """)
  }

  @Test(arguments: ["--adapter", "--build"])
  func beforeTheAdapterHasAnswered(option: String) throws {
    let workspace = try Workspace.door()
    let command = "sh -c 'echo $$ > specs/pids; exec sleep 600'"
    _ = try interrupt(workspace, by: SIGINT, arguments: ["specs", option, command])

    #expect(workspace.survivors == [])
    expect(
      workspace[".out"],
      is: """
        fsmcheck: error: the run was stopped by SIGINT, with 0 of 1 subject checked [interrupted]

        specs/door.fsm:2:9: error: 'Door' was not checked, as the run was interrupted first [interrupted]

        ? Door (model only: no implementation was checked): 0 of 1 scenario passed
            0 of 4 transitions by scenarios (0%), 0 by any test

        Inconclusive: 1 subject, 2 errors; no implementation was checked
        Reports: reports/index.html
        """)
  }

  @Test func aRunThatIsKilledOutrightLeavesReportsThatSaySo() throws {
    let workspace = try Workspace.door(on: "pull", in: "locked", Workspace.hang)
    _ = try interrupt(workspace, by: SIGKILL)
    expect(
      workspace["reports/report.json"],
      is: """
        {
          "version": 1,
          "verdict": "inconclusive",
          "summary": "0 subjects, 1 error; no implementation was checked",
          "findings": [
            {
              "code": "interrupted",
              "severity": "error",
              "message": "the run has not finished: it is still going, or it was killed"
            }
          ],
          "subjects": []
        }
        """)
  }

  @Test func aShardThatWasInterruptedDoesNotMergeAsAPass() throws {
    let workspace = try Workspace.door(on: "pull", in: "locked", Workspace.hang)
    _ = try interrupt(workspace, by: SIGTERM, arguments: ["specs", "--shard=1/1"])

    let merged = try workspace.run("specs", "--runs", "reports/runs")
    #expect(merged.status == 3)
    #expect(merged.codes == ["interrupted"])
  }

  @Test func discoveryPrintsWhatItHad() throws {
    let workspace = try Workspace.door(on: "pull", in: "locked", Workspace.hang)
    let adapter = "sh -c 'cd specs; exec python3 ../door.py'"
    let process = try interrupt(
      workspace, by: SIGINT, arguments: ["discover", "--adapter", adapter])

    #expect(process.terminationStatus == 130)
    expect(
      workspace[".out"] + workspace[".err"],
      is: """
        // Incomplete: discovery stopped early.
        machine Door {
          initial closed
          state closed, open, locked

          event unlock

          closed -> open on push
          closed -> locked on lock
          open -> closed on pull
        }
        fsmcheck: error: discovery was stopped by SIGINT, with 1 machine written [interrupted]
        """)
  }
}
