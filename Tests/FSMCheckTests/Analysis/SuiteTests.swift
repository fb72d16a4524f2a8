import FSMAnalysis
import FSMModel
import Testing

struct SuiteTests {
  /// The least events plus tests that cover every transition, by a search over the sets covered so far.
  func cheapestTour(_ mealy: Mealy) -> Int {
    let width = mealy.rows[0].count
    let all = (0..<mealy.rows.count * width).reduce(0) {
      mealy.rows[$1 / width][$1 % width] == nil ? $0 : $0 | 1 << $1
    }
    var (level, seen, cost) = ([[0, 0]], Set([[0, 0]]), 1)
    while !level.contains(where: { $0[1] == all }) {
      level = level.flatMap { pair in
        [[0, pair[1]]]
          + mealy.rows[pair[0]].enumerated().compactMap { event, cell in
            cell.map { [$0.target, pair[1] | 1 << (pair[0] * width + event)] }
          }
      }.filter { seen.insert($0).inserted }
      cost += 1
    }
    return cost
  }

  @Test func aTourIsAsCheapAsAnyCanBe() throws {
    var random = SeededRandom(seed: 1)
    for _ in 0..<60 {
      let mealy = Mealy(states: 2 + random.below(4), events: 2, gaps: true, &random)
      let graph = try machine(mealy.text()).graph
      let tour = graph.tour()
      #expect(tour.joined().count == cheapestTour(mealy))
      #expect(
        tour.allSatisfy {
          $0[0].from < 0 && zip($0, $0.dropFirst()).allSatisfy { $0.to == $1.from }
        })
      #expect(
        Set(tour.joined().flatMap { graph.step($0).route.transitions }).count
          == graph.machine.transitions.count)
    }
  }

  @Test func aToursScenariosPassAndCoverAllThatCanBeCovered() async throws {
    for seed in 0..<25 {
      var random = RandomMachine(seed: seed)
      (random.isWild, random.isNested) = (false, seed % 2 == 0)
      let text = random.text()
      let graph = try machine(text).graph
      let result = try await load(text + "\n" + SuiteText(graph).tour()).check()
      #expect(
        result.verdict == .passed,
        "seed \(seed): \(result.findings.filter(\.isError).map(\.message))")
      #expect(
        result.subjects.first?.coverage.itemTotals.byScenarios
          == graph.firstTaken.count { $0 != nil }, "seed \(seed)")
    }
  }

  @Test(arguments: [0, 1, 2], ["", "unhandled rejected", "unhandled unspecified"])
  func aCompleteSuiteKillsEveryMutantWithinItsBound(extraStates: Int, policy: String) throws {
    var (random, killed) = (SeededRandom(seed: extraStates), 0)
    for _ in 0..<20 {
      let mealy = Mealy(
        states: 2 + random.below(policy.hasSuffix("unspecified") ? 2 : 4), events: 2,
        gaps: !policy.isEmpty, &random)
      let suite = try CompleteSuite(
        try machine(mealy.text(policy)).graph, extraStates: extraStates, seeing: nil)
      #expect(suite.bound == mealy.rows.count + extraStates)
      for _ in 0..<120 {
        let mutant = mealy.mutant(extraStates: extraStates, faults: 1 + random.below(3), &random)
        let isCaught = suite.tests.contains { mealy.outputs($0) != mutant.outputs($0) }
        try #require(
          isCaught
            == (mealy.distance(to: mutant, skipsGaps: policy.hasSuffix("unspecified")) != nil),
          "\(mealy.text())\n\(mutant.text())")
        killed += isCaught ? 1 : 0
      }
    }
    #expect(killed > 500)
  }

  @Test func anEnormousSuiteIsRefusedWithItsSize() throws {
    var random = SeededRandom(seed: 1)
    let graph = try machine(Mealy(states: 10, events: 10, &random).text()).graph
    let refusal = #expect(throws: Finding.self) {
      try CompleteSuite(graph, extraStates: 8, seeing: nil)
    }
    #expect(refusal?.code == .tooLarge && refusal?.message.contains("000,000,000 events") == true)
  }

  @Test func diffFindsAShortestPath() throws {
    var random = SeededRandom(seed: 2)
    for _ in 0..<80 {
      let mealy = Mealy(states: 2 + random.below(6), events: 2, gaps: true, &random)
      let other = mealy.mutant(extraStates: random.below(2), faults: random.below(2), &random)
      #expect(
        try BehaviourDiff(machine(mealy.text()), machine(other.text()), sharedEventsOnly: false)
          .run(limit: 1000).length
          == mealy.distance(to: other))
    }
  }

  @Test func gapsAndShadowsAgreeWithTryingEveryInput() throws {
    var random = SeededRandom(seed: 3)
    for _ in 0..<40 {
      func atom() -> String {
        random.below(4) == 0
          ? random.pick(["b", "!b"])!
          : "n \(random.pick(["<", "<=", ">", "==", "!="])!) \(random.pick([0, 100, 101, 200, 300])!)"
      }
      let lines = (0..<4).map {
        "rule r\($0) if \(atom()) \(random.pick(["&&", "&&", "||"])!) \(atom())"
      }
      guard
        case .rules(let rules) = try load(
          "rules R first { input n: 0...300; input b: Bool\n\(lines.joined(separator: "\n")) }"
        ).subjects[0].model
      else { return }
      let fired = try (0...300).flatMap { n in
        try [true, false].map { try rules.evaluate(["n": .int(n), "b": .bool($0)]).fired.first }
      }
      let analysis = RuleAnalysis(rules)
      let gaps = analysis.findings.filter { $0.code == .ruleGap }
      #expect(analysis.sampled.isEmpty && gaps.isEmpty == !fired.contains(nil))
      #expect(try gaps.allSatisfy { try rules.evaluate($0.inputs!).fired.isEmpty })
      #expect(
        analysis.findings.filter { $0.code == .ruleShadowed }.map { $0.position!.line - 2 }
          == (0..<4).filter { !fired.contains($0) })
    }
  }
}
