import Testing

struct ConvertCommandTests {
  @Test(arguments: [
    (
      "convert lamp.fsm --to fsm",
      """
      machine Lamp {
        initial off
        state off, on

        off -> on on press emit light
        on -> off on press emit dark
        on -> self on dim
      }
      exit 0
      """
    ),
    (
      "convert lamp.fsm --to json",
      """
      {
        "version": 1,
        "machines": [
          {
            "name": "Lamp",
            "initial": "off",
            "declarations": [],
            "states": [{"name":"off","kind":"state"},{"name":"on","kind":"state"}],
            "transitions": [
              {"from":"off","to":"on","event":"press","actions":["emit light"],"outputs":["light"]},
              {"from":"on","to":"off","event":"press","actions":["emit dark"],"outputs":["dark"]},
              {"from":"on","to":"on","event":"dim","self":true}
            ]
          }
        ]
      }
      exit 0
      """
    ),
    (
      "convert lamp.fsm --to mermaid",
      """
      ---
      title: "Lamp"
      ---
      stateDiagram-v2
        off
        on
        [*] --> off
        off --> on : press / light
        on --> off : press / dark
        on --> on : dim «stay»
      exit 0
      """
    ),
    (
      "convert lamp.fsm --to plantuml",
      """
      @startuml Lamp
        state off
        state on
        [*] --> off
        off --> on : press / light
        on --> off : press / dark
        on --> on : dim «stay»
      @enduml
      exit 0
      """
    ),
    (
      "convert lamp.fsm --to dot",
      """
      digraph machine {
        fsmcheck="Lamp"
        newrank=true
        node [shape=box style=rounded]
        off [label="off"]
        on [label="on"]
        __start0 [shape=point label=""]
        __start0 -> off
        off -> on [label="press / light"]
        on -> off [label="press / dark"]
        on -> on [label="dim «stay»"]
      }
      exit 0
      """
    ),
    (
      "convert lamp.fsm --to scxml",
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:fsm="urn:fsmcheck" version="1.0" datamodel="ecmascript" fsm:events="exact" name="Lamp" initial="off">
        <!-- fsm: unhandled rejected -->
        <state id="off">
          <transition event="press" target="on">
            <send event="light" target="#_parent"/>
          </transition>
        </state>
        <state id="on">
          <transition event="press" target="off">
            <send event="dark" target="#_parent"/>
          </transition>
          <transition event="dim"/>
        </state>
      </scxml>
      exit 0
      """
    ),
  ])
  func eachFormatIsPrinted(commandLine: String, expected: String) throws {
    #expect(try Workspace.withSampleSpecs().printed(by: commandLine) == expected)
  }

  @Test(arguments: [
    (
      "convert two.fsm --to fsm --subject Size",
      """
      rules Size first {
        input n: 0...1
        rule small if n == 0
        rule large else
      }
      exit 0
      """
    ),
    (
      "convert two.fsm --to json",
      """
      {
        "version": 1,
        "machines": [
          {
            "name": "First",
            "initial": "a",
            "declarations": [],
            "states": [{"name":"a","kind":"final"}],
            "transitions": []
          },
          {
            "name": "Second",
            "initial": "b",
            "declarations": [],
            "states": [{"name":"b","kind":"final"}],
            "transitions": []
          }
        ]
      }
      stderr: two.fsm:3:7: warning: only .fsm can hold scenarios and rule sets, so they are left out [lossy-export]
      exit 0
      """
    ),
    (
      "convert two.fsm --to json --subject Second",
      """
      {
        "version": 1,
        "machines": [
          {
            "name": "Second",
            "initial": "b",
            "declarations": [],
            "states": [{"name":"b","kind":"final"}],
            "transitions": []
          }
        ]
      }
      stderr: two.fsm:3:7: warning: only .fsm can hold scenarios and rule sets, so they are left out [lossy-export]
      exit 0
      """
    ),
    (
      "convert two.fsm --to mermaid",
      """
      stderr: fsmcheck: error: say which with --subject: 'First', 'Second' [usage]
      exit 2
      """
    ),
    (
      "convert two.fsm --to dot --subject Secnod",
      """
      stderr: fsmcheck: error: there is no machine 'Secnod'; did you mean 'Second'? [usage]
      exit 2
      """
    ),
    (
      "convert rules.fsm --to json",
      """
      stderr: fsmcheck: error: there is no written machine in rules.fsm; a rule set converts to fsm, csv or markdown [usage]
      exit 2
      """
    ),
    (
      "convert discovered.fsm --to fsm --subject Door",
      """
      stderr: fsmcheck: error: there is no written machine or rule set in discovered.fsm [usage]
      exit 2
      """
    ),
  ])
  func aSubjectIsChosenWhereTheFormatHoldsOnlyOne(commandLine: String, expected: String) throws {
    #expect(try Workspace.withSampleSpecs().printed(by: commandLine) == expected)
  }

  @Test(arguments: [
    (
      "convert lamp.fsm",
      """
      stderr: fsmcheck: error: this needs --to FORMAT [usage]
      exit 2
      """
    ),
    (
      "convert lamp.fsm --to dmn",
      """
      stderr: fsmcheck: error: --to needs one of fsm, json, mermaid, plantuml, dot, scxml, markdown, csv, swift, not 'dmn' [usage]
      exit 2
      """
    ),
    (
      "convert broken.fsm --to fsm",
      """
      stderr: broken.fsm:1:32: error: there is no state 'b'; the choices are 'a' [unknown-name]
      stderr:     machine Broken { state a; a -> b on x }
      stderr:                                    ^
      exit 2
      """
    ),
  ])
  func badInputIsRefused(commandLine: String, expected: String) throws {
    #expect(try Workspace.withSampleSpecs().printed(by: commandLine) == expected)
  }

  @Test func aMachineIsChosenOverThoseThatItRuns() throws {
    let spec = "machine Inner { state a }\nmachine Outer { state s runs Inner }"
    #expect(
      try Workspace(["m.fsm": spec]).printed(by: "convert m.fsm --to mermaid") == """
        ---
        title: "Outer"
        ---
        stateDiagram-v2
          state s {
            a
            [*] --> a
          }
          [*] --> s
        exit 0
        """)
  }
}
