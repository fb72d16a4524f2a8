import FSMModel
import FSMRunner
import Foundation
import Testing

/// What users stored with a release opens whole in every later one.
struct ReleasedFilesTests {
  @Test(arguments: Release.allCases)
  func specsGiveTheSameModels(release: Release) throws {
    let workspace = try release.workspace(copying: "specs")
    let specs = files(in: workspace.path, ending: ".fsm").map(SpecFiles.baseName)
    try #require(!specs.isEmpty)

    for spec in specs {
      let released = try release.json("models/" + spec.replacing(".fsm", with: ".json"))
      let outcome = try workspace.run("convert", spec, "--to", "json")
      try #require(outcome.status == 0, "\(outcome.errors)")

      let model = try JSON(parsing: outcome.output, file: spec)
      #expect(Release.changes(from: released, to: model) == [], "\(spec)")
    }
  }

  /// The model JSON leaves out rule sets and scenarios, so each is put to the other's test.
  @Test(arguments: Release.allCases)
  func theirScenariosAndRequirementsStillHold(release: Release) async {
    let result = await load(path: release.folder + "/specs").check()

    #expect(result.findings.filter(\.isError).map(SpecProbe.line) == [])
  }

  @Test(arguments: Release.allCases)
  func recordsMergeIntoTheSameReport(release: Release) throws {
    let workspace = try release.workspace(copying: "records")

    let report = try workspace.run("specs.fsm").report

    #expect(Release.changes(from: try release.json("records/report.json"), to: report) == [])
  }

  /// What generated tests send may improve, so the file is held to the flags of the same names.
  @Test func theFirstReleasesSettingsAreAllInEffect() throws {
    let withFile = try Release.first.workspace(copying: "settings")
    let withFlags = try Release.first.workspace(copying: "settings")
    try withFlags.write("fsmcheck.json", Data(#"{"withoutAdapter": ["DoorBell"]}"#.utf8))
    let flags = [
      "--build=cp served.fsm built.fsm", "--adapter=fsmcheck serve built.fsm", "--out=out",
      "--min-coverage=62.5", "--strict", "--filter=door", "--seed=7", "--extra-states=1",
      "--timeout=60.5", "--jobs=2", "--shard=1/2", "--max-configurations=50", "--budget=500",
    ]
    let environment = ["PATH": SpecFiles.folder(of: product("fsmcheck")) + ":/usr/bin:/bin"]

    try withFile.run("specs.fsm", environment: environment)
    try withFlags.run("specs.fsm", more: flags, environment: environment)

    #expect(withFile["out/report.json"] == withFlags["out/report.json"])

    let report = try JSON(parsing: withFile["out/report.json"], file: "report.json")
    let released = try Release.first.json("settings/outcome.json")
    #expect(Release.changes(from: released, to: report) == [])

    let records = files(in: withFile.path + "/out/runs").map(SpecFiles.baseName)
    #expect(records == ["Door.1-of-2.fsmrun.json", "DoorCounter.1-of-2.fsmrun.json"])
  }

  @Test func aChangedOrMissingValueIsAChangeAndAnAddedKeyIsNot() throws {
    let old = try JSON(parsing: #"{"a": [{"b": 1, "c": null}], "d": [1]}"#, file: "old")
    let new = try JSON(parsing: #"{"a": [{"b": 2, "e": 3}], "d": [1, 2]}"#, file: "new")

    #expect(
      Release.changes(from: old, to: new) == [
        "/a/0/b: was 1, is 2", "/a/0/c: was null, is absent", "/d: was [1], is [1,2]",
      ])
  }
}
