import FSMModel
import FSMRunner
import Testing

struct PlantUMLReaderTests {
  @Test func stylingNotesAndCommentsAreSkipped() throws {
    let text = #"""
      @startuml(id=Lamp)
      title
        a --> nowhere
      end title
      legend right
        a --> nowhere
      endlegend
      <style>
        a --> nowhere
      </style>
      skinparam state
      {
        a --> nowhere
      }
      !procedure p()
      !endif
      !endprocedure
      !include other.puml
      note as N
        a --> nowhere
      end note
      a .. N
      ' fsm: unhandled ignored
      ' a --> nowhere
      [*] /' one '/ --> /' two
      '/ a
      a --> title : a \
      long label
      title --> a : back
      @enduml
      """#
    let expected = """
      18:1: '!include other.puml' is not followed; any states or arrows that it would add are missing [lossy-import]
      machine Lamp {
        initial a
        state a, title

        unhandled ignored

        a -> title on "a long label"
        title -> a on back
      }
      """
    #expect(try importedText(text, as: "m.puml") == expected)
  }

  @Test func arrowsMayBeDrawnInManyWays() throws {
    let text = #"""
      [*] -> a
      a -down-> b : one
      a <-l- b : two
      a -[#red,dashed]r-> c #pink : **three**
      c x-->o a : <color:red>four</color>
      c -[hidden]-> b
      c → "d e" : five\nsix
      "d e" ..> [*] : "<U+002F>seven"
      """#
    let expected = """
      machine m {
        initial a
        state a, b, c, "d e"
        final end

        a -> b on one
        b -> a on two
        a -> c on three
        c -> a on four
        c -> "d e" on "five six"
        "d e" -> end on "/seven"
      }
      """
    #expect(try importedText(text, as: "m.puml") == expected)
  }

  @Test func statesNestByBlockAndByDottedName() throws {
    let text = #"""
      @startuml
      state "Shown" as A #red;line:blue {
        [*] --> X
        X --> [H*] : deep
      }
      state B as "Other" { state Y }
      state C #pink : entry / in\nexit / out
      state _s9 as "Made up"
      frame F {
      state D <<choice>>
      }
      [*] --> A
      A.X --> B.X : over
      B.X --> A[H] : back
      B.Y --> A[H] : back
      @enduml
      """#
    let expected = """
      6:1: 'B' has no initial state, so it starts in 'Y', the first that no arrow leads to [lossy-import]
      machine m {
        initial A
        state A {
          initial X
          state X
          deep history "H*"
          history H
        }
        state B {
          initial Y
          state Y, X
        }
        state C {
          entry emit in
          exit emit out
        }
        state "Made up"
        state F {
          choice D
        }

        A.X -> "H*" on deep
        A.X -> B.X on over
        B.X -> H on back
        Y -> H on back
      }
      """
    #expect(try importedText(text, as: "m.puml") == expected)
  }

  @Test func eachDiagramOfAFileIsAMachine() throws {
    let text = """
      @startuml Twin
      [*] --> a
      @enduml
      @startuml Twin
      [*] --> b
      @enduml
      """
    let expected = """
      machine Twin {
        initial a
        state a
      }

      machine "Twin 2" {
        initial b
        state b
      }
      """
    #expect(try importedText(text, as: "m.puml") == expected)
  }

  @Test(arguments: [
    (
      "@startmindmap", "1:1: this is not a state diagram, which starts with @startuml [unsupported]"
    ),
    ("@startuml\na --> b", "1:1: this @startuml has no @enduml [syntax]"),
    (
      "participant A",
      "1:1: 'participant' belongs to another kind of diagram; this is not a state diagram [unsupported]"
    ),
    (
      "!ifdef X",
      "1:1: '!ifdef' decides which lines count, and the preprocessor is never run [unsupported]"
    ),
    ("/' open", "1:1: this comment is never closed [syntax]"),
    ("[*] --> a\na", "2:1: expected an arrow or ':', but found the end of the line [syntax]"),
    ("[*] --> a\na = b", "2:1: expected an arrow or ':', but found '= b' [syntax]"),
    ("[*] --> a\na --> b c", "2:1: expected ':' and a label, but found 'c' [syntax]"),
    ("[*] --> a\na -->", "2:1: expected a state's name, but found the end of the line [syntax]"),
    ("[*] --> a\na --> (b)", "2:1: expected a state's name, but found '(b)' [syntax]"),
    ("[*] --> a\n\"a --> b", "2:1: this name is empty or has no closing quote [syntax]"),
    ("[*] --> a\nstate a <<choice", "2:1: this '<<' has no '>>' [syntax]"),
    ("[*] --> a\nlegend", "2:1: this block is never ended [syntax]"),
  ])
  func eachFaultIsNamedAtItsLine(text: String, expected: String) throws {
    #expect(try importedText(text, as: "m.puml") == expected)
  }

  @Test func theFixturePlaysAsDrawn() throws {
    let trace = try formatFixture("player.puml").machine.trace("power play power power pause")
    #expect(trace.suffix(3) == ["-> Off", "-> Playing emit light", "-> Paused"])
  }
}
