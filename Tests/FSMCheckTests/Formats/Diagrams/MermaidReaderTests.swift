import FSMModel
import FSMRunner
import Testing

struct MermaidReaderTests {
  @Test func stylingNotesAndCommentsAreSkipped() throws {
    let text = """
      ---
      title: "The #35;1 lamp"
      ---
      %%{init: {
        "theme": "dark"}}%%
      stateDiagram-v2
        direction LR
        accDescr {
          a --> nowhere
        }
        note left of a
          a --> nowhere
        end note
        note right of a : one line
        # Not a statement
        [*]:::cold --> a:::warm %% a comment
        a --> class : go
        class --> a : back
      """
    let expected = """
      machine "The #1 lamp" {
        initial a
        state a, class

        a -> class on go
        class -> a on back
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test func statementsMayShareALine() throws {
    let text = """
      stateDiagram; [*] --> a; a → b : x;
      state b { [*] --> c; c —> d }
      d --> a : "y#59;"
      a --> d : one<br/>two#33;
      """
    let expected = """
      machine m {
        initial a
        state a
        state b {
          initial c
          state c, d
        }

        a -> b on x
        c -> d on d
        d -> a on "y;"
        a -> d on "one two!"
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test func aDisplayNameCountsOnlyForAMadeUpId() throws {
    let text = """
      stateDiagram
      state "Long name" as a
      state "Other #47; name" as _s2
      state "No id"
      {
        inner
      }
      state c [[choice]]
      state e : entry / hello
      %% fsmcheck: state h <<history>>
      [*] --> a
      a --> _s2 : x
      _s2 --> c : y
      c --> inner
      """
    let expected = """
      machine m {
        initial a
        state a, "Other / name"
        state "No id" {
          state inner
        }
        choice c
        state e {
          entry emit hello
        }
        history h

        a -> "Other / name" on x
        "Other / name" -> c on y
        c -> inner auto
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test func aStateMovesIntoTheBlockThatUsesIt() throws {
    let text = """
      stateDiagram
      [*] --> Idle
      Idle --> Busy : go
      Idle --> Listed : list
      On --> Idle : off
      state On {
        [*] --> Busy
        Busy --> Idle : stop
        Listed
      }
      """
    let expected = """
      machine m {
        initial Idle
        state Idle
        state On {
          initial Busy
          state Busy, Listed
        }

        Idle -> Busy on go
        Idle -> Listed on list
        On -> Idle on off
        Busy -> Idle on stop
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test(arguments: [
    ("%% only a comment", "1:1: this Mermaid diagram is empty [syntax]"),
    (
      "flowchart TD\na --> b",
      "1:1: this is a flowchart, not a state diagram; a Mermaid state diagram starts with 'stateDiagram-v2' [unsupported]"
    ),
    (
      "sequenceDiagram",
      "1:1: this is 'sequenceDiagram', not a state diagram; a Mermaid state diagram starts with 'stateDiagram-v2' [unsupported]"
    ),
    ("stateDiagram", "1:1: this machine has no states [syntax]"),
    ("stateDiagram\n[*] --> a\na -> b", "3:1: expected '-->' or ':', but found '-> b' [syntax]"),
    (
      "stateDiagram\n[*] --> a\n[*]",
      "3:1: expected '-->' or ':', but found the end of the line [syntax]"
    ),
    (
      "stateDiagram\n[*] --> a\na --> ",
      "3:1: expected a state's id, but found the end of the line [syntax]"
    ),
    ("stateDiagram\n[*] --> a\na --> a c", "3:1: expected ':' and a label, but found 'c' [syntax]"),
    ("stateDiagram\n[*] --> a\n{", "3:1: this '{' follows no state [syntax]"),
    ("stateDiagram\n[*] --> a\n}", "3:1: this '}' closes nothing [syntax]"),
    ("stateDiagram\n[*] --> a\nstate a {", "2:1: the block of 'a' is never closed [syntax]"),
    ("stateDiagram\n[*] --> a\nstate \"a", "3:1: this name has no closing quote [syntax]"),
    (
      "stateDiagram\n[*] --> a\nstate a b",
      "3:1: expected '{' or the end of the line after a state's id, but found 'b' [syntax]"
    ),
    ("stateDiagram\n[*] --> a\nnote left of a", "3:1: this note is never ended [syntax]"),
    ("stateDiagram\n[*] --> a\naccDescr {", "3:1: this accdescr is never ended [syntax]"),
    ("stateDiagram\n[*] --> a\n\"\" --> a", "3:1: a state's name cannot be empty [syntax]"),
  ])
  func eachFaultIsNamedAtItsLine(text: String, expected: String) throws {
    #expect(try importedText(text, as: "m.mmd") == expected)
  }

  @Test func theFixturePlaysAsDrawn() throws {
    let specs = formatFixture("player.mmd")
    #expect(
      try specs.machine.trace("power play louder louder stop") == [
        "Off (volume: 1)",
        "-> Paused, Heard",
        "-> Playing, Heard emit startMotor, light",
        "-> Playing, Heard (volume: 2)",
        "not taken",
        "-> Paused, Heard",
      ])
    #expect(specs.findings.map(\.code) == [.lossyImport])
    #expect(specs.findings.map(\.position?.line) == [20])
  }

  @Test func anArrowBackOutDoesNotPullAStateInside() throws {
    let text = """
      stateDiagram
      [*] --> Idle
      Idle --> On : go
      state On {
        [*] --> Busy
        Busy --> Idle : stop
      }
      """
    #expect(try load(text, as: "m.mmd").machine.states[0].children.count == 2)
  }
}
