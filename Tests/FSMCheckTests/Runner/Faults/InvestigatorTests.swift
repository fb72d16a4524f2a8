import FSMModel
import FSMRunner
import Testing

struct InvestigatorTests {
  func paths(of result: RunResult) -> [String] {
    result.findings.filter(\.isError).map { $0.path?.spelled ?? "no path" }
  }

  /// The reference is a breadth-first search of the machine beside its mutant.
  @Test(arguments: 0..<50)
  func oneHiddenFaultIsOneFindingWithAShortestPath(seed: Int) async throws {
    var random = SeededRandom(seed: seed)
    let mealy = Mealy(states: 3 + random.below(6), events: 3, &random)
    let mutant = mealy.mutant(extraStates: 0, faults: 1, &random)

    let result = try await run(mealy.text(), on: StandIn(mutant.text(), showsState: false))
    let lengths = result.findings.filter(\.isError).map(\.path?.count)
    #expect(lengths == (mealy.distance(to: mutant).map { [$0] } ?? []))
  }

  @Test(arguments: 0..<10)
  func aFaultThatNeedsHistoryKeepsJustThatHistory(seed: Int) async throws {
    var taken: [String] = []
    let standIn = try StandIn(Sample.door) { exchange in
      if exchange.isStart { taken = [] }
      if exchange.machine.accepted == true { taken += exchange.path.suffix(1) }

      let isThirdPull = taken.last == "pull" && taken.count { $0 == "pull" } >= 3
      if isThirdPull, taken.contains("lock") { exchange.machine.states = ["locked"] }
    }
    let result = try await run(Sample.door, on: standIn) { $0.seed = seed }

    // Locked and unlocked once, and opened and closed three times.
    #expect(result.findings.first?.path?.count == 8)
  }

  @Test func aLongScenarioShrinksToTheStepThatMatters() async throws {
    let detours = String(repeating: "push; pull; ", count: 40)
    let spec = Sample.door + "scenario \"s\" { \(detours) lock; unlock }"
    let result = try await run(spec, changing: "locked -> closed", to: "locked -> open")
    #expect(paths(of: result) == ["lock, unlock"])
  }

  @Test func aStretchInTheMiddleGivesWayToAShorterOne() async throws {
    // So many ways lead round `f` that they cannot all be tried.
    let idle = (1...300).map { "f -> self on idle\($0)" }.joined(separator: "; ")
    let spec = """
      machine M {
        initial f; state f, a, b, c, d, e
        f -> a on skip; f -> a on arm; \(idle)
        a -> b on one; b -> c on two; c -> d on three; a -> d on jump
        d -> e on near; e -> f on fire
      }
      scenario "s" { arm; one; two; three; near; fire }
      """
    let standIn = try StandIn(spec) { exchange in
      let isArmed = exchange.path.first == "arm" && exchange.path.last == "fire"
      if isArmed, exchange.machine.accepted == true { exchange.machine.states = ["a"] }
    }
    let result = try await run(spec, on: standIn) { $0.filter = "s" }
    #expect(paths(of: result) == ["arm, jump, near, fire"])
  }

  @Test func faultsOnDifferentTransitionsAreDifferentFindings() async throws {
    let twin = Sample.door.replacing("open -> closed", with: "open -> open")
      .replacing("locked -> closed", with: "locked -> open")
    #expect(
      try await paths(of: run(Sample.door, on: StandIn(twin))).sorted() == [
        "lock, unlock", "push, pull",
      ])
  }

  @Test func theTransitionsOfOneWildcardAreOneFinding() async throws {
    let spec = "machine M { initial a; state a, b, c; a -> b on x; b -> c on x; * -> a on reset }"
    let result = try await run(spec, changing: "* -> a", to: "* -> c")
    #expect(paths(of: result) == ["reset"])
  }

  @Test func trapsAtDifferentPlacesAreDifferentFindings() async throws {
    let result = try await run(Sample.door) { exchange in
      guard exchange.path.last == "pull", exchange.machine.accepted == false else { return }
      throw ConnectionFailure.trap(at: "\(exchange.machine.states?[0] ?? "").swift:1")
    }
    #expect(paths(of: result) == ["pull", "lock, pull"])
  }

  @Test func aFaultThatShowsOnlySometimesIsNotCalledAMismatch() async throws {
    var count = 0
    let result = try await run(Sample.door) { exchange in
      guard exchange.path.last == "push", exchange.machine.accepted == true else { return }
      count += 1
      if count % 5 != 0 { exchange.machine.states = ["locked"] }
    }
    #expect(result.codes == ["nondeterminism"])
  }

  @Test func testsGoOnPastAFaultyStepThatChangesNothing() async throws {
    let result = try await run(Sample.door) { exchange in
      let isInOpen = exchange.machine.states == ["open"] && exchange.machine.accepted == false
      if isInOpen { exchange.reply = .error("no \(exchange.path.last ?? "")") }
    }
    #expect(paths(of: result) == ["push, push", "push, lock", "push, unlock"])
  }
}
