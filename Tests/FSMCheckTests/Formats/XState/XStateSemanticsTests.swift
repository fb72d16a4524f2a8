import FSMLanguage
import FSMModel
import FSMRunner
import Testing

struct XStateSemanticsTests {
  private func regions(version4: Bool) throws -> SpecSet {
    try load(
      """
      createMachine({
        \(version4 ? "predictableActionArguments: true," : "")
        initial: 'p', entry: 'inRoot', exit: 'outRoot',
        on: { again: { target: '.p', reenter: true, actions: 'act' }, end: '.done', ping: { actions: 'outer' } },
        states: {
          p: {
            type: 'parallel', entry: 'inP', exit: 'outP',
            on: { inside: '.X.x1', outside: { target: '.X.x1', reenter: true } },
            states: {
              X: { initial: 'x0', entry: 'inX', states: { x0: { on: { across: '#y1' } }, x1: { on: { ping: { actions: 'inner' } } } } },
              Y: { initial: 'y0', states: { y0: { on: { step: 'y1' } }, y1: { id: 'y1' } } },
            },
          },
          done: { type: 'final', exit: 'outDone' },
        },
      })
      """, as: "m.js")
  }

  /// Where the last event leads, with its outputs. The spec that it converts to must agree.
  private func ending(of events: String, in specs: SpecSet) throws -> String {
    let endings = try [specs, load(SpecWriter.write(specs.specification))].map { specs in
      let machine = try specs.machine
      let last = try #require(
        machine.play(events.split(separator: " ").map { Signal(String($0)) }).last)
      let leaves = last.configuration.leaves.map(machine.states.name).joined(separator: " ")
      return last.fault?.code.rawValue ?? "\(leaves): \(last.outputs.spelled)"
    }
    #expect(endings[0] == endings[1])
    return endings[0]
  }

  @Test(arguments: [
    ("step inside", "x1 y0: inX", "x1 y1: none"),
    ("step outside", "x1 y0: outP, inP, inX", "x1 y0: outP, inP, inX"),
    ("across", "x0 y1: inX", "x0 y1: inX"),
    ("ping", "x0 y0: outer", "x0 y0: outer"),
    ("inside ping", "x1 y0: inner", "x1 y0: inner"),
    (
      "step again", "x0 y0: outP, outRoot, act, inRoot, inP, inX",
      "x0 y0: outP, outRoot, act, inRoot, inP, inX"
    ),
    ("end", "done: outP, outDone, outRoot", "done: outP, outDone, outRoot"),
  ])
  func eachVersionHasItsOwnWayWithRegions(events: String, version5: String, version4: String) throws
  {
    #expect(try ending(of: events, in: regions(version4: false)) == version5)
    #expect(try ending(of: events, in: regions(version4: true)) == version4)
  }

  @Test func anAlwaysThatChangesNothingIsTakenOnce() throws {
    let specs = try load(
      """
      { "initial": "a", "states": { "a": { "always": "b" },
        "b": { "always": { "actions": "log" }, "on": { "go": { "actions": "went" } } } } }
      """, as: "m.json")

    #expect(try ending(of: "", in: specs) == "b: log")
    #expect(try ending(of: "go", in: specs) == "b: went, log")
    #expect(
      try ending(of: "", in: load("machine M { state b; b -> self auto emit log }")) == "auto-loop")
  }

  @Test func whatStringifyGivesIsTheSameMachine() throws {
    let configuration = """
      { "id": "m", "initial": "a", "states": {
        "a": { "entry": "hello", "after": { "500": "b" }, "on": { "go": { "target": "b", "guard": "ok" } } },
        "b": { "initial": "c", "onDone": "a", "invoke": { "src": "load", "onError": "a" },
          "states": { "c": { "type": "final" } } } } }
      """
    func node(_ id: String, _ type: String, initial: String = "", _ rest: String) -> String {
      """
      { "id": "\(id)", "key": "k", "type": "\(type)", "history": false, "order": 1, "transitions": [], "tags": [],
        "initial": { "target": [\(initial)], "source": "#\(id)", "actions": [], "eventType": null }, \(rest) }
      """
    }
    func on(_ event: String, _ target: String, _ more: String = "") -> String {
      #""\#(event)": [{ "target": ["\#(target)"],  "actions": [], "reenter": false, "eventType": "e"\#(more) }]"#
    }

    let a = node(
      "m.a", "atomic",
      """
      "entry": [{ "type": "hello" }, { "type": "xstate.raise" }], "exit": [{ "type": "xstate.cancel" }], "invoke": [],
      "on": { \(on("go", "#m.b", #", "guard": "ok""#)), \(on("xstate.after.500.m.a", "#m.b", #", "delay": 500"#)) }
      """)
    let b = node(
      "m.b", "compound", initial: ##""#m.b.c""##,
      """
      "states": { "c": \(node("m.b.c", "final", #""on": {}"#)) },
      "invoke": [{ "type": "xstate.invoke", "src": "load", "id": "0.m.b" }],
      "on": { \(on("xstate.done.state.m.b", "#m.a")), \(on("xstate.error.actor.0.m.b", "#m.a")) }
      """)
    let definition = try load(
      node("m", "compound", initial: ##""#m.a""##, #""states": { "a": \#(a), "b": \#(b) }"#),
      as: "m.json")
    let expected = try load(configuration, as: "m.json")

    #expect(SpecWriter.write(definition.specification) == SpecWriter.write(expected.specification))
    #expect(definition.findings.count == expected.findings.count + 1)
  }
}
