import FSMModel
import FSMRunner
import Testing

struct XStateReaderTests {
  @Test func targetsAreFoundByKeyPathAndId() throws {
    let text = """
      {"id": "m", "initial": "a", "on": {"reset": "#m", "in": ".b.c"}, "states": {
        "a": {"on": {"*": "b", "e.*": "b.c", "e.f.*": "#deep", "e": "x.y", "": {"guard": "g"}}},
        "b": {
          "initial": {"target": "c", "actions": "hello"},
          "on": {"child": ".d", "again": {"target": ".d", "reenter": true}},
          "states": {"c": {}, "d": {"id": "deep"}, "h": {"history": "deep", "target": "d"}}},
        "x.y": {"always": {"target": "a", "guard": {"type": "ready"}}}}}
      """
    let expected = """
      2:70: the guard 'g' cannot be evaluated, so the implementation may go either way [lossy-import]
      3:3: the action 'hello' is only a name, so it becomes an output [lossy-import]
      7:11: the guard 'ready' cannot be evaluated, so the implementation may go either way [lossy-import]
      machine m {
        initial a
        state a
        state b {
          initial start
          state c, d
          deep history h -> d
          choice start
        }
        state "x.y"

        ordered
        semantics xstate5
        unhandled ignored

        ** -> a on reset
        ** -> c on in
        a -> "x.y" on e
        a -> self auto maybe "g"
        a -> d on e.f.*
        a -> c on e.*
        a -> b on *
        start -> c auto emit hello
        b -> d internal on child
        b -> d on again
        "x.y" -> a auto maybe "ready"
      }
      """
    #expect(try importedText(text, as: "m.json") == expected)
  }

  @Test func version4LeavesAStateThatItNames() throws {
    let text = """
      {"initial": "a", "states": {
        "a": {"initial": "b", "onEntry": "in", "onExit": ["out"], "activities": ["beep"],
          "on": [{"event": "x", "target": "a", "cond": "ok"},
                 {"event": "y", "target": "a", "internal": true},
                 {"event": "z", "actions": {"type": "xstate.raise", "event": {"type": "y"}}}],
          "states": {"b": {}}}}}
      """
    let expected = """
      2:3: the action 'in' is only a name, so it becomes an output [lossy-import]
      2:3: the action 'out' is only a name, so it becomes an output [lossy-import]
      2:3: activities are left out [lossy-import]
      3:13: the guard 'ok' cannot be evaluated, so the implementation may go either way [lossy-import]
      machine m {
        initial a
        state a {
          initial b
          entry emit in
          exit emit out
          state b
        }

        ordered
        unhandled ignored

        a -> a on x maybe "ok"
        a -> b internal on y
        a -> self on z raise y
      }
      """
    #expect(try importedText(text, as: "m.json") == expected)
  }

  @Test func delaysAndInvocationsBecomeEvents() throws {
    let text = """
      {"initial": "a", "states": {
        "a": {"initial": "b", "onDone": "end", "states": {
          "b": {"after": {"500": "c"}, "invoke": [
            {"id": "load", "onDone": "c", "onError": "b"}, {"onSnapshot": "c"}]},
          "c": {"type": "final", "on": {"undo": "b"}}}},
        "end": {"type": "final", "on": {"undo": "a"}}}}
      """
    let expected = """
      3:5: 'load' is not invoked; its results become the events done.invoke and error.invoke with that name [lossy-import]
      3:5: 'a.b' is not invoked; its results become the events done.invoke and error.invoke with that name [lossy-import]
      3:21: no clock runs, so the delay becomes the event 'after.500.a.b' [lossy-import]
      6:35: 'end' ends the machine, so its transitions are left out [lossy-import]
      machine m {
        initial a
        state a {
          initial b
          state b
          final c
        }
        final end

        ordered
        unhandled ignored

        a -> end on done.state.a
        b -> c on "after.500.a.b"
        b -> c on done.invoke.load
        b -> self on error.invoke.load
        b -> c on snapshot.invoke.a.b
        a -> b internal on undo if in(c)
      }
      """
    #expect(try importedText(text, as: "m.json") == expected)
  }

  @Test func aParallelMachineGetsAStateForItsRegions() throws {
    let text = """
      {"id": "m", "type": "parallel", "states": {
        "a": {"initial": "a1", "states": {"a1": {"on": {"x": {"target": "a2", "in": "b.b1"}}}, "a2": {}}},
        "b": {"initial": "b1", "states": {"b1": {}}}}}
      """
    let expected = """
      machine m {
        parallel m {
          state a {
            initial a1
            state a1, a2
          }
          state b {
            initial b1
            state b1
          }
        }

        ordered
        unhandled ignored

        a1 -> a2 on x if in(b1)
      }
      """
    #expect(try importedText(text, as: "m.json") == expected)
  }

  @Test(arguments: [
    (
      #"{"name": "left-pad"}"#,
      #"1:1: this JSON is not a state machine: XState has a "states" object, and GraphWalker a "models" list [unsupported]"#
    ),
    (#"{"states": {"a": 1}}"#, "1:13: the state 'a' must be an object [syntax]"),
    (#"{"states": {"a": {"on": "x"}}}"#, #"1:13: "on" must be an object of events [unsupported]"#),
    (
      #"{"states": {"a": {"on": {"x": "b"}}}}"#,
      "1:26: there is no state 'b'; the choices are 'a' [unknown-name]"
    ),
    (
      #"{"states": {"a": {"on": {"x": 5}}}}"#,
      "1:26: a transition is a target or an object, not '5' [syntax]"
    ),
  ])
  func eachFaultIsNamedAtItsKey(text: String, expected: String) throws {
    #expect(try importedText(text, as: "m.json") == expected)
  }

  @Test func theFixturePlaysAsConfigured() throws {
    let player = try formatFixture("xstate.json").machine
    #expect(
      player.trace("power play done.invoke.track power reset") == [
        "off", "-> paused", "-> playing emit light", "-> ended -> off", "-> ended -> off", "-> off",
      ])

    let steps = player.steps(from: player.starts()[0].configuration, on: Signal("power"))
    #expect(steps.map(\.outputs.spelled) == ["none", "beep"])
  }
}
