import FSMModel
import Testing

struct StateLayoutTests {
  @Test func aMachineNeedsStates() throws {
    let spec = """
      machine M { event x }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        1:9: 'M' has no states [syntax]
        """)
  }

  @Test func aMachineThatIsRunMustExist() throws {
    let spec = """
      machine Main { state a runs Mian }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        1:29: there is no machine 'Mian'; did you mean 'Main'? [unknown-name]
        """)
  }

  @Test func aMachineCannotRunItself() throws {
    let spec = """
      machine M { state a runs N }
      machine N { state b runs N }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        2:26: 'N' would run itself: N runs N [type]
        """)
  }

  @Test func aDiscoveredMachineCannotBeRun() throws {
    let spec = """
      machine M { state a runs N }
      machine N from implementation
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        1:26: 'N' comes from the implementation, so no other machine can run it [unsupported]
        """)
  }

  @Test func aStateThatRunsAMachineHasNoOtherStates() throws {
    let spec = """
      machine M { state a runs N { state b } }
      machine N { state c }
      """

    #expect(
      try ModelText.mistakes(in: spec) == """
        1:19: 'a' cannot have states of its own inside it [syntax]
        """)
  }

  @Test func theDepthOfRunsIsBounded() throws {
    let chain = (0...100).map { "machine M\($0) { state a runs M\($0 + 1) }" }

    #expect(
      try ModelText.mistakes(in: chain.joined(separator: "\n"))
        == "101:22: this is nested more than 100 levels deep [too-large]")
  }

  @Test func theNumberOfRunsIsBounded() throws {
    let doubling = (0..<9).map {
      "machine M\($0) { state a runs M\($0 + 1); state b runs M\($0 + 1) }"
    }
    let spec = doubling.joined(separator: "\n") + "\nmachine M9 { state a }"

    #expect(
      try ModelText.mistakes(in: spec)
        == "1:9: this runs more than 500 machines, with all that they run [too-large]")
  }
}
