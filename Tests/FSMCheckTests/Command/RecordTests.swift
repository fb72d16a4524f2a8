import FSMModel
import Foundation
import Testing

struct RecordTests {
  @Test(arguments: ["example-host", "faulty-host"])
  func mergedShardsGiveTheCoverageOfOneRun(host: String) throws {
    let names = ["signup", "payment", "traffic-light"]
    let workspace = try Workspace(
      Dictionary(
        uniqueKeysWithValues: names.map {
          ("specs/\($0).fsm", contents("\(projectRoot)/specs/\($0).fsm"))
        }))
    let whole = try workspace.run("specs", "--adapter", product(host))
    for shard in 1...3 {
      try workspace.run(
        "specs", "--adapter", product(host), "--shard", "\(shard)/3", "--out", "shards/\(shard)")
    }
    let merged = try workspace.run("specs", "--runs", "shards")
    #expect(
      merged.status == whole.status && merged.codes.distinct == whole.codes.distinct,
      "\(merged.output)")
    #expect(merged.subjects.map { $0["coverage"] } == whole.subjects.map { $0["coverage"] })
    #expect(merged.subjects.map { $0["scenarios"] } == whole.subjects.map { $0["scenarios"] })
    #expect(merged.subjects.allSatisfy { $0["mode"] == .string("recorded") })
    try FileManager.default.removeItem(atPath: workspace.path + "/shards/2")
    #expect(
      try workspace.run("specs", "--runs", "shards").output.contains("lack shard 2/3 [stale-run]"))
  }

  /// These records were written by version 1 of the format, and must open for good.
  @Test(arguments: [
    ("", "", 0), ("machine Door {", "\n// A comment moves every line.\nmachine Door {", 0),
    ("open -> closed on pull", "open -> locked on pull", 1),
    ("  push rejected\n", "", 1),
    ("machine Door {", "scenario \"new\" { push }\nmachine Door {", 1),
    ("shut\" {", "shut\" for Door { lock }\nmachine New { final z }\nscenario \"z\" for Door {", 1),
  ])
  func aRecordCountsOnlyForTheSpecThatItWasMadeWith(old: String, new: String, status: Int32) throws
  {
    let spec = contents(fixtures + "/Records/door.fsm")
    let workspace = try Workspace(["door.fsm": old.isEmpty ? spec : spec.replacing(old, with: new)])
    let outcome = try workspace.run("door.fsm", "--runs", fixtures + "/Records")
    #expect(
      outcome.status == status && outcome.codes.contains("stale-run") == (status == 1),
      "\(outcome.output)")
    if status == 0 {
      #expect(
        outcome.subjects[0]["coverage"]?["transitions"]
          == JSON(["total": .int(4), "byScenarios": .int(3), "byAny": .int(4)]))
    }
  }
}
