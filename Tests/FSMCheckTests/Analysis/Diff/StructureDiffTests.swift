import FSMAnalysis
import FSMModel
import Testing

struct StructureDiffTests {
  @Test func statesArePairedByName() throws {
    let diff = try StructureDiff(
      machine("machine M { initial a; state a, gone, moved; state ends }"),
      machine(
        """
        machine M {
          initial a; state a; final ends
          state added { state moved; entry emit hello; exit emit bye }
        }
        """))

    let text = lines(diff.states, old: diff.old.describe(state:), new: diff.new.describe(state:))

    #expect(
      text == """
        state a (initial) | state a (initial)
        state ends ~ final ends
        nothing | state added (entry emit hello; exit emit bye)
        state moved ~ state moved (in added; initial)
        state gone | nothing
        """)
  }

  @Test func transitionsArePairedByGuardBeforeTheyArePairedByEventAlone() throws {
    let head = "machine M { initial a; state a, b; var n: 0...9 = 0"
    let diff = try StructureDiff(
      machine(
        """
        \(head)
          a -> b on x if n < 1
          a -> b on x if n > 5
          b -> a on same
          b -> a on gone
          ** -> a on reset
        }
        """),
      machine(
        """
        \(head)
          b -> a on same
          a -> b on x if n < 2
          a -> a on x if n > 5
          b -> b on added
          ** -> a on reset do n = 0
        }
        """))

    let text = lines(
      diff.transitions, old: diff.old.describe(transition:), new: diff.new.describe(transition:))

    #expect(
      text == """
        b -> a on same | b -> a on same
        a -> b on x if n < 1 ~ a -> b on x if n < 2
        a -> b on x if n > 5 ~ a -> a on x if n > 5
        nothing | b -> b on added
        ** -> a on reset ~ ** -> a on reset do n = 0
        b -> a on gone | nothing
        """)
  }

  private func lines(
    _ pairs: [StructureDiff.Pair], old: (Int) -> String, new: (Int) -> String
  ) -> String {
    pairs.map { pair in
      let sign = pair.isChanged ? "~" : "|"
      return "\(pair.old.map(old) ?? "nothing") \(sign) \(pair.new.map(new) ?? "nothing")"
    }
    .joined(separator: "\n")
  }
}
