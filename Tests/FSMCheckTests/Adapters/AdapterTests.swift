import ExampleAdapters
import FSMCheckTesting
import FSMRunner
import Testing

private enum Lamp: CustomStringConvertible {
  case off
  case on(level: Int)
  case broken

  var description: String { "a lamp" }
}
private enum Press: CaseIterable { case up, down }
private struct Refused: Error {}
private struct Unplugged: Error {}

private func next(_ lamp: Lamp, _ press: Press) -> Lamp? {
  switch (lamp, press) {
  case (.off, .up): .on(level: 1)
  case (.on, .down): .off
  default: nil
  }
}

struct AdapterTests {
  static let text =
    "machine Lamp { initial off; state off, on; off -> on on up; on -> off on down }"

  fileprivate func codes(_ adapter: some MachineAdapter, _ text: String = text) async throws
    -> [String]
  {
    try await load(text).check(adapter).codes
  }

  @Test func everyWayOfRejectingIsUnderstood() async throws {
    let byNil = ReducerAdapter("Lamp", initial: Lamp.off, events: Press.allCases) { next($0, $1) }
    let bySink = ReducerAdapter("Lamp", initial: Lamp.off, events: Press.allCases) {
      next($0, $1) ?? .broken
    }
    let silent = ReducerAdapter("Lamp", initial: Lamp.off, events: Press.allCases) {
      next($0, $1) ?? $0
    }
    let byThrow = ReducerAdapter("Lamp", initial: Lamp.off, events: Press.allCases) {
      if let lamp = next($0, $1) { lamp } else { throw Refused() }
    }
    let byCallback = ReducerAdapter("Lamp", initial: Lamp.off, events: Press.allCases) {
      lamp, press, recorder in
      if next(lamp, press) == nil { recorder.reject() }
      return next(lamp, press) ?? lamp
    }
    #expect(try await codes(byNil) == [])
    #expect(try await codes(byCallback.rejects(.byCallback)) == [])
    #expect(
      try await codes(bySink.rejects(.byEntering { if case .broken = $0 { true } else { false } }))
        == [])
    #expect(try await codes(silent.rejects(.silently)) == [])
    #expect(try await codes(byThrow.rejects(.byThrowing(Refused.self))) == [])
    // An unchanged state is not a rejection, nor is every throw.
    #expect(try await codes(silent) == ["mismatch"])
    #expect(
      try await codes(silent, Self.text.replacing("initial", with: "unhandled ignored; initial"))
        == [])
    #expect(try await codes(byThrow.rejects(.byThrowing(Unplugged.self))).distinct == ["crash"])
  }

  @Test func whatTheAdapterCannotDoIsAnErrorOfTheAdapter() async throws {
    let lamp = ReducerAdapter("Lamp", initial: Lamp.off, events: Press.allCases) { next($0, $1) }
    let blind = ObjectAdapter(
      "Lamp", events: Press.allCases, make: { 0 }, send: { _, _ in }, state: { _ -> Lamp? in nil })
    #expect(try await codes(blind) == ["adapter"])
    #expect(try await codes(lamp, Self.text.replacing("down", with: "dwon")) == ["adapter"])
    #expect(
      try await codes(lamp, Self.text.replacing("initial", with: "event up(hard: Bool); initial"))
        == ["adapter"])
    #expect(
      try await codes(
        lamp.event("up") { try $0.soft ? .up : .down },
        Self.text.replacing("initial", with: "event up(hard: Bool); initial")) == ["adapter"])
  }

  @Test func anEventThatTheSpecNeverMentionsIsStillSent() async throws {
    let lamp = ReducerAdapter("Lamp", initial: Lamp.off, events: Press.allCases) { next($0, $1) }
    #expect(
      try await codes(lamp, "machine Lamp { initial off; state off; final on; off -> on on up }")
        == ["mismatch"])
  }

  @Test func aPathIsComparedWithEqualsWhereThereIsOne() async {
    enum Count: Equatable { case at(Int) }
    let counter = ReducerAdapter("Counter", initial: Count.at(0), events: [1]) { count, step in
      if case .at(let n) = count { .at(n + step) } else { nil }
    }
    await assertPath(counter, [1, 2], reaches: .at(3))
    await withKnownIssue {
      await assertPath(counter, [1], reaches: .at(3))
    } matching: {
      "\($0)".contains("reached 'at(1)', not 'at(3)'")
    }
    await assertPath(
      ReducerAdapter("Lamp", initial: Lamp.off, events: Press.allCases) { next($0, $1) }, [.up],
      reaches: .on(level: 9))
  }

  @Test func closuresRunOnTheActorWhereTheyWereWrittenWhoeverCalls() async throws {
    let adapter = await MainActor.run {
      ReducerAdapter("Lamp", initial: Lamp.off, events: Press.allCases) { lamp, press in
        MainActor.preconditionIsolated()
        return next(lamp, press)
      }
    }
    #expect(try await codes(adapter) == [])
    #expect(try await codes(adapter.settle { _ in await Task.detached {}.value }) == [])
    await assertPath(adapter, [.up, .down], reaches: .off)
  }

  @Test func ruleAssertionsPassAndFail() async {
    await assertOutcomes(
      passwordAdapter(), for: ["password": "Abcdefg1", "confirmation": ""], are: ["notConfirmed"])
    await assertGrades(
      offersAdapter(), for: ["amount": 2000, "hour": 18, "isMember": true],
      are: ["inWindow": 1, "offer": 0.9])
    await withKnownIssue {
      await assertOutcomes(passwordAdapter(), for: ["password": "", "confirmation": ""], are: [])
    }
    await withKnownIssue { await assertOutcomes(passwordAdapter(), for: ["pasword": ""], are: []) }
    await withKnownIssue {
      await assertGrades(
        offersAdapter(), for: ["amount": 0, "hour": 18, "isMember": true], are: ["inWindow": 0.5])
    }
  }

  @Test func aSpecWithNoScenariosDoesNotPassByRunningNone() async {
    let scenarios =
      FSMScenario.all(in: "specs/absent.fsm")
      + FSMScenario.all(in: "specs/signup.fsm", for: "Nobody")
      + FSMScenario.all(in: "specs/offers.fsm").prefix(1)
    #expect(scenarios.count == 3)
    for scenario in scenarios {
      await withKnownIssue { await assertScenario(signupAdapter(), scenario) }
    }
  }

  @Test func theSearchFeedSettlesEveryTime() async {
    let specs = load(path: projectRoot + "/specs/search-feed.fsm")
    for seed in 0..<200 {
      var options = CheckOptions()
      (options.seed, options.walkEvents) = (seed, 30)
      #expect(await CheckRun.inProcess([searchFeedAdapter()], specs, options: options).codes == [])
    }
  }
}
