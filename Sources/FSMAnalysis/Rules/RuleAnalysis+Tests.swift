import FSMModel

/// The inputs at which to test an implementation of a rule set.
extension RuleAnalysis {
  private static let effortForTests: Int = 100_000
  private static let effortForEachRule: Int = 10_000
  private static let mostInputsSentWhole: Int = 10_000
  private static let mostRegions: Int = 512

  /// How many combinations of boundary values there are.
  package var combinationCount: Int { combinations.count }

  /// Every combination of boundary values if they fit, and otherwise those nearest to each rule.
  /// Where boundary values are not enough, inputs that were solved for come too.
  package func tests(limit: Int, seed: Int) -> [[String: Value]] {
    let found: [[String: Value]] = survey.witnesses.inKeyOrder.map(\.value) + survey.gaps
    let sampled: [[String: Value]] = combinations.upTo(limit, around: found, seed: seed)
    guard !openInputs.isEmpty else { return sampled }
    return (sampled + found + solvedTests.prefix(limit)).distinct
  }

  /// All the inputs that there are, if they are few enough to send.
  package var everyInput: [[String: Value]]? {
    rules.inputs.everyCombination(atMost: Self.mostInputsSentWhole)
  }

  /// Inputs of which each is a boundary value or, as often, a random one.
  package func randomInputs(using random: inout SeededRandom) -> [String: Value] {
    var inputs: [String: Value] = [:]
    for (input, boundaries) in zip(rules.inputs, combinations.values) {
      let boundary: Value = random.pick(boundaries) ?? .null
      inputs[input.name.text] =
        random.below(2) == 0 ? boundary : input.type.randomValue(for: boundary, using: &random)
    }
    return inputs
  }

  /// The same inputs with as many as possible put back to their first value, while `fails` still
  /// holds.
  package func simplify(
    _ inputs: [String: Value], while fails: ([String: Value]) async -> Bool
  ) async -> [String: Value] {
    var simplest: [String: Value] = inputs
    for (name, value) in combinations.simplest.inKeyOrder where simplest[name] != value {
      let candidate: [String: Value] = simplest.setting(name, to: value)
      if await fails(candidate) {
        simplest = candidate
      }
    }
    return simplest
  }

  /// The edges of each rule where it fires, and then of the ways in which all the rules can go.
  private var solvedTests: [[String: Value]] {
    let effort = Effort(max(Self.effortForTests, Self.effortForEachRule * rules.rules.count))
    let solver = Solver(for: rules.inputs, effort: effort)
    let search = RuleSearch(rules: rules, solver: solver)

    var points: [Point] = []
    for rule in rules.rules.indices where rules.policy != .chain && !solver.effort.isSpent {
      guard case .found(let region) = search.inputs(where: rule, .fires) else { continue }
      points += [region.point] + solver.testPoints(around: region)
    }

    var regions: RegionSearch<Void> = search.searchOfAll()
    for _ in 0..<Self.mostRegions {
      guard let region = regions.next() else { break }
      points += [region.point] + solver.testPoints(around: region)
    }
    return points.distinct.map(solver.arguments(at:))
  }
}
