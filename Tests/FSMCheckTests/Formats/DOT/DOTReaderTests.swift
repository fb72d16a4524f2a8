import FSMModel
import FSMRunner
import Testing

struct DOTReaderTests {
  @Test func labelsWithOutputsMakeAMealyMachine() throws {
    let text = """
      digraph {
        a [root=true]
        a -> b [label="x/p, y/q"]
        b -> a [label=<x | y<br/>r>]
        a -> b [xlabel="z,w / " dir=back]
      }
      """
    let expected = """
      machine m {
        initial a
        state a, b

        a -> b on x emit p
        a -> b on y emit q
        b -> a on x emit r
        b -> a on y emit r
        b -> a on z
        b -> a on w
      }
      """
    #expect(try importedText(text, as: "m.dot") == expected)
  }

  @Test func statesThatShareALabelMakeAMooreMachine() throws {
    let text = """
      digraph {
        a [label=low]; b [label=low]; c [label=high]
        __start0 -> a
        a -> b [label="x,y"]; b -> c [label=","]
      }
      """
    let expected = """
      machine m {
        initial a
        state a {
          entry emit low
        }
        state b {
          entry emit low
        }
        state c {
          entry emit high
        }

        a -> b on x
        a -> b on y
        b -> c on ","
      }
      """
    #expect(try importedText(text, as: "m.dot") == expected)
  }

  @Test func captionsLegendsAndHiddenEdgesAreNotPartOfTheMachine() throws {
    let text = """
      digraph {
        // fsm: unhandled ignored
        /* a -> nowhere */
        # a -> nowhere
        start [shape=none]; caption [shape=note]
        subgraph cluster_legend { x -> y }
        start → a
        a -> b [label=“go”]
        b -> a [style=invis]; b -> a [color="#ffffff00"]
      }
      """
    let expected = """
      machine m {
        initial a
        state a, b

        unhandled ignored

        a -> b on go
      }
      """
    #expect(try importedText(text, as: "m.dot") == expected)
  }

  @Test func aDrawingForPeopleIsAStatechart() throws {
    let text = #"""
      digraph {
        i [shape=point]; e [shape=point]; c [shape=diamond label=""]
        a [shape=record label="Idle|entry / hello"]
        i -> a
        a -> b [label="one\ntwo"]
        b -> c [label="three\n[ok]\n/ beep"]
        b -> b [label="🔒 tick"]
        c -> e [label="is done"]
        c -> a [label=else]
        a -> e [label="a long\nsentence"]
      }
      """#
    let expected = """
      5:1: each line of the label 'one two' is taken as an event of its own [lossy-import]
      6:1: the guard 'ok' cannot be evaluated, so the implementation may go either way [lossy-import]
      8:1: the guard 'is done' cannot be evaluated, so the implementation may go either way [lossy-import]
      machine m {
        initial Idle
        final e
        choice c
        state Idle {
          entry emit hello
        }
        state b

        Idle -> b on one
        Idle -> b on two
        b -> c on three maybe "ok" emit beep
        b -> self on tick
        c -> e auto maybe "is done"
        c -> Idle auto else
        Idle -> e on "a long sentence"
      }
      """
    #expect(try importedText(text, as: "m.dot") == expected)
  }

  @Test func theBraceThatClosesARecordIsNotPartOfItsLastAction() throws {
    let text = #"digraph { a [shape=record label="{Idle|entry / hello}"] }"#
    let expected = """
      machine m {
        state Idle {
          entry emit hello
        }
      }
      """
    #expect(try importedText(text, as: "m.dot") == expected)
  }

  @Test func clustersHoldSubstates() throws {
    let text = #"""
      digraph {
        i [shape=point]; i -> a
        subgraph cluster_on { label="On\nentry / light"; j [shape=point]; j -> b; b -> c [label=x] }
        subgraph cluster_a { a [label="a\nexit / bye"]; d }
        subgraph cluster_empty {}
        a -> b [label=in lhead=cluster_on]
        b -> d [label=out ltail=cluster_on]
        cluster_d_init [shape=point]; cluster_d_init -> c
      }
      """#
    let expected = """
      machine m {
        initial a
        state On {
          initial b
          entry emit light
          state b, c
        }
        state "within a" {
          initial a
          exit emit bye
          state a, d
        }

        b -> c on x
        "within a" -> On on in
        On -> d on out
        d -> c auto
      }
      """
    #expect(try importedText(text, as: "m.dot") == expected)
  }

  @Test(arguments: [
    (
      "graph { a -- b }",
      "1:1: this graph is undirected; a state machine is a 'digraph' [unsupported]"
    ),
    ("digraph {\na -> }", "2:1: not valid DOT: syntax error in line 2 near '}' [syntax]"),
    ("// nothing", "1:1: not valid DOT: there is no graph in it [syntax]"),
  ])
  func whatIsNotADirectedGraphIsRefused(text: String, expected: String) throws {
    #expect(try importedText(text, as: "m.dot") == expected)
  }

  @Test func theFixtureKeepsItsOutputsAndLines() throws {
    let parity = try formatFixture("mealy.dot").machine
    #expect(
      parity.trace("one zero one") == [
        "even", "-> odd emit odd", "-> odd emit odd", "-> even emit even",
      ])
    #expect(parity.transitions.map(\.position.line) == [2, 3, 4, 4])
  }

  @Test func aMooreMachineEmitsOnEntry() throws {
    let text =
      #"digraph { a [label="a|0"]; b [label="{ b | 1 }"]; a -> b [label=x]; __start0 -> a }"#
    #expect(try load(text, as: "m.dot").machine.trace("x") == [#"a emit "0""#, #"-> b emit "1""#])
  }

  @Test func anAcceptorEmitsItsVerdict() throws {
    let text = #"digraph { a [shape=doublecircle]; a -> b [label="x,y"]; __start0 -> a }"#
    #expect(
      try load(text, as: "m.dot").machine.trace("y") == ["a emit accept", "-> b emit reject"])
  }
}
