import FSMAnalysis
import FSMModel
import FSMRunner
import Testing

struct GeneratedTestsTests {
  static let choice =
    "machine M { initial a; state a, b, c, d; a -> b or c on x; b, c, d -> a on y }\n"

  @Test(arguments: 0..<30)
  func aMachineConformsToItselfAndIsFullyCovered(seed: Int) async throws {
    var random = RandomMachine(seed: seed)
    random.isWild = seed.isMultiple(of: 2)
    let specs = try load(random.text())
    let machine = try specs.machine
    let subject = await specs.check(against: [.machine(machine)]) { $0.budget = 2000 }.subjects[0]

    #expect(subject.evidence.findings.filter(\.isError).map(\.message) == [])
    if !random.isWild {
      #expect(subject.coverage.itemTotals.byAny == machine.graph.firstTaken.count { $0 != nil })
    }
  }

  @Test func everyEventIsSentInEveryConfiguration() async throws {
    var sent: Set<String> = []
    var state = ""
    let standIn = try StandIn(Sample.till) { exchange in
      if let event = exchange.path.last { sent.insert("\(event) in \(state)") }
      state = "\(exchange.machine.data?["items"] ?? .null)"
    }
    _ = try await run(Sample.till, on: standIn) { $0.walkEvents = 0 }
    #expect(sent == ["scan in 0", "scan in 1", "scan in 2", "pay in 0", "pay in 1", "pay in 2"])
  }

  @Test func walksFindWhatShowsOnlyTheSecondTimeRound() async throws {
    func codes(walkEvents: Int) async throws -> [String] {
      let standIn = try StandIn(Sample.door) { exchange in
        if exchange.path.suffix(4) == ["push", "pull", "push", "pull"] {
          exchange.reply = .error("worn")
        }
      }
      return try await run(Sample.door, on: standIn) { $0.walkEvents = walkEvents }.codes
    }
    #expect(try await codes(walkEvents: 0) == [])
    #expect(try await codes(walkEvents: 300) == ["crash"])
  }

  @Test func theSeedDecidesTheWalks() async throws {
    func requests(seed: Int) async throws -> [AdapterRequest] {
      let standIn = try StandIn(Sample.door)
      _ = try await run(Sample.door, on: standIn) { $0.seed = seed }
      return standIn.requests
    }
    #expect(try await requests(seed: 1) == requests(seed: 1))
    #expect(try await requests(seed: 1) != requests(seed: 2))
  }

  @Test func extraStatesFindWhatNothingElseDoes() async throws {
    let spec = "machine M { state s; s -> self on a, b, c emit ok }"
    let combinationLock = """
      machine M {
        state s; var n: 0...3 = 0; ordered
        s -> self on c if n == 0 do n = 1 emit ok
        s -> self on a if n == 1 do n = 2 emit ok
        s -> self on c if n == 2 do n = 3 emit ok
        s -> self on a if n == 3 emit oops
        s -> self on a, b, c do n = 0 emit ok
      }
      """
    func paths(extraStates: Int?) async throws -> [String?] {
      let result = try await run(spec, on: StandIn(combinationLock, showsState: false)) { options in
        options.walkEvents = 0
        options.extraStates = extraStates
      }
      return result.findings.map(\.path?.spelled)
    }
    #expect(try await paths(extraStates: nil) == [])
    #expect(try await paths(extraStates: 3) == ["c, a, c, a"])
  }

  @Test func onlyTheChoiceThatIsMadeIsCovered() async throws {
    let result = try await run(Self.choice, changing: "b or c", to: "c")
    let standings = result.subjects[0].coverage.items.map(\.standing)
    #expect(standings == [.uncovered, .generated, .uncovered, .generated, .uncovered])
  }

  @Test func aFaultBehindAChoiceIsFound() async throws {
    let result = try await run(
      Self.choice, changing: "b, c, d -> a on y", to: "b -> a on y; c -> b on y")
    #expect(
      result.findings.filter(\.isError).map(\.message) == [
        "M went to 'b' on 'y'; the spec says 'a'"
      ])
  }

  @Test(arguments: ["", "; b -> a or b on z"])
  func anExcludedEventIsNeverSent(more: String) async throws {
    let spec =
      "machine M { initial a; state a, b; a -> b on x; b -> a on y; exclude y in a\(more) }"
    let twin = spec.replacing("on x", with: "on x, y")

    #expect(try await run(spec, on: StandIn(twin)).codes == [])
    #expect(
      try await run(spec.replacing("exclude", with: "ignore"), on: StandIn(twin)).codes == [
        "mismatch"
      ])
  }

  @Test func shardsShareTheTestsWithNoneLeftOut() async throws {
    func events(_ shard: CheckOptions.Shard?) async throws -> Int {
      try await run(Sample.door, on: StandIn(Sample.door)) { $0.shard = shard }
        .subjects[0].evidence.eventsSent
    }
    var total = 0
    for index in 1...3 {
      total += try await events(.init(index: index, count: 3))
    }
    #expect(try await total == events(nil))
  }
}
