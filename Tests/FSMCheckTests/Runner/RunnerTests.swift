import FSMAnalysis
import FSMModel
import FSMRunner
import Testing

struct RunnerTests {
  @Test func aMachineConformsToItselfAndIsFullyCovered() async throws {
    for seed in 0..<30 {
      var random = RandomMachine(seed: seed)
      random.isWild = seed % 2 == 0
      let specs = try load(random.text())
      let (subject, result) = (
        try specs.machine,
        try await specs.check(against: [.machine(specs.machine)]) { $0.budget = 2000 }
      )
      #expect(
        result.subjects[0].evidence.findings.filter(\.isError).map(\.message) == [], "seed \(seed)")
      if !random.isWild {
        #expect(
          result.subjects[0].coverage.itemTotals.byAny
            == subject.graph.firstTaken.count { $0 != nil }, "seed \(seed)")
      }
    }
  }

  @Test func oneHiddenFaultIsOneFindingWithAShortestPath() async throws {
    var random = SeededRandom(seed: 5)
    for _ in 0..<50 {
      let mealy = Mealy(states: 3 + random.below(6), events: 3, &random)
      let mutant = mealy.mutant(extraStates: 0, faults: 1, &random)
      let errors = try await load(mealy.text()).check(
        against: [.machine(machine(mutant.text()))], showsState: false
      )
      .findings.filter(\.isError)
      #expect(errors.map(\.path?.count) == (mealy.distance(to: mutant).map { [$0] } ?? []))
    }
  }

  @Test func extraStatesFindWhatNothingElseDoes() async throws {
    let specs = try load("machine M { state s; s -> self on a, b, c emit ok }")
    let lock = try machine(
      "machine M { state s; var n: 0...3 = 0; ordered; s -> self on c if n == 0 do n = 1 emit ok; s -> self on a if n == 1 do n = 2 emit ok; s -> self on c if n == 2 do n = 3 emit ok; s -> self on a if n == 3 emit oops; s -> self on a, b, c do n = 0 emit ok }"
    )
    #expect(
      await specs.check(against: [.machine(lock)], showsState: false) { $0.walkEvents = 0 }.verdict
        == .passed)
    #expect(
      await specs.check(against: [.machine(lock)], showsState: false) {
        ($0.walkEvents, $0.extraStates) = (0, 3)
      }
      .findings.map(\.path?.spelled) == ["c, a, c, a"])
  }

  @Test(arguments: [
    ("x -> c", "led to 'b', not 'c'"), ("y", "no transition takes 'y' in 'a'"),
    ("x emit none", "emitted o, not none"),
    ("x rejected", "not rejected"),
    ("x; -> c", "2 transitions (y, z) lead"), ("-> c", "no transition leads"),
    ("reach d", "no way from 'a' to 'd'"),
    ("x; expect n == 0", "is not true"),
  ])
  func eachKindOfStepCanFail(steps: String, cause: String) async throws {
    let specs = try load(
      "machine M { initial a; state a, b, c, d; var n: 0...1 = 0; a -> b on x do n = 1 emit o; b -> c on y, z }\nscenario \"s\" { \(steps) }"
    )
    let errors = await specs.check().findings.filter(\.isError)
    #expect(
      errors.map(\.code) == [.scenario] && errors[0].message.contains(cause),
      "\(errors.map(\.message))")
  }

  @Test func aChoiceIsTheImplementationsToMake() async throws {
    let text = "machine M { initial a; state a, b, c, d; a -> b or c on x; b, c, d -> a on y }"
    func run(_ target: String, scenario: String = "") async throws -> RunResult {
      try await load(text + "\n" + scenario).check(against: [
        .machine(machine(text.replacing("b or c", with: target)))
      ])
    }
    #expect(
      try await run("c").subjects[0].coverage.items.map(\.standing) == [
        .uncovered, .generated, .uncovered, .generated, .uncovered,
      ])
    #expect(
      try await run("c", scenario: "scenario \"s\" { x -> b }").findings.filter(\.isError).map(
        \.code) == [.scenario])
    #expect(try await run("d").findings.filter(\.isError).map(\.code) == [.mismatch])
  }

  @Test func anExcludedEventIsNeverSent() async throws {
    let wrong = try machine("machine M { initial a; state a, b; a -> b on x, y; b -> a on y }")
    let text = "machine M { initial a; state a, b; a -> b on x; b -> a on y; exclude y in a }"
    #expect(try await load(text).check(against: [.machine(wrong)]).codes == [])
    #expect(
      try await load(text.replacing("exclude", with: "ignore")).check(against: [.machine(wrong)])
        .codes == ["mismatch"])
  }

  @Test func aStateThatIsSkippedIsNoticed() async throws {
    let text = "machine M { initial a; state a, v, w; final b; a -> v on x; v, w -> b auto }"
    let result = try await load(text).check(against: [
      .machine(machine(text.replacing("a -> v", with: "a -> w")))
    ])
    #expect(
      result.findings.filter(\.isError).map(\.message) == [
        "M went through 'w' on 'x' in 'a'; the spec says 'v'"
      ])
  }

  @Test func aBudgetThatRunsOutSaysSo() async throws {
    let specs = try load(
      "machine M { state s; var n: 0...99 = 0; s -> self on x if n < 99 do n += 1; s -> self on y do n = 0 }"
    )
    #expect(
      try await specs.check(against: [.machine(specs.machine)]) { $0.budget = 200 }.codes == [
        "partial"
      ])
  }

  @Test func everySuggestedScenarioCoversItsTransition() async throws {
    for name in ["session", "self-driving-car", "offers", "deep-links"] {
      let text = contents("\(projectRoot)/specs/\(name).fsm")
      let suggested = try await load(text).check().subjects.flatMap {
        $0.suggestions.values.joined()
      }
      #expect(
        try await load(text + suggested.joined(separator: "\n")).check { $0.minimumCoverage = 100 }
          .findings.map(
            \.message) == [])
      #expect(try await load(text).check { $0.minimumCoverage = 100 }.codes.contains("coverage"))
    }
  }

  @Test func discoveryFindsTheSameMachine() async throws {
    for seed in 0..<30 {
      var random = RandomMachine(seed: seed)
      (random.isNested, random.isWild) = (false, false)
      let original = try machine(random.text())
      let result = try await load(
        "machine M from implementation { require can reach \(random.states[0]) }"
      ).check(
        against: [.machine(original)])
      #expect(result.findings.filter(\.isError).map(\.message) == [], "seed \(seed)")
      #expect(
        BehaviourDiff(original, try #require(result.subjects[0].machine), sharedEventsOnly: false)
          .run(limit: 10_000)
          .length == nil, "seed \(seed)")
    }
  }

  @Test(arguments: [
    "parallel p { state l { state a, b }; state r }",
    "state p { state a, b }; state q { state a, b }",
  ])
  func aDiscoveredStateAnswersToEachPartOfItsName(states: String) async throws {
    let real = try machine(
      "machine M { initial p; \(states); \(states.hasPrefix("parallel") ? "a -> b" : "p.a -> p.b") on x }"
    )
    let specs = try load(
      "machine M from implementation { require never a -> b }\nscenario \"s\" { x -> b }")
    #expect(
      await specs.check(against: [.machine(real)]).findings.filter(\.isError).map(\.code) == [
        .requirement
      ])
  }

  @Test func aVariableThatIsNeverShownIsNamed() async throws {
    let text =
      "machine M { state a; var m: Bool = true; var n: 0...1 = 0; a -> self on x do n = 1 }"
    let result = try await load(text).check(against: [
      .machine(machine(text.replacing(" n", with: " N")))
    ])
    #expect(result.subjects[0].notes == ["not compared, as the adapter does not show: 'n'"])
  }

  @Test func discoverySaysWhenWhatItSeesIsNotEnough() async throws {
    let specs = try load("scenario \"s\" for M { x -> b }")
    let growing = try machine(
      "machine M { initial a; state a, b; var taps: Int = 0; * -> b on x do taps += 1 }")
    let limited = await specs.check(against: [.machine(growing)]) { $0.budget = 2000 }
    #expect(
      limited.verdict == .inconclusive
        && limited.findings[0].message.contains("'taps' keeps growing"))
    let remembering = try machine(
      "machine M { initial a; state a; state p { history h; state b, c }; a -> h on x; b -> c on y; p -> a on z }"
    )
    #expect(
      await specs.check(against: [.machine(remembering)]).findings.first?.message.hasPrefix(
        "the visible state does not determine behaviour") == true)
    #expect(
      try await load("machine M from implementation").check(against: [.machine(growing)]).verdict
        == .invalid)
    #expect(
      try await load("scenario \"s\" for N { x }").check(against: [.machine(growing)]).codes == [
        "unknown-name"
      ])
  }
}
