import FSMModel
import FSMReports
import FSMRunner
import Testing

/// The DOT that Graphviz is given for machines and rule sets.
struct DiagramTests {

  private func dot(_ diagram: Diagram) -> String {
    Layout.plainDOT(of: diagram).replacing("\u{A0}", with: "·")
  }

  private func dot(_ run: RunResult) throws -> String {
    let subject = try #require(run.subjects.first)
    return dot(Diagram(subject, verdict: run.verdict(of: subject)))
  }

  private func dot(ofModel spec: String) throws -> String {
    dot(Diagram(try #require(SampleRun.models(of: spec).first)))
  }

  /// The nodes and arrows, without the heading.
  private func parts(_ dot: String) -> String {
    dot.split(separator: "\n").dropFirst(4).dropLast().joined(separator: "\n")
  }

  /// The arrows, each as its ends and its label.
  private func arrows(_ dot: String) -> String {
    let arrows = dot.split(separator: "\n").filter { $0.contains(" -> ") }.map { line in
      let label = line.split(separator: "label=").dropFirst().joined().dropLast()
      return String(line.prefix { $0 != "[" }.dropLast()) + (label.isEmpty ? "" : " " + label)
    }
    return arrows.joined(separator: "\n").replacing("·", with: "")
  }

  @Test func aPassingRunShowsCoverage() async throws {
    expect(
      try await dot(SampleRun.passing()),
      is: #"""
        digraph fsmcheck {
        graph [newrank=true nodesep=0.35 ranksep=0.4 compound=true rankdir=TB bgcolor=white pad=0.25 fontname=Helvetica labelloc=t label=<<table border="0" cellspacing="0" cellpadding="1"><tr><td><font point-size="17" color="#1b2129"><b>Door: passed (live)</b></font></td></tr><tr><td><font point-size="11" color="#39414b">2 of 4 transitions by scenarios (50%), 4 by any test</font></td></tr><tr><td><font point-size="11" color="#39414b">2 of 3 states by scenarios, 3 by any test</font></td></tr><tr><td><table border="0" cellspacing="6" cellpadding="5"><tr><td></td><td border="1" color="#0b5fa5" bgcolor="#e3f0fb"><font point-size="10" color="#0b5fa5">scenario (× times)</font></td><td border="1" color="#9a6200" bgcolor="#fff3d6" style="dashed"><font point-size="10" color="#9a6200">generated tests only</font></td><td></td></tr></table></td></tr><tr><td> </td></tr></table>>]
        node [fontname=Helvetica fontsize=12 shape=box margin="0.16,0.08" height=0.4]
        edge [fontname=Helvetica fontsize=10 arrowsize=0.75]
        n0 [id=n0 class="uncovered" label="" fontcolor="#1b2129" color="#39414b" shape=point width=0.14 height=0.14]
        n1 [id=n1 class="covered" label="closed·×2" fontcolor="#1b2129" color="#0b5fa5" penwidth=1.2 style="rounded,filled" fillcolor="#e3f0fb"]
        n2 [id=n2 class="covered" label="open·×2" fontcolor="#1b2129" color="#0b5fa5" penwidth=1.2 style="rounded,filled" fillcolor="#e3f0fb"]
        n3 [id=n3 class="generated" label="locked" fontcolor="#1b2129" color="#9a6200" penwidth=1.2 style="rounded,filled,dashed" fillcolor="#fff3d6"]
        n0 -> n1 [id=e0 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n1 -> n2 [id=e1 class="covered" color="#0b5fa5" penwidth=1.2 style="solid" fontcolor="#0b5fa5" label="··push·×2··\l"]
        n2 -> n1 [id=e2 class="covered" color="#0b5fa5" penwidth=1.2 style="solid" fontcolor="#0b5fa5" label="··pull·×1··\l"]
        n1 -> n3 [id=e3 class="generated" color="#9a6200" penwidth=1.2 style="solid,dashed" fontcolor="#9a6200" label="··lock··\l"]
        n3 -> n1 [id=e4 class="generated" color="#9a6200" penwidth=1.2 style="solid,dashed" fontcolor="#9a6200" label="··unlock··\l"]
        }
        """#)
  }

  @Test func aFailingRunNumbersThePathToTheFailure() async throws {
    expect(
      try await dot(SampleRun.failing()),
      is: #"""
        digraph fsmcheck {
        graph [newrank=true nodesep=0.35 ranksep=0.4 compound=true rankdir=TB bgcolor=white pad=0.25 fontname=Helvetica labelloc=t label=<<table border="0" cellspacing="0" cellpadding="1"><tr><td><font point-size="17" color="#1b2129"><b>Door: failed (live)</b></font></td></tr><tr><td><font point-size="11" color="#39414b">3 of 4 transitions by scenarios (75%), 3 by any test</font></td></tr><tr><td><font point-size="11" color="#39414b">3 of 3 states by scenarios, 3 by any test</font></td></tr><tr><td><font point-size="11" color="#39414b">(1), (2), … number the events that lead to the failure</font></td></tr><tr><td><table border="0" cellspacing="6" cellpadding="5"><tr><td></td><td border="1" color="#0b5fa5" bgcolor="#e3f0fb"><font point-size="10" color="#0b5fa5">scenario (× times)</font></td><td border="3" color="#c4200c" bgcolor="#fde3de"><font point-size="10" color="#c4200c">failed</font></td><td border="3" color="#86198f" bgcolor="#f8e6fa" style="dashed"><font point-size="10" color="#86198f">not in the spec</font></td><td></td></tr></table></td></tr><tr><td> </td></tr></table>>]
        node [fontname=Helvetica fontsize=12 shape=box margin="0.16,0.08" height=0.4]
        edge [fontname=Helvetica fontsize=10 arrowsize=0.75]
        n0 [id=n0 class="uncovered" label="" fontcolor="#1b2129" color="#39414b" shape=point width=0.14 height=0.14]
        n1 [id=n1 class="covered" label="closed·×4" fontcolor="#1b2129" color="#0b5fa5" penwidth=1.2 style="rounded,filled" fillcolor="#e3f0fb"]
        n2 [id=n2 class="covered" label="open·×3" fontcolor="#1b2129" color="#0b5fa5" penwidth=1.2 style="rounded,filled" fillcolor="#e3f0fb"]
        n3 [id=n3 class="covered" label="locked·×1" fontcolor="#1b2129" color="#0b5fa5" penwidth=1.2 style="rounded,filled" fillcolor="#e3f0fb"]
        n0 -> n1 [id=e0 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n1 -> n2 [id=e1 class="covered" color="#0b5fa5" penwidth=1.2 style="solid" fontcolor="#0b5fa5" label="··push·×3··\l"]
        n2 -> n1 [id=e2 class="covered" color="#0b5fa5" penwidth=1.2 style="solid" fontcolor="#0b5fa5" label="··pull·×2··\l"]
        n1 -> n3 [id=e3 class="covered" color="#0b5fa5" penwidth=1.2 style="solid" fontcolor="#0b5fa5" label="··(1) lock·×1··\l"]
        n3 -> n1 [id=e4 class="failed" color="#c4200c:#c4200c" penwidth=1.3 style="solid" fontcolor="#c4200c" label="··(2) unlock··\l"]
        n3 -> n2 [id=e5 class="unexpected" color="#86198f" penwidth=2.6 style="solid,dashed" fontcolor="#86198f" label="··(2) unlock··\l"]
        }
        """#)
  }

  @Test func aRuleSetLeadsFromInputsToOutcomes() async throws {
    expect(
      try await dot(SampleRun.ruleSet()),
      is: #"""
        digraph fsmcheck {
        graph [newrank=true nodesep=0.35 ranksep=0.7 compound=true rankdir=LR bgcolor=white pad=0.25 fontname=Helvetica labelloc=t label=<<table border="0" cellspacing="0" cellpadding="1"><tr><td><font point-size="17" color="#1b2129"><b>Shipping: passed (live)</b></font></td></tr><tr><td><font point-size="11" color="#39414b">1 of 4 rules by scenarios (25%), 3 by any test</font></td></tr><tr><td><table border="0" cellspacing="6" cellpadding="5"><tr><td></td><td border="1" color="#0b5fa5" bgcolor="#e3f0fb"><font point-size="10" color="#0b5fa5">scenario (× times)</font></td><td border="1" color="#9a6200" bgcolor="#fff3d6" style="dashed"><font point-size="10" color="#9a6200">generated tests only</font></td><td border="1" color="#5f6670" bgcolor="#ffffff" style="dotted"><font point-size="10" color="#5f6670">no test</font></td><td></td></tr></table></td></tr><tr><td> </td></tr></table>>]
        node [fontname=Helvetica fontsize=12 shape=box margin="0.16,0.08" height=0.4]
        edge [fontname=Helvetica fontsize=10 arrowsize=0.75]
        n0 [id=n0 class="uncovered" label="grams\n0...100" fontcolor="#1b2129" color="#39414b" style=filled fillcolor="#eceff2" penwidth=0 fontsize=11]
        n1 [id=n1 class="uncovered" label="express\nBool" fontcolor="#1b2129" color="#39414b" style=filled fillcolor="#eceff2" penwidth=0 fontsize=11]
        n2 [id=n2 class="uncovered" label="van" fontcolor="#1b2129" color="#39414b" style=filled fillcolor="#eceff2" penwidth=0 fontsize=11]
        n3 [id=n3 class="uncovered" label="letter" fontcolor="#1b2129" color="#39414b" style=filled fillcolor="#eceff2" penwidth=0 fontsize=11]
        n4 [id=n4 class="uncovered" label="freight" fontcolor="#1b2129" color="#39414b" style=filled fillcolor="#eceff2" penwidth=0 fontsize=11]
        n5 [id=n5 class="generated" label="1. courier\nif express &amp;&amp; grams < 50" fontcolor="#1b2129" color="#9a6200" penwidth=1.2 style="rounded,filled,dashed" fillcolor="#fff3d6"]
        n6 [id=n6 class="generated" label="2. letter\nif grams < 5" fontcolor="#1b2129" color="#9a6200" penwidth=1.2 style="rounded,filled,dashed" fillcolor="#fff3d6"]
        n7 [id=n7 class="uncovered" label="3. never\nif grams < 2" fontcolor="#1b2129" color="#5f6670" penwidth=1.6 style="rounded,filled,dotted" fillcolor="#ffffff"]
        n8 [id=n8 class="uncovered" label="no outcome" fontcolor="#1b2129" color="#39414b" shape=ellipse style=filled fillcolor="#eceff2" penwidth=0 fontsize=11 margin=0.04]
        n9 [id=n9 class="covered" label="4. freight·×1\nelse" fontcolor="#1b2129" color="#0b5fa5" penwidth=1.2 style="rounded,filled" fillcolor="#e3f0fb"]
        n1 -> n5 [id=e0 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n0 -> n5 [id=e1 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n5 -> n2 [id=e2 class="generated" color="#9a6200" penwidth=1.2 style="solid,dashed"]
        n0 -> n6 [id=e3 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n6 -> n3 [id=e4 class="generated" color="#9a6200" penwidth=1.2 style="solid,dashed"]
        n0 -> n7 [id=e5 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n7 -> n8 [id=e6 class="uncovered" color="#5f6670" penwidth=1.6 style="solid,dotted"]
        n0 -> n9 [id=e7 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n9 -> n4 [id=e8 class="covered" color="#0b5fa5" penwidth=1.2 style="solid"]
        { rank=same n5 -> n6 -> n7 -> n9 [style=invis] }
        }
        """#)
  }

  @Test func aSubjectWithNoModelHasOnlyAHeading() async throws {
    expect(
      try await dot(SampleRun.withoutModel()),
      is: """
        digraph fsmcheck {
        graph [newrank=true nodesep=0.35 ranksep=0.4 compound=true rankdir=TB bgcolor=white pad=0.25 fontname=Helvetica labelloc=t label=<<table border="0" cellspacing="0" cellpadding="1"><tr><td><font point-size="17" color="#1b2129"><b>Door: invalid (model only: no implementation was checked)</b></font></td></tr><tr><td><font point-size="11" color="#39414b">no scenarios</font></td></tr><tr><td> </td></tr></table>>]
        node [fontname=Helvetica fontsize=12 shape=box margin="0.16,0.08" height=0.4]
        edge [fontname=Helvetica fontsize=10 arrowsize=0.75]
        }
        """)
  }

  @Test func aStateThatTheSpecLacksIsDrawnOnce() async throws {
    let run = try await SampleRun.live(
      "machine M { initial a; state a; a -> a on x, y }",
      mistakes: ["state a; a -> a": "state a, odd; a -> odd"])
    expect(
      try parts(dot(run)),
      is: #"""
        n0 [id=n0 class="uncovered" label="" fontcolor="#1b2129" color="#39414b" shape=point width=0.14 height=0.14]
        n1 [id=n1 class="generated" label="a" fontcolor="#1b2129" color="#9a6200" penwidth=1.2 style="rounded,filled,dashed" fillcolor="#fff3d6"]
        n2 [id=n2 class="unexpected" label="odd" fontcolor="#1b2129" color="#86198f" penwidth=2.6 style="rounded,filled,dashed" fillcolor="#f8e6fa"]
        n0 -> n1 [id=e0 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n1 -> n1 [id=e1 class="failed" color="#c4200c:#c4200c" penwidth=1.3 style="solid" fontcolor="#c4200c" label="··(1) x··\l··y··\l"]
        n1 -> n2 [id=e2 class="unexpected" color="#86198f" penwidth=2.6 style="solid,dashed" fontcolor="#86198f" label="··(1) x··\l··y··\l"]
        """#)
  }

  @Test func anOutcomeThatTheSpecLacksIsDrawn() async throws {
    let run = try await SampleRun.live(
      "rules R all { input n: 0...1; rule r then fine }", mistakes: ["fine": "odd"])
    expect(
      try parts(dot(run)),
      is: #"""
        n0 [id=n0 class="uncovered" label="n\n0...1" fontcolor="#1b2129" color="#39414b" style=filled fillcolor="#eceff2" penwidth=0 fontsize=11]
        n1 [id=n1 class="uncovered" label="fine" fontcolor="#1b2129" color="#39414b" style=filled fillcolor="#eceff2" penwidth=0 fontsize=11]
        n2 [id=n2 class="failed" label="r\nalways" fontcolor="#1b2129" color="#c4200c" penwidth=2.6 style="rounded,filled" fillcolor="#fde3de"]
        n3 [id=n3 class="unexpected" label="odd" fontcolor="#1b2129" color="#86198f" penwidth=2.6 style="rounded,filled,dashed" fillcolor="#f8e6fa"]
        n2 -> n1 [id=e0 class="failed" color="#c4200c:#c4200c" penwidth=1.3 style="solid"]
        """#)
  }

  @Test func aChainLinksFactsToTheRulesThatReadThem() throws {
    let spec = """
      rules Offers chain {
        input n: 0...9
        rule a salience 5 if n > 1 && n < 8 assert offer 0.5
        rule b if grade(offer) > 0 retract offer 0.25
      }
      """
    expect(
      try dot(ofModel: spec),
      is: #"""
        digraph fsmcheck {
        graph [newrank=true nodesep=0.35 ranksep=0.7 compound=true rankdir=LR bgcolor=white pad=0.25 fontname=Helvetica labelloc=t label=<<table border="0" cellspacing="0" cellpadding="1"><tr><td><font point-size="17" color="#1b2129"><b>Offers</b></font></td></tr><tr><td><font point-size="11" color="#39414b">2 rules; model only: no implementation was checked</font></td></tr><tr><td> </td></tr></table>>]
        node [fontname=Helvetica fontsize=12 shape=box margin="0.16,0.08" height=0.4]
        edge [fontname=Helvetica fontsize=10 arrowsize=0.75]
        n0 [id=n0 class="uncovered" label="n\n0...9" fontcolor="#1b2129" color="#39414b" style=filled fillcolor="#eceff2" penwidth=0 fontsize=11]
        n1 [id=n1 class="uncovered" label="offer" fontcolor="#1b2129" color="#39414b" style=filled fillcolor="#eceff2" penwidth=0 fontsize=11]
        n2 [id=n2 class="uncovered" label="a\nsalience 5, if n > 1 &amp;&amp; n < 8" fontcolor="#1b2129" color="#39414b" penwidth=1.2 style="rounded,filled" fillcolor="#f4f6f8"]
        n3 [id=n3 class="uncovered" label="b\nif grade(offer) > 0" fontcolor="#1b2129" color="#39414b" penwidth=1.2 style="rounded,filled" fillcolor="#f4f6f8"]
        n0 -> n2 [id=e0 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n2 -> n1 [id=e1 class="uncovered" color="#7a838e" penwidth=1.2 style="solid" fontcolor="#39414b" label="··+0.5··\l"]
        n1 -> n3 [id=e2 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n3 -> n1 [id=e3 class="uncovered" color="#7a838e" penwidth=1.2 style="solid" fontcolor="#39414b" label="··-0.25··\l"]
        }
        """#)
  }

  @Test func eachKindOfStateHasItsShape() throws {
    let spec = """
      machine App {
        initial out
        state out
        final done
        choice pick
        state inside {
          state feed
          history last -> feed
          deep history deepest -> feed
          entry emit start
          exit emit stop
          * -> feed on home
        }
        parallel call { state audio; state video runs Camera }
        out -> last on enter
        out -> audio, front on dial
        inside -> pick on leave
        inside -> feed on reset
        feed -> inside on refresh
        pick -> call auto
        ** -> done on quit
      }
      machine Camera { state front }
      """
    expect(
      try dot(ofModel: spec),
      is: #"""
        digraph fsmcheck {
        graph [newrank=true nodesep=0.35 ranksep=0.4 compound=true rankdir=TB bgcolor=white pad=0.25 fontname=Helvetica labelloc=t label=<<table border="0" cellspacing="0" cellpadding="1"><tr><td><font point-size="17" color="#1b2129"><b>App</b></font></td></tr><tr><td><font point-size="11" color="#39414b">8 states, 8 transitions; model only: no implementation was checked</font></td></tr><tr><td> </td></tr></table>>]
        node [fontname=Helvetica fontsize=12 shape=box margin="0.16,0.08" height=0.4]
        edge [fontname=Helvetica fontsize=10 arrowsize=0.75]
        n0 [id=n0 class="uncovered" label="" fontcolor="#1b2129" color="#39414b" shape=point width=0.14 height=0.14]
        n1 [id=n1 class="uncovered" label="out" fontcolor="#1b2129" color="#39414b" penwidth=1.2 style="rounded,filled" fillcolor="#f4f6f8"]
        n2 [id=n2 class="uncovered" label="done" fontcolor="#1b2129" color="#39414b" penwidth=1.2 style="rounded,filled" fillcolor="#f4f6f8" peripheries=2]
        n3 [id=n3 class="uncovered" label="" fontcolor="#1b2129" color="#39414b" shape=diamond width=0.3 height=0.3]
        subgraph cluster_4 {
        graph [id=n4 class="uncovered" label="inside\nentry emit start\nexit emit stop" fontcolor="#1b2129" color="#39414b" penwidth=1.2 style="rounded,filled" fillcolor="#fafbfc" fontsize=12 labeljust=l margin=14]
        n4 [id=p4 shape=point label="" width=0.12 color="#39414b"]
        n5 [id=n5 class="uncovered" label="feed" fontcolor="#1b2129" color="#39414b" penwidth=1.2 style="rounded,filled" fillcolor="#f4f6f8"]
        n6 [id=n6 class="uncovered" label="H" fontcolor="#1b2129" color="#39414b" shape=circle width=0.35 height=0.35 margin=0 fixedsize=true]
        n7 [id=n7 class="uncovered" label="H*" fontcolor="#1b2129" color="#39414b" shape=circle width=0.35 height=0.35 margin=0 fixedsize=true]
        n12 [id=n12 class="uncovered" label="any state" fontcolor="#1b2129" color="#39414b" shape=ellipse style=filled fillcolor="#eceff2" penwidth=0 fontsize=11 margin=0.04]
        }
        subgraph cluster_8 {
        graph [id=n8 class="uncovered" label="call (parallel)" fontcolor="#1b2129" color="#39414b" penwidth=1.2 style="rounded,filled" fillcolor="#fafbfc" fontsize=12 labeljust=l margin=14]
        n8 [id=p8 shape=point label="" width=0.03 color="#39414b"]
        n9 [id=n9 class="uncovered" label="audio" fontcolor="#1b2129" color="#39414b" penwidth=1.2 style="rounded,filled" fillcolor="#f4f6f8"]
        subgraph cluster_10 {
        graph [id=n10 class="uncovered" label="video runs Camera" fontcolor="#1b2129" color="#39414b" penwidth=1.2 style="rounded,filled" fillcolor="#fafbfc" fontsize=12 labeljust=l margin=14]
        n10 [id=p10 shape=point label="" width=0.12 color="#39414b"]
        n11 [id=n11 class="uncovered" label="front" fontcolor="#1b2129" color="#39414b" penwidth=1.2 style="rounded,filled" fillcolor="#f4f6f8"]
        }
        }
        n13 [id=n13 class="uncovered" label="any state" fontcolor="#1b2129" color="#39414b" shape=ellipse style=filled fillcolor="#eceff2" penwidth=0 fontsize=11 margin=0.04]
        n0 -> n1 [id=e0 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n4 -> n5 [id=e1 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n6 -> n5 [id=e2 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n7 -> n5 [id=e3 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n10 -> n11 [id=e4 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n12 -> n5 [id=e5 class="uncovered" color="#39414b" penwidth=1.2 style="solid" fontcolor="#39414b" label="··home··\l"]
        n1 -> n6 [id=e6 class="uncovered" color="#39414b" penwidth=1.2 style="solid" fontcolor="#39414b" label="··enter··\l"]
        n1 -> n9 [id=e7 class="uncovered" color="#39414b" penwidth=1.2 style="solid" fontcolor="#39414b" label="··dial··\l"]
        n1 -> n11 [id=e8 class="uncovered" color="#7a838e" penwidth=1.2 style="solid" fontcolor="#39414b" label="··dial··\l"]
        n4 -> n3 [id=e9 class="uncovered" color="#39414b" penwidth=1.2 style="solid" fontcolor="#39414b" label="··leave··\l" ltail=cluster_4 minlen=2]
        n4 -> n5 [id=e10 class="uncovered" color="#39414b" penwidth=1.2 style="solid" fontcolor="#39414b" label="··reset··\l"]
        n5 -> n4 [id=e11 class="uncovered" color="#39414b" penwidth=1.2 style="solid" fontcolor="#39414b" label="··refresh··\l"]
        n3 -> n8 [id=e12 class="uncovered" color="#39414b" penwidth=1.2 style="solid" fontcolor="#39414b" label="··auto··\l" lhead=cluster_8 minlen=2]
        n13 -> n2 [id=e13 class="uncovered" color="#39414b" penwidth=1.2 style="solid" fontcolor="#39414b" label="··quit··\l"]
        }
        """#)
  }

  @Test func labelsAreWrappedAndEscaped() throws {
    let spec = #"""
      machine "<M> & \\" {
        initial "a \"b\" & \\N"
        state "a \"b\" & \\N", " ", "a name that is too long for just one line of a box"
        var n: 0...9 = 0
        event go(far: Bool), "(odd)"
        " " -> " " on go if far && n < 9 do n += 1 raise tick emit "went far"(n: n), done
        " " -> " " on error.*, "(odd)"
      }
      """#
    expect(
      try dot(ofModel: spec),
      is: #"""
        digraph fsmcheck {
        graph [newrank=true nodesep=0.35 ranksep=0.4 compound=true rankdir=TB bgcolor=white pad=0.25 fontname=Helvetica labelloc=t label=<<table border="0" cellspacing="0" cellpadding="1"><tr><td><font point-size="17" color="#1b2129"><b>&lt;M&gt; &amp; \\</b></font></td></tr><tr><td><font point-size="11" color="#39414b">3 states, 3 transitions; model only: no implementation was checked</font></td></tr><tr><td><font point-size="11" color="#39414b">↻ marks an event that stays in its state</font></td></tr><tr><td> </td></tr></table>>]
        node [fontname=Helvetica fontsize=12 shape=box margin="0.16,0.08" height=0.4]
        edge [fontname=Helvetica fontsize=10 arrowsize=0.75]
        n0 [id=n0 class="uncovered" label="" fontcolor="#1b2129" color="#39414b" shape=point width=0.14 height=0.14]
        n1 [id=n1 class="uncovered" label="a \"b\" &amp; \\N" fontcolor="#1b2129" color="#39414b" penwidth=1.2 style="rounded,filled" fillcolor="#f4f6f8"]
        n2 [id=n2 class="uncovered" label="␣\n↻ go\l···[far &amp;&amp; n < 9]\l···/ n += 1, raise tick, went far(n: n),\l···done\l↻ error.*\l↻ (odd)\l" fontcolor="#1b2129" color="#39414b" penwidth=1.2 style="rounded,filled" fillcolor="#f4f6f8"]
        n3 [id=n3 class="uncovered" label="a name that is too long for just\none line of a box" fontcolor="#1b2129" color="#39414b" penwidth=1.2 style="rounded,filled" fillcolor="#f4f6f8"]
        n0 -> n1 [id=e0 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        }
        """#)
  }

  @Test func aPrefixNeedsNoStarWhereEveryEventIsOne() throws {
    let spec = "machine M { state a; a -> a on error.* }"
    expect(
      try arrows(dot(ofModel: spec)),
      is: #"""
        n0 -> n1
        n1 -> n1 "error\l"
        """#)
  }

  @Test func aWildcardThatIsTestedUnevenlyNamesItsSources() async throws {
    let spec = """
      machine M {
        initial a
        state a, b, c, d, e
        a -> b; b -> c; c -> d; d -> e
        * -> a on reset
      }
      scenario "reset" { b; reset }
      """
    expect(
      try await arrows(dot(SampleRun.live(spec))),
      is: #"""
        n0 -> n1
        n1 -> n2 "b×1\l"
        n2 -> n3 "c\l"
        n3 -> n4 "d\l"
        n4 -> n5 "e\l"
        n6 -> n1 "reset\lfrom 4 states\l"
        n6 -> n1 "reset\lfrom b\l"
        """#)
  }

  @Test func aWildcardOnThePathToAFailureStandsAlone() async throws {
    let run = try await SampleRun.live(
      "machine M { initial a; state a, b, c; * -> b on x; b -> c on y }",
      mistakes: ["b -> c": "b -> a"])
    expect(
      try arrows(dot(run)),
      is: #"""
        n0 -> n1
        n1 -> n2 "(1) x\l"
        n4 -> n2 "x\lfrom b\l"
        n4 -> n2 "x\lfrom c\l"
        n2 -> n3 "(2) y\l"
        n2 -> n1 "(2) y\l"
        """#)
  }

  @Test func aTransitionShowsItsFirstFiveNumbers() async throws {
    let spec = """
      machine M {
        initial a
        state a, b
        var n: 0...6 = 0
        a -> self on up if n < 6 do n += 1
        a -> b on up else
      }
      """
    let run = try await SampleRun.live(spec, mistakes: ["a -> b": "a -> a"])
    expect(
      try arrows(dot(run)),
      is: #"""
        n0 -> n1
        n1 -> n1
        n1 -> n2 "(7) up [else]\l"
        n1 -> n1 "(1,2,3,4,5,…) up [n < 6] / n += 1\l(7) up\l"
        """#)
  }

  /// A row of states, the implementation of which goes back to the first from one of them.
  private func closeUps(states: Int, wrongAt wrong: Int) async throws -> [String] {
    let names = (1...states).map { "s\($0)" }
    let steps = zip(names, names.dropFirst()).map { "\($0) -> \($1) on next" }
    let spec =
      "machine M { initial s1; state \(names.joined(separator: ", ")); \(steps.joined(separator: "; ")) }"
    let run = try await SampleRun.live(
      spec, mistakes: ["s\(wrong) -> s\(wrong + 1) ": "s\(wrong) -> s1 "])
    return Diagram.closeUps(of: try #require(run.subjects.first), verdict: .failed).map(dot)
  }

  @Test func onlyALargeMachineHasCloseUps() async throws {
    #expect(try await closeUps(states: 24, wrongAt: 2) == [])
    expect(
      try await closeUps(states: 25, wrongAt: 2).joined(),
      is: #"""
        digraph fsmcheck {
        graph [newrank=true nodesep=0.35 ranksep=0.4 compound=true rankdir=TB bgcolor=white pad=0.25 fontname=Helvetica labelloc=t label=<<table border="0" cellspacing="0" cellpadding="1"><tr><td><font point-size="17" color="#1b2129"><b>M: round failure 1</b></font></td></tr><tr><td><font point-size="11" color="#39414b">0 of 24 transitions by scenarios (0%), 1 by any test</font></td></tr><tr><td><font point-size="11" color="#39414b">0 of 25 states by scenarios, 2 by any test</font></td></tr><tr><td><font point-size="11" color="#39414b">(1), (2), … number the events that lead to the failure</font></td></tr><tr><td><table border="0" cellspacing="6" cellpadding="5"><tr><td></td><td border="1" color="#9a6200" bgcolor="#fff3d6" style="dashed"><font point-size="10" color="#9a6200">generated tests only</font></td><td border="1" color="#5f6670" bgcolor="#ffffff" style="dotted"><font point-size="10" color="#5f6670">no test</font></td><td border="3" color="#c4200c" bgcolor="#fde3de"><font point-size="10" color="#c4200c">failed</font></td><td border="3" color="#86198f" bgcolor="#f8e6fa" style="dashed"><font point-size="10" color="#86198f">not in the spec</font></td><td></td></tr></table></td></tr><tr><td> </td></tr></table>>]
        node [fontname=Helvetica fontsize=12 shape=box margin="0.16,0.08" height=0.4]
        edge [fontname=Helvetica fontsize=10 arrowsize=0.75]
        n0 [id=n0 class="uncovered" label="" fontcolor="#1b2129" color="#39414b" shape=point width=0.14 height=0.14]
        n1 [id=n1 class="generated" label="s1" fontcolor="#1b2129" color="#9a6200" penwidth=1.2 style="rounded,filled,dashed" fillcolor="#fff3d6"]
        n2 [id=n2 class="generated" label="s2" fontcolor="#1b2129" color="#9a6200" penwidth=1.2 style="rounded,filled,dashed" fillcolor="#fff3d6"]
        n3 [id=n3 class="uncovered" label="s3" fontcolor="#1b2129" color="#5f6670" penwidth=1.6 style="rounded,filled,dotted" fillcolor="#ffffff"]
        n0 -> n1 [id=e0 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n1 -> n2 [id=e1 class="generated" color="#9a6200" penwidth=1.2 style="solid,dashed" fontcolor="#9a6200" label="··(1) next··\l"]
        n2 -> n3 [id=e2 class="failed" color="#c4200c:#c4200c" penwidth=1.3 style="solid" fontcolor="#c4200c" label="··(2) next··\l"]
        n2 -> n1 [id=e3 class="unexpected" color="#86198f" penwidth=2.6 style="solid,dashed" fontcolor="#86198f" label="··(2) next··\l"]
        }
        """#)
  }

  @Test func aCloseUpShowsTheLastTwelveSteps() async throws {
    expect(
      try await arrows(closeUps(states: 25, wrongAt: 13).joined()),
      is: #"""
        n1 -> n2 "(2) next\l"
        n2 -> n3 "(3) next\l"
        n3 -> n4 "(4) next\l"
        n4 -> n5 "(5) next\l"
        n5 -> n6 "(6) next\l"
        n6 -> n7 "(7) next\l"
        n7 -> n8 "(8) next\l"
        n8 -> n9 "(9) next\l"
        n9 -> n10 "(10) next\l"
        n10 -> n11 "(11) next\l"
        n11 -> n12 "(12) next\l"
        n12 -> n13 "(13) next\l"
        n12 -> n0 "(13) next\l"
        """#)
  }

  @Test func tenFailuresGetCloseUpsWithTwentyNeighboursAndEveryStray() async throws {
    let states = (0..<25).map { "t\($0)" }.joined(separator: ", ")
    let transitions = (0..<25).map { "s -> t\($0) on e\($0)" }.joined(separator: "; ")
    let spec = "machine M { initial s; state s, \(states); \(transitions) }"
    let stuck = try SampleRun.models(of: spec.replacing(#/-> t\d+/#, with: "-> s"))
    let subject = try #require(await load(spec).check(against: stuck).subjects.first)

    let closeUps = Diagram.closeUps(of: subject, verdict: .failed)
    #expect(closeUps.count == 10)

    let last = dot(try #require(closeUps.last))
    #expect(last.contains("<b>M: round failure 10</b>"))
    #expect(last.ranges(of: #"label="t"#).count == 20)
    #expect(arrows(last).contains(#"(1) e9\l"#))
  }

  @Test func aLongTitleIsCut() throws {
    let kept = String(repeating: "m", count: 160)
    #expect(try dot(ofModel: "machine \(kept)m { final a }").contains("<b>\(kept)…</b>"))
  }
}
