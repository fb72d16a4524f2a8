import FSMModel
import FSMRunner
import Testing

struct CoverageTests {
  static let nested = """
    machine Outer {
      initial off
      state off
      state on runs Inner
      off -> on on start if Fare(age: 3, isMember: false).contains("half")
      on -> off on stop
    }
    machine Inner { initial a; state a, b, c; a -> b on x; b -> c on y; c -> a on z }
    scenario "inside" for Outer { start; x; stop; start; x }

    """ + Sample.fare

  @Test func scenariosAreCountedAndNamed() async throws {
    let scenarios = "scenario \"a\" { push; pull; push }\nscenario \"b\" { push }"
    let coverage = try await load(Sample.door + scenarios).check().subjects[0].coverage

    #expect(coverage.items.map(\.count) == [3, 1, 0, 0])
    #expect(coverage.items[0].scenarios == ["a", "b"])
    #expect(coverage.itemTotals.percent == 50)
    #expect([coverage.stateTotals.byScenarios, coverage.stateTotals.total] == [2, 3])
  }

  @Test func aHostsTestsCountForWhatItRunsAndConsults() async throws {
    let standIn = try StandIn(Self.nested) { exchange in
      if case .subjects(let offers) = exchange.reply { exchange.reply = .subjects([offers[0]]) }
    }
    let result = try await run(Self.nested, on: standIn)

    #expect(result.subjects.map(\.hosts) == [[], ["Outer"], ["Outer"]])
    #expect(
      result.subjects[1].coverage.items.map(\.standing) == [.covered, .generated, .generated])
    #expect(result.subjects[1].coverage.items[0].scenarios == ["Outer: inside"])
    #expect(result.subjects[2].coverage.items.map(\.count) == [2, 0, 0])
  }

  @Test func aScenarioThatOnlyAModelPlayedDoesNotCountForAnImplementation() async throws {
    let standIn = try StandIn(Self.nested) { exchange in
      if case .subjects(let offers) = exchange.reply { exchange.reply = .subjects([offers[1]]) }
    }
    let result = try await run(Self.nested, on: standIn) { $0.withoutAdapter = ["Outer", "Fare"] }
    #expect(result.subjects[1].coverage.itemTotals.byScenarios == 0)
  }

  @Test(arguments: [(50.0, [String]()), (50.1, ["coverage"])])
  func theMinimumIsMetAtEquality(minimum: Double, codes: [String]) async throws {
    let specs = try load(Sample.door + "scenario \"s\" { push; pull }")
    #expect(await specs.check { $0.minimumCoverage = minimum }.codes == codes)
  }

  @Test(arguments: ["session", "self-driving-car", "offers", "deep-links"])
  func everySuggestedScenarioCoversItsTransition(example: String) async throws {
    let text = contents("\(projectRoot)/specs/\(example).fsm")
    let before = try await load(text).check { $0.minimumCoverage = 100 }
    let suggested = before.subjects.flatMap { $0.suggestions.values.joined() }
    let after = try await load(text + suggested.joined(separator: "\n")).check {
      $0.minimumCoverage = 100
    }

    #expect(before.codes.contains("coverage"))
    #expect(after.codes == [])
  }
}
