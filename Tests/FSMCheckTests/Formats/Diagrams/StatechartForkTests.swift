import FSMModel
import FSMRunner
import Testing

struct StatechartForkTests {
  @Test func branchesBecomeRegions() throws {
    let text = """
      stateDiagram
      state f <<fork>>
      state j <<join>>
      [*] --> f
      f --> a : ignored
      f --> b
      a --> a2 : x
      a2 --> j : y
      b --> j : z
      b --> [*] : quit
      j --> c
      """
    let expected = """
      5:1: the labels on the arrows out of the fork 'f' are left out [lossy-import]
      machine m {
        initial f
        parallel f {
          state "f region 1" {
            initial a
            state a, a2
            final "a done"
          }
          state "f region 2" {
            initial b
            state b
            final "b done", end
          }
        }
        choice j
        state c

        a -> a2 on x
        a2 -> "a done" on y
        b -> "b done" on z
        b -> end on quit
        j -> c auto
        f -> j on done.state.f
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test func aForkInsideABranchIsOneStateOfIt() throws {
    let text = """
      stateDiagram
      state f <<fork>>
      state j <<join>>
      [*] --> f
      state g <<fork>>
      state k <<join>>
      f --> a
      f --> g
      g --> b
      g --> c
      b --> k : x
      c --> k : y
      k --> j
      a --> j : z
      j --> d
      """
    let expected = """
      machine m {
        initial f
        parallel f {
          state "f region 1" {
            initial a
            state a
            final "a done"
          }
          state "f region 2" {
            initial g
            parallel g {
              state "g region 1" {
                initial b
                state b
                final "b done"
              }
              state "g region 2" {
                initial c
                state c
                final "c done"
              }
            }
            choice k
            final "g done"
          }
        }
        choice j
        state d

        b -> "b done" on x
        c -> "c done" on y
        k -> "g done" auto
        a -> "a done" on z
        j -> d auto
        g -> k on done.state.g
        f -> j on done.state.f
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test func regionsThatAreDrawnAreEnteredAndAwaited() throws {
    let text = """
      stateDiagram
      state f <<fork>>
      state j <<join>>
      [*] --> f
      state p {
      a --> a2 : x
      --
      b --> b2 : y
      }
      f --> a
      f --> b
      a2 --> j
      b2 --> j
      j --> c
      """
    let expected = """
      7:1: 'p region 1' has no initial state, so it starts in 'a', the first that no arrow leads to [lossy-import]
      7:1: 'p region 2' has no initial state, so it starts in 'b', the first that no arrow leads to [lossy-import]
      machine m {
        initial f
        choice f, j
        parallel p {
          state "p region 1" {
            initial a
            state a, a2
          }
          state "p region 2" {
            initial b
            state b, b2
          }
        }
        state c

        f -> a, b auto
        a2 -> j auto if in(b2)
        a -> a2 on x
        b -> b2 on y
        j -> c auto
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test func aJoinOfPlainStatesDoesNotWait() throws {
    let text = """
      stateDiagram
      state f <<fork>>
      state j <<join>>
      [*] --> f
      f --> a
      a --> b : x
      a --> j : y
      b --> j : y
      j --> c
      """
    let expected = """
      7:1: the arrows into the join 'j' do not come from parallel regions, so it does not wait [lossy-import]
      machine m {
        initial f
        choice f, j
        state a, b, c

        f -> a auto
        a -> b on x
        a -> j on y
        b -> j on y
        j -> c auto
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test(arguments: [
    (
      "stateDiagram\nstate f <<fork>>\nstate j <<join>>\n[*] --> f\nf --> a\nf --> b\na --> b : x",
      "2:1: the branches of the fork 'f' share states or lead back to it; end each one at a join [unsupported]"
    ),
    (
      "stateDiagram\nstate f <<fork>>\nstate j <<join>>\nstate k <<join>>\nf --> a\nf --> b\na --> j\nb --> k",
      "2:1: the branches of the fork 'f' end at different joins [unsupported]"
    ),
    (
      "stateDiagram\nstate j <<join>>\nstate p {\na\n--\nb\n}\na --> j : x\nb --> j",
      "8:1: an arrow from a region into a join cannot have a label [unsupported]"
    ),
  ])
  func whatRegionsCannotSayIsRefused(text: String, expected: String) throws {
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test func aForkRunsItsBranchesSideBySide() throws {
    let text = """
      stateDiagram
      state f <<fork>>
      state j <<join>>
      [*] --> f
      f --> a
      f --> b
      a --> j : x
      b --> j : y
      j --> c
      """
    let trace = try load(text, as: "m.mmd").machine.trace("x y")
    #expect(trace == ["a, b", "-> a done, b", "-> b done -> c"])
  }
}
