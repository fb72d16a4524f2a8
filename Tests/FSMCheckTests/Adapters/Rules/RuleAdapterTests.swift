import FSMCheck
import Testing

struct RuleAdapterTests {
  private enum Rule { case absent, declines, fires, answers }

  private func reply(from adapter: some RuleAdapter) async -> String {
    let request = AdapterRequest.evaluate(subject: adapter.name, inputs: ["level": .int(2)])
    return await AdapterServer([adapter]).transcript(of: [request])
  }

  private func apply(_ rule: Rule, to inputs: FSMArguments) throws -> Any? {
    switch rule {
    case .absent: nil
    case .declines: false
    case .fires: true
    case .answers: [DeskLamp.on(level: try inputs.level), .off]
    }
  }

  @Test func aFunctionGivesNoOutcomeOrOneOrSeveral() async {
    let none = FunctionAdapter("Rules") { _ in nil }
    let several = FunctionAdapter("Rules") { _ in Set(["b", "a"]) }
    let awaited = FunctionAdapter("Rules") { inputs in
      await Task.yield()
      return DeskLamp.on(level: try inputs.level)
    }

    #expect(await reply(from: none) == #"{"outcomes":[]}"#)
    #expect(await reply(from: several) == #"{"outcomes":["a","b"]}"#)
    #expect(await reply(from: awaited) == #"{"outcomes":[{"name":"on","args":{"level":2}}]}"#)
  }

  @Test func anErrorOfTheRulesIsReplied() async {
    let throwing = FunctionAdapter("Rules") { _ in throw DeskLamp.Unplugged() }
    #expect(await reply(from: throwing) == #"{"error":"Unplugged()"}"#)
  }

  @Test func aListGivesTheOutcomesOfAllItsRulesOrOfTheFirstThatHasAny() async {
    let rules: [Rule] = [.absent, .declines, .fires, .answers]
    let all = RuleListAdapter("Rules", all: rules, apply: apply)
    let first = RuleListAdapter("Rules", first: rules, apply: apply)

    #expect(
      await reply(from: all) == #"{"outcomes":["fires",{"name":"on","args":{"level":2}},"off"]}"#)
    #expect(await reply(from: first) == #"{"outcomes":["fires"]}"#)
  }

  @Test func factsOfOneNameTakeTheHighestGradeAndThoseAboveZeroAreOutcomes() async {
    enum Fact: Hashable {
      case risk(Int)
      case offer, spent
    }
    let adapter = GradedFactsAdapter("Rules") { _ in
      [Fact.risk(1): 0.25, .risk(2): 0.5, .offer: 1, .spent: 0]
    }

    #expect(
      await reply(from: adapter)
        == #"{"outcomes":["offer","risk"],"grades":{"offer":1.0,"risk":0.5,"spent":0.0}}"#)
  }
}
