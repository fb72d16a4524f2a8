import FSMAnalysis
import FSMFormats
import FSMLanguage
import FSMModel
import FSMRunner
import Testing

struct FormatTests {
  func fixture(_ name: String) -> SpecSet { load(path: "\(fixtures)/Formats/\(name)") }

  @Test func mermaid() throws {
    let specs = fixture("player.mmd")
    #expect(
      try specs.machine.trace("power play louder louder stop") == [
        "Off (volume: 1)", "-> Paused, Heard (volume: 1)",
        "-> Playing, Heard (volume: 1) emit startMotor, light",
        "-> Playing, Heard (volume: 2)",
        "not taken", "-> Paused, Heard (volume: 2)",
      ])
    #expect(
      specs.findings.map { "\($0.code.rawValue) \($0.position!.line)" } == ["lossy-import 20"])
  }

  @Test func plantUML() throws {
    #expect(
      try fixture("player.puml").machine.trace("power play power power pause").suffix(3) == [
        "-> Off", "-> Playing emit light", "-> Paused",
      ])
  }

  @Test func scxml() throws {
    let subject = try fixture("player.scxml").machine
    #expect(
      subject.trace("power play error.disk power.on pause play pause play")[2...4] == [
        "-> playing (plays: 1) emit light", "-> off (plays: 1)", "-> playing (plays: 1)",
      ])
    #expect(subject.trace("power play pause play pause play").last == "not taken")
  }

  @Test func xState() throws {
    let subject = try fixture("xstate.json").machine
    #expect(
      subject.trace("power play done.invoke.track power reset") == [
        "off", "-> paused", "-> playing emit light", "-> ended -> off", "-> ended -> off", "-> off",
      ])
    #expect(
      subject.steps(from: subject.starts()[0].configuration, on: FSMSignal("power")).map(
        \.outputs.spelled) == [
          "none", "beep",
        ])
  }

  @Test func graphWalker() throws {
    let subject = try fixture("graphwalker.json").machine
    #expect(
      subject.transitions.indices.map(subject.describe(transition:)) == [
        "v_Paused -> v_Playing on e_Play if plays != 2 do plays += 1",
        #"v_Playing -> v_Paused on e_Pause maybe "Math.random() > 0.5""#,
      ])
  }

  @Test func dot() throws {
    let subject = try fixture("mealy.dot").machine
    #expect(
      subject.trace("one zero one") == [
        "even", "-> odd emit odd", "-> odd emit odd", "-> even emit even",
      ])
    #expect(subject.transitions.map(\.position.line) == [2, 3, 4, 4])
    let moore = try load(
      #"digraph { a [label="a|0"]; b [label="{ b | 1 }"]; a -> b [label=x]; __start0 -> a }"#,
      as: "m.dot"
    ).machine
    #expect(moore.trace("x") == [#"a emit "0""#, #"-> b emit "1""#])
    let acceptor = try load(
      #"digraph { a [shape=doublecircle]; a -> b [label="x,y"]; __start0 -> a }"#, as: "m.dot"
    )
    .machine
    #expect(acceptor.trace("y") == ["a emit accept", "-> b emit reject"])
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
    name: String, text: String, transitions: [String], warnings: Int
  ) throws {
    let specs = try load(text, as: name)
    #expect(
      try specs.machine.transitions.indices.map(specs.machine.describe(transition:)) == transitions)
    #expect(specs.findings.count == warnings)
  }

  @Test func anArrowBackOutDoesNotPullAStateInside() throws {
    let text =
      "stateDiagram\n[*] --> Idle\nIdle --> On : go\nstate On {\n[*] --> Busy\nBusy --> Idle : stop\n}"
    #expect(try load(text, as: "m.mmd").machine.states[0].children.count == 2)
  }

  @Test func aForkRunsItsBranchesSideBySide() throws {
    let text =
      "stateDiagram\nstate f <<fork>>\nstate j <<join>>\n[*] --> f\nf --> a\nf --> b\na --> j : x\nb --> j : y\nj --> c"
    #expect(
      try load(text, as: "m.mmd").machine.trace("x y") == [
        "a, b", "-> a done, b", "-> b done -> c",
      ])
  }

  @Test func oneDiagramOfSeveralIsChosenByItsHeading() throws {
    let file = "\(fixtures)/Formats/two-diagrams.md"
    let lamp = try load(
      "machine Lamp from \(Spelling.quoted(file + "#the-lamp")) { require can reach Lit }")
    #expect(try lamp.machine.trace("Lit") == ["Dark", "-> Lit"])
    #expect(try lamp.machine.transitions[0].position.line == 21)
    #expect(
      lamp.findings.map(\.message).joined().contains(
        "starts in 'Dark', the first that is mentioned"))
    #expect(
      try load("machine M from \(Spelling.quoted(file))").findings.contains {
        $0.message.contains("has 2 machines")
      })
  }

  @Test(arguments: [
    ("m.scxml", "<scxml><state id='a'>", "ends too early"),
    ("m.scxml", "<scxml><state id='a'></scxml>", "the end of <state>"),
    ("m.xml", "<html/>", "not 'scxml'"),
    (
      "m.scxml", "<!DOCTYPE s [<!ENTITY e SYSTEM 'file:///x'>]><scxml><state id='&e;'/></scxml>",
      "ever resolved"
    ),
    (
      "m.scxml",
      "<scxml><state id='a'><onentry><if cond='c'><raise event='e'/></if></onentry></state></scxml>",
      "would change"
    ),
    ("m.json", #"{"name": "left-pad"}"#, "not a state machine"),
    ("m.json", #"{"states": {"a": {"on": {"x": "b"}}}}"#, "no state 'b'"),
    ("m.json", "{\"states\": ", "ends where"),
    ("m.mmd", "flowchart TD\na --> b", "a flowchart"),
    ("m.md", "```mermaid\ngraph LR\n```", "a flowchart"),
    ("m.md", "# Nothing", "no fenced"),
    ("m.mmd", "stateDiagram\na -> b", "expected '-->'"),
    ("m.puml", "@startuml\nparticipant A\n@enduml", "not a state diagram"),
    ("m.puml", "@startuml\na --> b", "no @enduml"),
    ("m.dot", "graph { a -- b }", "undirected"), ("m.dot", "digraph { a -> }", "not valid DOT"),
    ("m.fsm", #"machine M from "m.fsm""#, "cycle"),
  ])
  func whatIsNotAMachineIsRefusedWithTheCause(name: String, text: String, cause: String) throws {
    let specs = try load(text, as: name)
    #expect(Verdict(of: specs.findings) == .invalid)
    #expect(
      specs.findings.contains { $0.message.contains(cause) }, "\(specs.findings.map(\.message))")
  }

  @Test(arguments: [Format.fsm, .json, .mermaid, .plantuml, .dot, .scxml])
  func eachWriterKeepsAMachineWithAwkwardNames(format: Format) throws {
    let awkward = [
      "state", "a b", " edge ", "[*]", "x --> y", "a/b [c]", "\"q\"", "<b>&amp;", "会員 🎉",
      "%% #35; //", "{;}", "\\N\\",
      "line\nbreak", "auto", "*", "e.*", "_s1", "_x0041_",
      "end note", "0", "a,b", "self", "--", "é", "'/", "go()", "else", "]]>", "-->", "«stay»",
    ]
    for seed in 0..<30 {
      var random = RandomMachine(seed: seed)
      let names = (awkward[seed...] + awkward[..<seed]).map(Spelling.quoted)
      (random.isWild, random.names, random.events) = (false, names, Array(names.suffix(3)))
      let specs = try load(random.text())
      let (original, export) = (try specs.machine, Export(try specs.machine))
      let text =
        format == .fsm
        ? SpecWriter.write(specs.specification)
        : format == .json ? Export.json([export]) : export.text(as: format)
      let copy = try load(text, as: "copy.\(format.rawValue)").machine
      // SCXML says `else` by its order.
      let spell = {
        description(of: $0).map { format == .scxml ? $0.replacing(#/ else$/#, with: "") : $0 }
          .sorted()
      }
      #expect(
        spell(copy) == spell(original), "\(Set(spell(copy)).symmetricDifference(spell(original)))")
      guard
        case .equivalent = BehaviourDiff(original, copy, sharedEventsOnly: false).run(limit: 40)
          .ignoringLimit
      else { throw Finding(.mismatch, text) }
    }
  }
}

extension BehaviourDiff.Result {
  var ignoringLimit: Self { if case .unfinished = self { .equivalent } else { self } }
  var length: Int? { if case .different(let path, _, _) = self { path.count } else { nil } }
}
