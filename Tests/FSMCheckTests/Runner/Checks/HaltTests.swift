import FSMModel
import FSMReports
import FSMRunner
import Testing

/// An adapter that gives out part-way takes nothing that had been found with it.
struct HaltTests {
  static let gone = ConnectionFailure.brokeProtocol(.noRestart, log: [])

  func scenarios(of result: RunResult) -> [String] {
    result.subjects[0].evidence.scenarios.map { "\($0.name.text): \($0.verdict)" }
  }

  @Test func aFailureIsKeptThoughItCannotBeReplayed() async throws {
    let spec = Sample.door + #"scenario "a" { push; pull }; scenario "b" { lock }"#
    let result = try await run(spec) { exchange in
      if exchange.isStart, exchange.time > 1 { throw Self.gone }
      if exchange.path == ["push", "pull"] { exchange.machine.states = ["locked"] }
    }

    #expect(result.codes == ["mismatch", "adapter"])
    #expect(scenarios(of: result) == ["a: failed", "b: inconclusive"])
  }

  @Test func soIsARuleSets() async throws {
    var hasFailed = false
    let result = try await run(Sample.fare) { exchange in
      if hasFailed { throw Self.gone }
      guard exchange.inputs["age"] == .int(16) else { return }
      exchange.reply = .error("no")
      hasFailed = true
    }
    #expect(result.codes == ["crash", "adapter"])
  }

  @Test func discoveryKeepsItsCrashes() async throws {
    let result = try await run(
      #"scenario "s" for Door { push }"#,
      on: StandIn(Sample.door) { exchange in
        if exchange.path == ["pull"] { exchange.reply = .error("boom") }
        if exchange.path == ["lock"], exchange.time > 1 { exchange.machine.states = ["open"] }
        if exchange.path == ["push"], exchange.time > 1 { exchange.machine.states = ["locked"] }
      })

    #expect(result.codes == ["crash", "nondeterminism"])
    #expect(result.subjects[0].mode == .live)
    #expect(scenarios(of: result) == ["s: inconclusive"])
    #expect(JUnitReport.text(result).contains("the model was not checked to its end"))
  }

  @Test func aDeathAmongUnflushedRepliesIsBlamedOnItsOwnInputs() throws {
    let adapter = """
      import json, os, sys
      replies, lines = [], b""
      while chunk := os.read(0, 1 << 16):
          *whole, lines = (lines + chunk).split(b"\\n")
          for request in map(json.loads, whole):
              if request["op"] == "hello":
                  print(json.dumps({"protocol": 1, "subjects": [{"name": "R", "kind": "rules"}]}))
                  sys.stdout.flush()
              elif request["inputs"]["n"] == 9:
                  os._exit(1)
              else:
                  replies.append(json.dumps({"outcomes": ["any"]}) + "\\n")
          os.write(1, "".join(replies).encode())
          replies.clear()
      """
    let workspace = try Workspace([
      "a.py": adapter, "r.fsm": "rules R first { input n: 0...12; rule any else }",
    ])
    let outcome = try workspace.run("r.fsm", "--adapter", "python3 a.py")

    #expect(outcome.codes == ["crash"])
    #expect(outcome.firstError?["inputs"]?["n"] == .int(9))
  }
}
