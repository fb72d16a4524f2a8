import FSMModel
import FSMRunner
import Testing

struct RunRecordTests {
  static let door = Sample.door + "scenario \"in and out\" { push; pull }\n"

  /// A live result, with its record.
  func record(
    _ spec: String, against twin: String, _ change: (inout CheckOptions) -> Void = { _ in }
  ) async throws -> (live: RunResult, text: String) {
    var options = CheckOptions.shallow
    options.walkEvents = 100
    change(&options)

    let specs = try load(spec)
    let live = await CheckRun(specs, source: .live([try StandIn(twin)]), options: options).run()
    return (live, try #require(RunRecord(live.subjects[0], in: specs, shard: options.shard)).text)
  }

  @Test func theWholeTextOfARecord() async throws {
    let twin = Self.door.replacing("open -> closed", with: "open -> locked")
    expect(
      try await record(Self.door, against: twin).text,
      is: """
        {
          "version": 1,
          "subject": "Door",
          "kind": "machine",
          "spec": "8b0661d543323ef7",
          "evidence": {
            "eventsSent": 39,
            "compared": ["state","acceptance"],
            "generated": {
              "label": "",
              "transitions": ["closed -> open on push","closed -> locked on lock","locked -> closed on unlock"],
              "entered": ["closed","open","locked"],
              "active": []
            },
            "scenarios": [
              {
                "name": "in and out",
                "text": "8c131fb0a0deb886",
                "verdict": "failed",
                "failure": "Door went to 'locked' on 'pull'; the spec says 'closed'",
                "finding": 0,
                "steps": [
                  {"label":"start","transitions":[],"entered":["closed"],"active":["closed"]},
                  {"label":"push","transitions":["closed -> open on push"],"entered":["open"],"active":["open"]}
                ]
              }
            ],
            "findings": [
              {
                "code": "mismatch",
                "severity": "error",
                "message": "Door went to 'locked' on 'pull'; the spec says 'closed'",
                "file": "spec.fsm",
                "line": 5,
                "column": 3,
                "path": [{"event":"push"},{"event":"pull"}],
                "detail": [
                  "  closed",
                  "  push  -> open",
                  "✗ pull  -> locked    expected closed",
                  "",
                  "To keep this as a test, add:",
                  "",
                  "  scenario \\"pull from open\\" for Door {",
                  "    push; pull -> closed",
                  "  }",
                  "",
                  "It fails the scenario \\"in and out\\"."
                ],
                "on": "open -> closed on pull"
              }
            ],
            "disagreements": [
              {
                "path": [["closed -> open on push"],["open -> closed on pull"]],
                "failed": ["open -> closed on pull"],
                "states": [],
                "strays": [["open","pull","locked"]]
              }
            ]
          }
        }
        """)
  }

  @Test(arguments: [
    (door, "open -> closed", "open -> locked"),
    (door, "initial closed", "initial open"),
    (Sample.till, "emit receipt", "emit beep"),
    (Sample.fare + "scenario \"s\" { (age: 3, isMember: true) -> half }", "then half", "then free"),
  ])
  func aRecordGivesBackAllThatWasFound(spec: String, old: String, new: String) async throws {
    let (live, text) = try await record(spec, against: spec.replacing(old, with: new))
    let merged = try await merge(["a.fsmrun.json": text], into: spec)
    let before = live.subjects[0]
    let after = merged.subjects[0]

    #expect(merged.errorText == live.errorText)
    #expect(after.evidence.disagreements == before.evidence.disagreements)
    #expect(after.evidence.eventsSent == before.evidence.eventsSent)
    #expect(after.coverage.items.map(\.standing) == before.coverage.items.map(\.standing))
    #expect(
      after.evidence.scenarios.map(\.finding?.code)
        == before.evidence.scenarios.map(\.finding?.code))
  }

  @Test func aFindingFollowsItsTransitionToANewLine() async throws {
    let twin = Self.door.replacing("open -> closed", with: "open -> locked")
    let text = try await record(Self.door, against: twin).text
    let merged = try await merge(["a.fsmrun.json": text], into: "// moved\n\n" + Self.door)
    #expect(merged.findings.map(\.position?.line) == [7])
  }

  @Test func twoRunsThatFindOneFaultGiveOneFindingAndTheWorseVerdict() async throws {
    let twin = Self.door.replacing("open -> closed", with: "open -> locked")
    let failing = try await record(Self.door, against: twin).text
    let passing = try await record(Self.door, against: Self.door).text
    let files = ["a.fsmrun.json": failing, "b.fsmrun.json": passing, "deep/c.fsmrun.json": failing]
    let merged = try await merge(files, into: Self.door)

    #expect(merged.codes == ["mismatch"])
    #expect(merged.subjects[0].evidence.scenarios.map(\.verdict) == [.failed])
  }

  @Test func aDiscoveredGraphTravelsInItsRecord() async throws {
    let spec = "machine Door from implementation { require never closed -> locked }"
    let text = try await record(spec, against: Sample.door).text
    expect(
      try await merge(["a.fsmrun.json": text], into: spec).transcript,
      is: """
        spec.fsm:1:36: error: Door breaks 'never closed -> locked': this path does just that [requirement]

            closed
          ✗ lock  -> locked

          To keep this as a test, add:

            scenario "never closed -> locked" for Door {
              lock; expect !in(locked)
            }

        ✗ Door (recorded): no scenarios
            0 of 4 transitions by scenarios (0%), 4 by any test
            3 configurations; 135 events sent; compared state, acceptance
            model sampled: it was discovered from the implementation

        Failed: 1 subject, 1 error
        """)
  }

