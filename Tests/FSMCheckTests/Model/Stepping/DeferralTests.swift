import FSMModel
import Testing

struct DeferralTests {
  static let player = """
    machine M {
      initial busy
      state busy { initial loading; state loading, seeking }
      state ready
      defer a, b in busy
      defer c in loading
      loading -> seeking on seek
      busy -> ready on done
      busy -> self on c emit outer
      seeking -> self on b emit inner
      ready -> self on a emit first
      ready -> busy on b emit second
    }
    """

  @Test(arguments: [
    ("a b done", ["loading", "deferred", "deferred", "-> ready -> loading emit first, second"]),
    (
      "b a done done",
      ["loading", "deferred", "deferred", "-> ready -> loading emit second", "-> ready emit first"]
    ),
    ("c seek", ["loading", "deferred", "-> seeking emit outer"]),
    ("a b seek", ["loading", "deferred", "deferred", "-> seeking emit inner"]),
    ("c done c", ["loading", "deferred", "-> ready", "not taken"]),
  ])
  func eventsWaitInOrderForAStateThatDoesNotDeferThem(events: String, trace: [String]) throws {
    #expect(try machine(Self.player).trace(events) == trace)
  }

  @Test func testsStopWhenSeveralAreWaiting() throws {
    let steps = try machine(Self.player).play(Array(repeating: Signal("a"), count: 4))
    #expect(steps.map(\.bound) == [nil, nil, nil, nil, .deferredEvents])
  }

  @Test func aDeferredEventKeepsItsArgumentsAndIsOnlySampled() throws {
    let subject = try machine(
      """
      machine M {
        initial a; state a, b; event go(n: Int); defer go in a
        a -> b on ready; b -> self on go if n % 7 == 3 emit got(n: n)
      }
      """)
    let steps = subject.play([Signal("go", arguments: ["n": .int(10)]), Signal("ready")])
    #expect(steps.last?.outputs.spelled == "got(n: 10)")
    #expect(subject.graph.sampled == ["go(n)"])
  }

  @Test func codeThatRejectsOneIsWrong() async throws {
    let result = try await run(Self.player, changing: "defer a, b", to: "defer b")
    #expect(
      result.headlines.contains("M rejected 'a' in 'loading'; the spec says that it is deferred"))
  }
}
