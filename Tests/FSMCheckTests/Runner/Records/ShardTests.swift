import FSMModel
import Foundation
import Testing

struct ShardTests {
  @Test(arguments: ["example-host", "faulty-host"])
  func mergedShardsGiveTheResultOfOneRun(host: String) throws {
    let specs = ["signup", "payment", "traffic-light"].map { "specs/\($0).fsm" }
    let workspace = try Workspace(
      Dictionary(uniqueKeysWithValues: specs.map { ($0, contents("\(projectRoot)/\($0)")) }))
    let check = ["specs", "--adapter", product(host)]

    let whole = try workspace.run(more: check)
    for shard in 1...3 {
      try workspace.run("--shard", "\(shard)/3", "--out", "shards/\(shard)", more: check)
    }
    let merged = try workspace.run("specs", "--runs", "shards")

    #expect(merged.status == whole.status)
    #expect(merged.codes.distinct == whole.codes.distinct)
    #expect(merged.subjects.map { $0["coverage"] } == whole.subjects.map { $0["coverage"] })
    #expect(merged.subjects.map { $0["scenarios"] } == whole.subjects.map { $0["scenarios"] })
    #expect(merged.subjects.allSatisfy { $0["mode"] == .string("recorded") })

    try FileManager.default.removeItem(atPath: workspace.path + "/shards/2")
    #expect(try workspace.run("specs", "--runs", "shards").codes.contains("stale-run"))
  }

  @Test(arguments: [("print('{}')", "adapter"), ("sys.exit(3)", "adapter-exit")])
  func howTheAdapterEndedReachesTheMerge(lastLine: String, code: String) throws {
    let reply = "print(json.dumps(reply), flush=True)"
    let workspace = try Workspace.door([reply: reply + "\n" + lastLine])
    let shard = try workspace.run("specs", "--strict", "--shard=1/1")
    let merged = try workspace.run("specs", "--strict", "--runs=reports/runs")

    #expect(shard.codes == [code])
    #expect(shard.output.contains("✗ Door"))
    #expect(merged.codes == [code])
    #expect(merged.status == shard.status)
  }

  @Test func aShardThatCannotStartLeavesNothingOfTheLastRun() throws {
    let workspace = try Workspace.door()
    try #require(try workspace.run("specs", "--shard=1/1").status == 0)
    try workspace.run("specs", "--shard=1/1", "--adapter=false")

    #expect(workspace["reports/Door.svg"] == "")
    #expect(try workspace.run("specs", "--runs=reports/runs").codes == ["stale-run"])
  }

  @Test func aShardLeavesTheRecordsOfOtherShardsAndSubjects() throws {
    let workspace = try Workspace.door()
    try workspace.run("specs", "--shard=1/2")
    try workspace.run("specs", "--shard=2/2")
    try workspace.run("specs", "--shard=2/2", "--filter=window")
    #expect(try workspace.run("specs", "--runs=reports/runs").codes == [])
  }

  func mergeDoor(replacing old: String, with new: String) throws -> Workspace.Outcome {
    let spec = contents(fixtures + "/Records/door.fsm")
    try #require(spec.contains(old))
    return try Workspace(["door.fsm": spec.replacing(old, with: new)])
      .run("door.fsm", "--runs", fixtures + "/Records")
  }

  @Test func commentsDoNotMakeARecordStale() throws {
    let outcome = try mergeDoor(replacing: "machine Door {", with: "\n// Moved.\nmachine Door {")
    let coverage = JSON(["total": .int(4), "byScenarios": .int(3), "byAny": .int(4)])

    #expect(outcome.codes == [])
    #expect(outcome.subjects[0]["coverage"]?["transitions"] == coverage)
  }

  @Test(arguments: [
    ("open -> closed on pull", "open -> locked on pull"),
    ("  push rejected\n", ""),
    ("machine Door {", "scenario \"new\" { push }\nmachine Door {"),
    ("shut\" {", "shut\" for Door { lock }\nmachine New { final z }\nscenario \"z\" for Door {"),
  ])
  func anyOtherChangeDoes(old: String, new: String) throws {
    let outcome = try mergeDoor(replacing: old, with: new)
    #expect(outcome.status == 1)
    #expect(outcome.codes.contains("stale-run"))
  }
}
