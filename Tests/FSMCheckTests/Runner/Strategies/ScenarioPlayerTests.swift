import FSMModel
import FSMRunner
import Testing

struct ScenarioPlayerTests {
  static let spec = """
    machine M {
      initial a
      state a, v, b, c, d
      a -> v on x; v -> b auto
      b -> c on y
      c -> d on z; a -> c on jump
      d -> a on back
      exclude z in a
    }

    """

  @Test(arguments: [
    ("-> v -> b -> c", ["x", "y"]),
    ("-> b", ["x"]),
    ("reach d", ["jump", "z"]),
    ("reach a", []),
    ("x; reach a", ["x", "y", "z", "back"]),
    ("y rejected; z rejected; jump", ["y", "jump"]),
  ])
  func theEventsThatStepsSend(steps: String, events: [String]) async throws {
    let standIn = try StandIn(Self.spec)
    let result = try await run(Self.spec + "scenario \"only\" { \(steps) }", on: standIn) {
      $0.filter = "only"
    }

    #expect(result.codes == [])
    #expect(Array(standIn.requests.dropFirst(2)) == events.map { .send(Signal($0)) })
  }

  @Test func reachPlansAgainWhenTheImplementationChoosesOtherwise() async throws {
    let spec = """
      machine M { initial a; state a, b, c, goal; a -> b or c on x; b -> goal on y; c -> goal on z }
      scenario "s" { reach goal }
      """
    let result = try await run(spec, changing: "b or c", to: "c")
    #expect(result.subjects[0].evidence.scenarios[0].steps.map(\.label) == ["start", "x", "z"])
  }
}
