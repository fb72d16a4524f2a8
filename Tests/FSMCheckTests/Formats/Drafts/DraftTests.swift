import Testing

struct DraftTests {
  @Test func aMissingInitialStateIsInferred() throws {
    let text = """
      stateDiagram
      state a {
        b --> c : x
        c --> b : y
      }
      first --> a : go
      """
    let expected = """
      1:1: 'm' has no initial state, so it starts in 'first', the first that no arrow leads to [lossy-import]
      2:1: 'a' has no initial state, so it starts in 'b', the first that is mentioned [lossy-import]
      machine m {
        initial first
        state a {
          initial b
          state b, c
        }
        state first

        b -> c on x
        c -> b on y
        first -> a on go
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test func rivalArrowsBecomeAlternativesAndElses() throws {
    let text = """
      stateDiagram
      [*] --> a
      a --> b : either
      a --> c : either
      a --> c : either
      b --> a : guarded [ok]
      b --> c : guarded
      c --> a : free / one
      c --> b : free / two
      """
    let expected = """
      5:1: the arrow on line 5 repeats another, and counts once [lossy-import]
      6:1: the guard 'ok' cannot be evaluated, so the implementation may go either way [lossy-import]
      machine m {
        initial a
        state a, b, c

        a -> b or c on either
        b -> a on guarded maybe "ok"
        b -> c on guarded else
        c -> a on free maybe "by choice" emit one
        c -> b on free emit two
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test func anOrderedDiagramKeepsItsRivals() throws {
    let text = """
      stateDiagram
      %% fsm: ordered
      [*] --> a
      a --> b : x / one
      a --> c : x / two
      """
    let expected = """
      machine m {
        initial a
        state a, b, c

        ordered

        a -> b on x emit one
        a -> c on x emit two
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test func aMadeUpNameAvoidsThoseThatAreTaken() throws {
    let text = """
      stateDiagram
      [*] --> end
      end --> end2 : x
      end2 --> [*] : y
      """
    let expected = """
      machine m {
        initial end
        state end, end2
        final end3

        end -> end2 on x
        end2 -> end3 on y
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }
}