  @Test func whatTheRecordsLack() async throws {
    let whole = try await record(Self.door, against: Self.door).text
    let shard = try await record(Self.door, against: Self.door) {
      $0.shard = .init(index: 2, count: 3)
    }
    let one = try await record(Self.door, against: Self.door) { $0.filter = "out" }
    let newer = Self.door + "scenario \"new\" { lock }"
    let cases = [
      (whole, Self.door.replacing("on lock", with: "on bolt")),
      (whole, Self.door.replacing("push; pull", with: "push")),
      (whole, newer),
      (shard.text, Self.door),
      (one.text, newer),
      (whole, Sample.door + "scenario \"in and out\" for Door { push; pull }\n" + Sample.fare),
      (whole, "machine Door from implementation { require can reach open }"),
    ]

    var lines: [String] = []
    for (text, spec) in cases {
      lines.append(try await merge(["a.fsmrun.json": text], into: spec).headlines)
    }
    expect(
      lines.joined(separator: "\n"),
      is: """
        spec.fsm:1:9: error: 1 run record of 'Door' came from another version of the spec, such as a.fsmrun.json; clear the folder and run again [stale-run]
        spec.fsm:1:9: error: 1 run record of 'Door' came from another version of the spec, such as a.fsmrun.json; clear the folder and run again [stale-run]
        spec.fsm:1:9: error: the scenario 'new' is newer than the run records of 'Door'; run again [stale-run]
        spec.fsm:1:9: error: the run records of 'Door' lack shard 1/3, 3/3 [stale-run]
        spec.fsm:1:9: warning: the run records of 'Door' lack 1 scenario and the generated tests; assertConforms runs them all [partial]
        spec.fsm:10:7: error: there is no run record for 'Fare'; to check only its spec, list it under "withoutAdapter" in fsmcheck.json [stale-run]
        spec.fsm:1:9: error: the run records hold 0 discovered graphs of 'Door', and one is needed [stale-run]
        """)
  }

  @Test(arguments: [
    ("[]", "this is not a run record"),
    (#"{"version": 1, "subject": "Door"}"#, "this is not a run record"),
    (
      #"{"version": 2, "subject": "Door"}"#,
      "this run record is of version 2, which needs a newer fsmcheck"
    ),
  ])
  func aFileThatCannotBeReadIsNamed(text: String, cause: String) async throws {
    let error = await #expect(throws: Finding.self) {
      try await merge(["a.fsmrun.json": text], into: Self.door)
    }
    #expect(error?.message == cause)
    #expect(error?.position?.file.withoutWorkspace == "a.fsmrun.json")
  }

  @Test(arguments: [
    (#""spec": "1""#, "evidence"),
    (#""spec": "1", "evidence": []"#, "evidence"),
    (#""spec": "1", "evidence": {}, "shard": [5, 2]"#, "shard"),
    (#""spec": "1", "evidence": {"findings": "none"}"#, "findings"),
    (#""spec": "1", "evidence": {"scenarios": [{}]}"#, "scenarios"),
    (#""exchanges": []"#, "exchanges"),
    (#""exchanges": [[1, 2]]"#, "exchanges"),
    (#""exchanges": [[{"op": "send", "event": "push"}, {}]]"#, "exchanges"),
    (#""kind": "rules", "exchanges": [[{"op": "start", "subject": "Door"}, {}]]"#, "exchanges"),
  ])
  func aDamagedRecordIsNamedWithItsKey(members: String, key: String) async throws {
    let text = #"{"version": 1, "subject": "Door", \#(members)}"#
    let error = await #expect(throws: Finding.self) {
      try await merge(["a.fsmrun.json": text], into: Self.door)
    }
    #expect(error?.message == "this run record is damaged at \"\(key)\"; run its tests again")
  }

  @Test func aFailedScenarioFailsEvenWithoutItsFinding() async throws {
    let twin = Self.door.replacing("open -> closed", with: "open -> locked")
    let text = try await record(Self.door, against: twin).text
      .replacing(#""findings":"#, with: #""lost":"#)
    #expect(try await merge(["a.fsmrun.json": text], into: Self.door).codes == ["scenario"])
  }

  @Test func anInterruptedRecordDoesNotHideAFailure() async throws {
    let twin = Self.door.replacing("open -> closed", with: "open -> locked")
    let failing = try await record(Self.door, against: twin).text
    let interrupted = failing.replacing(#""mismatch""#, with: #""interrupted""#)
    let both = ["a.fsmrun.json": failing, "b.fsmrun.json": interrupted]

    #expect(try await merge(both, into: Self.door).verdict == .failed)
    #expect(
      try await merge(["b.fsmrun.json": interrupted], into: Self.door).verdict == .inconclusive)
  }

  @Test(arguments: [
    ("Door", "Door"), ("Año nuevo", "Año nuevo"), ("a/b", "a_b_"), ("..", "_"), ("-x", "x_"),
    ("", "_"),
  ])
  func aFileNameIsHarmless(name: String, start: String) {
    let safe = FileName.safe(name)
    #expect(safe.hasPrefix(start))
    #expect(safe.count == (name == start ? start.count : start.count + 8))
  }
}
