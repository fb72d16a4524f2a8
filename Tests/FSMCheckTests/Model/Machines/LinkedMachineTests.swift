import FSMModel
import Testing

struct LinkedMachineTests {
  @Test func eachTransitionHasItsOwnSpelling() throws {
    let subject = try machine(
      """
      machine M {
        initial a; state a
        parallel p { state l, r }
        a -> l, r or self on x, y.* maybe "so"
        ** -> a on z else
        l -> a auto if in(r)
      }
      """)

    #expect(
      subject.transitions.indices.map(subject.spelling(ofTransition:)) == [
        #"a -> l, r on x maybe "so""#,
        #"a -> self on x maybe "so""#,
        #"a -> l, r on y.* maybe "so""#,
        #"a -> self on y.* maybe "so""#,
        "** -> a on z else",
        "l -> a auto if in(r)",
      ])
  }

  @Test func theLastExceptionThatAppliesSetsThePolicy() throws {
    let subject = try machine(
      "machine M { initial a; state a, b; a -> b on x; ignore x in *; exclude x in b }")
    let configurations = subject.play([Signal("x")]).map(\.configuration)

    #expect(configurations.map { subject.policy(for: "x", in: $0) } == [.ignored, .unspecified])
    #expect(subject.policy(for: "y", in: configurations[0]) == .rejected)
  }

  @Test func eventsAreListedInOrderWithTheirOrigins() throws {
    let subject = try machine(
      """
      machine M {
        state a
        event declared
        a -> self on other raise inner, declared
        a -> self on inner, error.*, late.*, late
        a -> self on * else
      }
      """)

    #expect(
      subject.events.map { "\($0.name.text) \($0.origin)" } == [
        "declared external", "other external", "inner raised", "error implied", "late external",
        "other_ implied",
      ])
  }
}
