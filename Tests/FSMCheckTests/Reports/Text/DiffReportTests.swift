import FSMAnalysis
import FSMModel
import FSMReports
import Testing

struct DiffReportTests {
  private static let old = """
    machine M {
      initial a
      state a, b, gone
      a -> b on x
      b -> a on y
      b -> gone on z
      a -> self on w
    }
    """

  private static let new = """
    machine N {
      initial a
      state a, c
      state b { exit emit bye }
      a -> b on x
      b -> c on y
      c -> a on v
      a -> self on w do n = 0
      var n: 0...1 = 0
    }
    """

  private func report(_ old: String, _ new: String, limit: Int = 100) throws -> DiffReport {
    let before = try machine(old)
    let after = try machine(new)
    let behaviour = BehaviourDiff(before, after, sharedEventsOnly: false).run(limit: limit)
    return DiffReport(StructureDiff(before, after), behaviour)
  }

  private func dot(_ report: DiffReport) -> String {
    Layout.plainDOT(of: report.diagram).replacing("\u{A0}", with: "·")
  }

  @Test func eachKindOfChangeIsListedAndDrawn() throws {
    let report = try report(Self.old, Self.new)
    #expect(
      report.text == """
        States:
          + state c
          ~ state b
            is now state b (exit emit bye)
          - state gone

        Transitions:
          ~ b -> a on y
            is now b -> c on y
          + c -> a on v
          ~ a -> self on w
            is now a -> self on w do n = 0
          - b -> gone on z

        They behave differently after 2 events.

            start
            x
          ✗ y

          spec.fsm emits none
          spec.fsm emits bye

        """)
    #expect(
      report.json == """
        {
          "version": 1,
          "equivalent": false,
          "path": [{"event":"x"},{"event":"y"}],
          "states": {
            "added": ["state c"],
            "removed": ["state gone"],
            "changed": [{"old":"state b","new":"state b (exit emit bye)"}]
          },
          "transitions": {
            "added": ["c -> a on v"],
            "removed": ["b -> gone on z"],
            "changed": [{"old":"b -> a on y","new":"b -> c on y"},{"old":"a -> self on w","new":"a -> self on w do n = 0"}]
          }
        }

        """)
    expect(
      dot(report),
      is: #"""
        digraph fsmcheck {
        graph [newrank=true nodesep=0.35 ranksep=0.4 compound=true rankdir=TB bgcolor=white pad=0.25 fontname=Helvetica labelloc=t label=<<table border="0" cellspacing="0" cellpadding="1"><tr><td><font point-size="17" color="#1b2129"><b>From M to N</b></font></td></tr><tr><td><font point-size="11" color="#39414b">They behave differently after 2 events</font></td></tr><tr><td><font point-size="11" color="#39414b">x; y</font></td></tr><tr><td><table border="0" cellspacing="6" cellpadding="5"><tr><td></td><td border="1" color="#6b7480" bgcolor="#ffffff"><font point-size="10" color="#6b7480">unchanged</font></td><td border="3" color="#0b5fa5" bgcolor="#e3f0fb"><font point-size="10" color="#0b5fa5">+ added</font></td><td border="3" color="#9a6200" bgcolor="#fff3d6" style="dashed"><font point-size="10" color="#9a6200">~ changed</font></td><td border="1" color="#c4200c" bgcolor="#fde3de" style="dotted"><font point-size="10" color="#c4200c">− removed</font></td><td></td></tr></table></td></tr><tr><td> </td></tr></table>>]
        node [fontname=Helvetica fontsize=12 shape=box margin="0.16,0.08" height=0.4]
        edge [fontname=Helvetica fontsize=10 arrowsize=0.75]
        n0 [id=n0 class="uncovered" label="" fontcolor="#1b2129" color="#39414b" shape=point width=0.14 height=0.14]
        n1 [id=n1 class="unchanged" label="a" fontcolor="#1b2129" color="#6b7480" penwidth=1.2 style="rounded,filled" fillcolor="#ffffff"]
        n2 [id=n2 class="added" label="c" fontcolor="#1b2129" color="#0b5fa5" penwidth=2.6 style="rounded,filled" fillcolor="#e3f0fb"]
        n3 [id=n3 class="changed" label="b\nexit emit bye" fontcolor="#1b2129" color="#9a6200" penwidth=2.6 style="rounded,filled,dashed" fillcolor="#fff3d6"]
        n4 [id=n4 class="removed" label="gone" fontcolor="#1b2129" color="#c4200c" penwidth=1.6 style="rounded,filled,dotted" fillcolor="#fde3de"]
        n0 -> n1 [id=e0 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n1 -> n3 [id=e1 class="unchanged" color="#6b7480" penwidth=1.2 style="solid" fontcolor="#6b7480" label="··x··\l"]
        n3 -> n2 [id=e2 class="changed" color="#9a6200" penwidth=2.6 style="solid,dashed" fontcolor="#9a6200" label="··~ y··\l"]
        n3 -> n1 [id=e3 class="removed" color="#c4200c" penwidth=1.6 style="solid,dotted" fontcolor="#c4200c" label="··− y··\l"]
        n2 -> n1 [id=e4 class="added" color="#0b5fa5:#0b5fa5" penwidth=1.3 style="solid" fontcolor="#0b5fa5" label="··+ v··\l"]
        n1 -> n1 [id=e5 class="changed" color="#9a6200" penwidth=2.6 style="solid,dashed" fontcolor="#9a6200" label="··~ w / n = 0··\l"]
        n3 -> n4 [id=e6 class="removed" color="#c4200c" penwidth=1.6 style="solid,dotted" fontcolor="#c4200c" label="··− z··\l"]
        }
        """#)
  }

  @Test func equalMachinesBehaveTheSame() throws {
    let report = try report("machine M { final a }", "machine M { final a }")
    #expect(
      report.text == """
        They behave the same.

        """)
    #expect(
      report.json == """
        {
          "version": 1,
          "equivalent": true,
          "states": {"added":[],"removed":[],"changed":[]},
          "transitions": {"added":[],"removed":[],"changed":[]}
        }

        """)
    expect(
      dot(report),
      is: """
        digraph fsmcheck {
        graph [newrank=true nodesep=0.35 ranksep=0.4 compound=true rankdir=TB bgcolor=white pad=0.25 fontname=Helvetica labelloc=t label=<<table border="0" cellspacing="0" cellpadding="1"><tr><td><font point-size="17" color="#1b2129"><b>M: what changed</b></font></td></tr><tr><td><font point-size="11" color="#39414b">They behave the same</font></td></tr><tr><td><table border="0" cellspacing="6" cellpadding="5"><tr><td></td><td border="1" color="#6b7480" bgcolor="#ffffff"><font point-size="10" color="#6b7480">unchanged</font></td><td></td></tr></table></td></tr><tr><td> </td></tr></table>>]
        node [fontname=Helvetica fontsize=12 shape=box margin="0.16,0.08" height=0.4]
        edge [fontname=Helvetica fontsize=10 arrowsize=0.75]
        n0 [id=n0 class="uncovered" label="" fontcolor="#1b2129" color="#39414b" shape=point width=0.14 height=0.14]
        n1 [id=n1 class="unchanged" label="a" fontcolor="#1b2129" color="#6b7480" penwidth=1.2 style="rounded,filled" fillcolor="#ffffff" peripheries=2]
        n0 -> n1 [id=e0 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        }
        """)
  }

  @Test func aDifferenceAtTheStartHasNoPath() throws {
    let report = try report("machine M { final a }", #"machine M { final "b\u{7}" }"#)
    #expect(
      report.text == #"""
        States:
          + final "b\u{7}" (initial)
          - final a (initial)

        They behave differently from the start.

          ✗ start

          spec.fsm starts in a
          spec.fsm starts in b\u{7}

        """#)
  }

  @Test func anUnfinishedSearchGivesNoAnswer() throws {
    let report = try report(Self.old, Self.old, limit: 2)
    #expect(
      report.text == """
        No difference was found in 2 pairs of configurations, but there are more.

        """)
    #expect(
      report.json == """
        {
          "version": 1,
          "equivalent": null,
          "states": {"added":[],"removed":[],"changed":[]},
          "transitions": {"added":[],"removed":[],"changed":[]}
        }

        """)
  }
}
