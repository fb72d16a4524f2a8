import FSMModel
import FSMRunner
import Testing

struct MarkdownReaderTests {
  @Test func everyKindOfFenceIsSearched() throws {
    let text = """
      ```mermaid``` is not a fence.
      ````text
      ```mermaid
      ````
      ::: mermaid
      stateDiagram
      [*] --> colons
      :::
      > ~~~ {.puml}
      > [*] --> quoted
      > ~~~
      ```plantuml
      Alice -> Bob
      ```
      """
    let expected = """
      machine m {
        initial colons
        state colons
      }

      machine "m 2" {
        initial quoted
        state quoted
      }
      """
    #expect(try importedText(text, as: "m.md") == expected)
  }

  @Test(arguments: [
    (
      "# Nothing",
      "1:1: this file has no decision table, and no fenced ```mermaid or ```plantuml block with a state diagram [unsupported]"
    ),
    (
      "```mermaid\ngraph LR\n```",
      "2:1: this is a flowchart, not a state diagram; a Mermaid state diagram starts with 'stateDiagram-v2' [unsupported]"
    ),
    (
      "```mermaid\n```",
      "1:1: this is '```mermaid', not a state diagram; a Mermaid state diagram starts with 'stateDiagram-v2' [unsupported]"
    ),
  ])
  func aFileWithNoStateDiagramSaysWhy(text: String, expected: String) throws {
    #expect(try importedText(text, as: "m.md") == expected)
  }

  @Test func oneDiagramOfSeveralIsChosenByItsHeading() throws {
    let file = Spelling.quoted("\(fixtures)/Formats/two-diagrams.md#the-lamp")
    let lamp = try load("machine Lamp from \(file) { require can reach Lit }")
    #expect(try lamp.machine.trace("Lit") == ["Dark", "-> Lit"])
    #expect(try lamp.machine.transitions[0].position.line == 21)
    #expect(
      lamp.findings.map(\.message) == [
        "'two-diagrams' has no initial state, so it starts in 'Dark', the first that is mentioned"
      ])
  }

  @Test func aFileOfSeveralDiagramsNeedsAChoice() throws {
    let workspace = try Workspace([
      "two.md": contents("\(fixtures)/Formats/two-diagrams.md"),
      "spec.fsm": #"machine M from "two.md""#,
    ])
    let errors = load(path: workspace.path + "/spec.fsm").findings.filter(\.isError)
    #expect(
      errors.map(\.message) == [#"'two.md' has 2 machines; write "two.md#two" or "two.md#two 2""#])
  }
}
