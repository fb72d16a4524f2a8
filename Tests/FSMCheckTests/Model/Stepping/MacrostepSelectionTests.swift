import FSMModel
import Testing

struct MacrostepSelectionTests {
  @Test func aWildcardSourceGivesWayAndSkipsFinalStates() throws {
    let subject = try machine(
      """
      machine M {
        initial a; state a, b, c; final z
        * -> z on x; a -> b on x; b -> c on x if false
      }
      """)

    #expect(subject.trace("x x x") == ["a", "-> b", "-> z", "not taken"])
    #expect(
      subject.transitions.indices.map(subject.spelling(ofTransition:)) == [
        "b -> z on x", "c -> z on x", "a -> b on x", "b -> c on x if false",
      ])
  }

  @Test func anOrderedMachineTakesTheFirstMatch() throws {
    let subject = try machine(
      """
      machine M {
        ordered; initial a; state a, b, c
        a -> b on error.*
        a -> c on *
        b -> a on *
      }
      """)

    #expect(subject.trace("error.net x errors") == ["a", "-> b", "-> a", "-> c"])
  }

  @Test(arguments: [
    ("a -> b or c on x", ["-> b", "-> c"]),
    (#"a -> b on x maybe "so""#, ["-> b", "not taken"]),
    (#"a -> b on x maybe "so"; a -> c on x else"#, ["-> b", "-> c"]),
    ("a -> b on x; a -> c on x else", ["-> b"]),
    (#"a -> k on x; k -> b auto maybe "so"; k -> c auto maybe "not""#, ["-> b", "-> c"]),
    ("a -> b on x; b -> self or c auto", ["-> b -> c", "-> b -> c"]),
  ])
  func everyFreeChoiceIsFollowed(arrows: String, ways: [String]) throws {
    let subject = try machine("machine M { initial a; state a, b, c; choice k; \(arrows) }")

    #expect(firstSteps(of: subject).map { subject.summary(ofFirst: $0) } == ways)
  }

  @Test func transitionsThatAreEnabledTogetherOverlap() throws {
    let subject = try machine("machine M { initial a; state a, b; a -> a on x; a -> b on x }")
    let overlaps = firstSteps(of: subject).map { $0.overlaps.map { [$0.first, $0.second] } }

    #expect(overlaps == [[[0, 1]], [[0, 1]]])
  }

  @Test(arguments: [
    ("l1 -> l2 on x; r1 -> r2 on x", ["-> l2, r2"]),
    ("l1 -> a on x; r1 -> b on x", ["-> a"]),
    ("p -> a on x; r1 -> r2 on x", ["-> l1, r2"]),
    ("p -> a or b on x", ["-> a", "-> b"]),
    ("* -> a on x; r1 -> r2 on x", ["-> l1, r2"]),
    ("* -> a on x emit once", ["-> a emit once"]),
  ])
  func regionsMoveTogetherUnlessTheyConflict(arrows: String, ways: [String]) throws {
    let subject = try machine(
      """
      machine M {
        initial p; state a, b
        parallel p { state l { state l1, l2 }; state r { state r1, r2 } }
        \(arrows)
      }
      """)

    #expect(firstSteps(of: subject).map { subject.summary(ofFirst: $0) } == ways)
  }

  @Test func aWildcardCountsAsTakenInEachRegion() throws {
    let subject = try machine(
      "machine M { initial p; parallel p { state l, r }; final z; * -> z on x }")
    let taken = firstSteps(of: subject).flatMap(\.route.transitions)

    #expect(taken.map(subject.spelling(ofTransition:)) == ["r -> z on x", "l -> z on x"])
  }

  private func firstSteps(of subject: Machine) -> [Step] {
    subject.steps(from: subject.starts()[0].configuration, on: Signal("x"))
  }
}
