import FSMFormats
import FSMModel
import FSMRunner
import Testing

struct ImportContextTests {
  private let context = ImportContext(file: "in/flows.puml", diagnostics: Diagnostics())

  private func names(choosing chosen: String?) throws -> [String] {
    let text = """
      @startuml
      [*] --> a
      @enduml
      @startuml
      title Sign in
      [*] --> b
      @enduml
      """
    let name = chosen.map { Name($0, at: SourcePosition(file: "spec.fsm")) }
    return try context.read(text, as: .plantuml, chosen: name).machines.map(\.name.text)
  }

  @Test func machinesWithOneNameAreNumbered() throws {
    #expect(try names(choosing: nil) == ["flows", "flows 2"])
  }

  @Test(arguments: ["flows 2", "sign-in", "2"])
  func aMachineIsChosenByNameTitleOrNumber(chosen: String) throws {
    #expect(try names(choosing: chosen) == ["flows 2"])
  }

  @Test(arguments: ["0", "3"])
  func aChoiceOfNoMachineListsThoseThatThereAre(chosen: String) {
    let error = #expect(throws: Finding.self) { try names(choosing: chosen) }
    #expect(
      error?.message == """
        there is no machine in 'in/flows.puml' named '\(chosen)'; \
        the choices are 'flows', 'flows 2'
        """)
  }

  @Test func dotNeedsGraphviz() {
    let error = #expect(throws: Finding.self) { try context.read("digraph {}", as: .dot) }
    #expect(
      error?.message == """
        reading DOT takes Graphviz, which tests do not link; \
        convert it first: fsmcheck convert FILE --to fsm
        """)
  }

  @Test(arguments: [
    ("m.mmd", "stateDiagram\n", "state a {\n"),
    ("m.puml", "state a", ".a"),
    ("m.scxml", "", "<scxml>"),
    ("m.dot", "digraph ", "{"),
  ])
  func nestingIsBounded(name: String, start: String, level: String) throws {
    let text = start + String(repeating: level, count: 200)
    let findings = try load(text, as: name).findings
    #expect(findings.map(\.message) == ["this is nested more than 100 levels deep"])
  }

  @Test(arguments: [
    (
      "m.mmd", "stateDiagram\n[*] --> a\na --> b : POST /orders\nb --> a : x/y",
      [#"a -> b on "POST /orders""#, "b -> a on x emit y"], 1
    ),
    (
      "m.dot", #"digraph { i [shape=point]; i -> a; a -> b [label="coin in\n(50)" dir=both] }"#,
      [#"a -> b on "coin in (50)""#, #"b -> a on "coin in (50)""#], 0
    ),
    (
      "m.dot", #"digraph { __start0 -> a; a -> b [label="x/p, y/q"]; b -> a [label="x,y/r"] }"#,
      ["a -> b on x emit p", "a -> b on y emit q", "b -> a on x emit r", "b -> a on y emit r"], 0
    ),
    (
      "m.dot", #"digraph { i [shape=point]; i -> a; a -> b [label="/"]; b -> a [label=","] }"#,
      [#"a -> b on "/""#, #"b -> a on ",""#], 0
    ),
    (
      "m.puml", "@startuml\nstate A.X\n[*] --> A\nX x-up-> A.Y : go\nY <-l- X : on\n@enduml",
      ["X -> Y on go", "X -> Y on on"], 1
    ),
    (
      "m.json",
      #"{"predictableActionArguments": true, "states": {"a": {"on": [{"event": "x", "target": "a"}]}}}"#,
      ["a -> a on x"], 0
    ),
    (
      "m.json",
      #"{"initial": {"target": "a", "actions": "hi"}, "states": {"a": {"on": {"x": "a"}}}}"#,
      ["start -> a auto emit hi", "a -> self on x"], 1
    ),
  ])
  func everydaySpellingsMeanWhatTheirAuthorsDid(
    name: String, text: String, transitions: [String], warningCount: Int
  ) throws {
    let specs = try load(text, as: name)
    #expect(try specs.machine.spelledTransitions == transitions)
    #expect(specs.findings.count == warningCount)
  }

  @Test(arguments: [
    (
      "m.scxml", "<scxml><state id='a'>",
      "not valid XML: the file ends too early (<state> on line 1 is never closed)"
    ),
    (
      "m.scxml", "<scxml><state id='a'></scxml>",
      "not valid XML: expected the end of <state> from line 1"
    ),
    ("m.xml", "<html/>", "this XML is not a state machine: its root is 'html', not 'scxml'"),
    (
      "m.scxml", "<!DOCTYPE s [<!ENTITY e SYSTEM 'file:///x'>]><scxml><state id='&e;'/></scxml>",
      "the entity '&e;' is not one of XML's own, and no other is ever resolved"
    ),
    ("m.json", #"{"states": "#, "not valid JSON: the text ends where a value should follow"),
    (
      "m.fsm", #"machine M from "m.fsm""#,
      "'M' comes from 'm.fsm', which leads back here in a cycle"
    ),
  ])
  func whatIsNotAMachineIsRefusedWithTheCause(name: String, text: String, cause: String) throws {
    let findings = try load(text, as: name).findings
    #expect(Verdict(of: findings) == .invalid)
    #expect(findings.map(\.message) == [cause])
  }
}
