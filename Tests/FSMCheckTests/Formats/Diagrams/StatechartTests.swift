import Testing

struct StatechartTests {
  @Test func aDescriptionIsTextUnlessItIsAnAction() throws {
    let text = """
      stateDiagram
      [*] --> a
      a : Just words
      a : onEnter: hello
      a : exit / bye
      a : do / spin
      a : tick / tock
      """
    let expected = """
      6:1: the activity 'do / spin' runs by itself while the state is active, and is left out [lossy-import]
      machine m {
        initial a
        state a {
          entry emit hello
          exit emit bye
        }

        a -> self on tick emit tock
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test func anAssignmentInADescriptionIsLeftOut() throws {
    let text = """
      [*] --> a
      a : x = 1;
      """
    let expected = """
      2:1: 'x = 1;' does not say when it runs, and is left out; write 'entry / …' if it is on entry [lossy-import]
      machine m {
        initial a
        state a
      }
      """
    #expect(try importedText(text, as: "m.puml") == expected)
  }

  @Test func anArrowWithNoEventGetsOne() throws {
    let text = """
      stateDiagram
      [*] --> a
      a --> b
      a --> c : [ready]
      state b {
        [*] --> inner
        inner --> [*] : finish
      }
      b --> c
      c --> a : again
      c --> [*]
      """
    let expected = """
      4:1: the arrow '[ready]' has no event, so its condition coming true is taken as the event 'ready' [lossy-import]
      11:1: 'c' has other ways on, and its arrow to [*] has no event, so that arrow is left out [lossy-import]
      machine m {
        initial a
        state a
        state b {
          initial inner
          state inner
          final end
        }
        state c

        a -> b on b
        a -> c on ready
        inner -> end on finish
        b -> c on done.state.b
        c -> a on again
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test func theWordsOnABranchAreItsCondition() throws {
    let text = """
      stateDiagram
      %% fsm: var n: 0...3 = 0
      state c <<choice>>
      [*] --> a
      a --> c : go
      c --> a : if n > 1
      c --> b : True
      c --> d : Otherwise
      """
    let expected = """
      7:1: the guard 'True' cannot be evaluated, so the implementation may go either way [lossy-import]
      machine m {
        initial a
        choice c
        state a, b, d

        var n: 0...3 = 0

        a -> c on go
        c -> a auto if n > 1
        c -> b auto maybe "True"
        c -> d auto else
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test func aDividerMakesRegions() throws {
    let text = """
      stateDiagram
      [*] --> a
      a --> [*] : x
      --
      alone
      --
      [*] --> b
      b --> c : y
      """
    let expected = """
      machine m {
        parallel regions {
          state "regions region 1" {
            initial a
            state a
            final end
          }
          state alone
          state "regions region 3" {
            initial b
            state b, c
          }
        }

        a -> end on x
        b -> c on y
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test func initialArrowsMayHaveLabelsAndRivals() throws {
    let text = """
      stateDiagram
      [*] --> a : boot / n = 1, hello
      state a {
        [*] --> b
        [*] --> c
      }
      state d {
        [*] --> e : / greet
      }
      state f {
        [*] --> b
      }
      """
    let expected = """
      2:1: the label 'boot' of an initial arrow is taken to describe the start, and is not an event [lossy-import]
      4:3: 'a' has several initial arrows, so it may start at any of them [lossy-import]
      11:3: 'b' is not inside 'f', as an id means one state in the whole diagram, so this initial arrow is left out [lossy-import]
      machine m {
        initial a
        entry emit hello
        state a {
          initial start
          state b, c
          choice start
        }
        state d {
          initial start2
          state e
          choice start2
        }
        state f

        var n: Int = 1

        start -> b or c auto
        start2 -> e auto emit greet
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test func stereotypesMarkStartsEndsAndHistories() throws {
    let text = """
      state s <<start>>
      state e <<end>>
      state p {
        state i <<initial>>
        state h <<history>>
        state x <<exitPoint>>
        h --> j
        i --> j : on
        j --> x : out
      }
      s --> h
      x --> e
      """
    let expected = """
      machine m {
        initial s
        choice s
        final e
        state p {
          initial i
          state i
          history h -> j
          choice x
          state j
        }

        i -> j on on
        j -> x on out
        s -> h auto
        x -> e auto
      }
      """
    #expect(try importedText(text, as: "m.puml") == expected)
  }
}
