import FSMAnalysis
import FSMModel
import Testing

struct SuggestedScenarioTests {
  @Test func onlyTheLastStepIsAssertedAndOnlyWhatCanBeTakenIsSuggested() throws {
    let text = try suggestions(
      """
      machine M {
        initial boot; state boot, a, b
        var n: 0...1 = 0
        boot -> a auto
        a -> b on go do n = 1
        b -> a on back if n == 1 emit bye
        b -> a on dead if n == 0
        b -> self on overflow do n += 1
      }
      """)

    #expect(
      text == """
        scenario "auto from boot" for M {
          expect in(a)
        }
        scenario "go from a" for M {
          go -> b
        }
        scenario "back from b [n == 1]" for M {
          go; back -> a emit bye
        }
        (none)
        (none)
        """)
  }

  @Test func everyStepIsAssertedWhereTheMachineHasChoices() throws {
    let text = try suggestions(
      "machine M { initial a; state a, b, c; a -> b or c on toss; c -> a on back }")

    #expect(
      text == """
        scenario "toss from a to b" for M {
          toss -> b
        }
        scenario "toss from a to c" for M {
          toss -> c
        }
        scenario "back from c" for M {
          toss -> c; back -> a
        }
        """)
  }

  @Test(arguments: [(198, true), (199, false)])
  func aVeryLongScenarioIsNotSuggested(count: Int, isSuggested: Bool) throws {
    let graph = try machine(
      """
      machine M {
        state a
        var n: 0...300 = 0
        a -> self on up if n < \(count) do n += 1
        a -> self on top if n == \(count)
      }
      """
    ).graph

    #expect((graph.suggestedScenario(for: 1) != nil) == isSuggested)
  }

  private func suggestions(_ text: String) throws -> String {
    let graph = try machine(text).graph
    return graph.machine.transitions.indices
      .flatMap { graph.suggestedScenario(for: $0) ?? ["(none)"] }
      .joined(separator: "\n")
  }
}
