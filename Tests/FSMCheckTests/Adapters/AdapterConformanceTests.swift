import ExampleAdapters
import FSMCheck
import FSMRunner
import Testing

/// What a whole run makes of an adapter.
struct AdapterConformanceTests {
  private func codes(
    _ adapter: some MachineAdapter, against spec: String = DeskLamp.spec()
  ) async throws -> [String] {
    try await load(spec).check(adapter).codes
  }

  @Test func everyWayOfRejectingIsUnderstood() async throws {
    let bySink = DeskLamp.adapter { $0.after($1) ?? .broken }
    let silent = DeskLamp.adapter { $0.after($1) ?? $0 }
    let byCallback = ReducerAdapter("Lamp", initial: DeskLamp.off, events: DeskLamp.Press.allCases)
    {
      lamp, press, recorder in
      if lamp.after(press) == nil { recorder.reject() }
      return lamp.after(press) ?? lamp
    }

    #expect(try await codes(DeskLamp.adapter()) == [])
    #expect(try await codes(bySink.rejects(.byEntering(where: \.isBroken))) == [])
    #expect(try await codes(silent.rejects(.silently)) == [])
    #expect(try await codes(byCallback.rejects(.byCallback)) == [])
  }

  @Test func onlyTheDeclaredErrorIsARejection() async throws {
    let throwing = DeskLamp.adapter { lamp, press in
      guard let next = lamp.after(press) else { throw DeskLamp.Refused() }
      return next
    }

    #expect(try await codes(throwing.rejects(.byThrowing(DeskLamp.Refused.self))) == [])
    #expect(
      try await codes(throwing.rejects(.byThrowing(DeskLamp.Unplugged.self))).distinct == ["crash"])
  }

  @Test func anUnchangedStateIsNotARejection() async throws {
    let silent = DeskLamp.adapter { $0.after($1) ?? $0 }

    #expect(try await codes(silent) == ["mismatch"])
    #expect(try await codes(silent, against: DeskLamp.spec(declaring: "unhandled ignored")) == [])
  }

  @Test func whatTheAdapterCannotDoIsAnErrorOfTheAdapter() async throws {
    let lamp = DeskLamp.adapter()
    let showsNothing = ObjectAdapter(
      "Lamp", events: DeskLamp.Press.allCases, make: { 0 }, send: { _, _ in },
      state: { _ -> DeskLamp? in nil })
    let readsWrongArgument = lamp.event("up") { try $0.soft ? .up : .down }
    let misspelt = DeskLamp.spec().replacing("down", with: "dwon")
    let withArgument = DeskLamp.spec(declaring: "event up(hard: Bool)")

    #expect(try await codes(showsNothing) == ["adapter"])
    #expect(try await codes(lamp, against: misspelt) == ["adapter"])
    #expect(try await codes(lamp, against: withArgument) == ["adapter"])
    #expect(try await codes(readsWrongArgument, against: withArgument) == ["adapter"])
  }

  @Test func anEventThatTheSpecNeverMentionsIsStillSent() async throws {
    let spec = "machine Lamp { initial off; state off; final on; off -> on on up }"
    #expect(try await codes(DeskLamp.adapter(), against: spec) == ["mismatch"])
  }

  @Test func theSearchFeedSettlesEveryTime() async {
    let specs = load(path: projectRoot + "/specs/search-feed.fsm")
    for seed in 0..<200 {
      var options = CheckOptions.shallow
      options.seed = seed
      options.walkEvents = 30
      #expect(await CheckRun.inProcess([searchFeedAdapter()], specs, options: options).codes == [])
    }
  }
}
