import FSMModel
import FSMReports
import FSMRunner
import Testing

/// How a layout gives up detail as a diagram grows.
struct LayoutTests {
  /// The layouts of a machine whose transitions join these pairs of states.
  private func layouts(states: Int, joining pairs: [(Int, Int)]) throws -> [Layout] {
    let names = (0..<states).map { "s\($0)" }.joined(separator: ", ")
    let transitions = pairs.enumerated().map { "s\($1.0) -> s\($1.1) on e\($0)" }
    let spec = "machine M { initial s0; state \(names); \(transitions.joined(separator: "; ")) }"
    return Layout.attempts(for: Diagram(.machine(try machine(spec))))
  }

  /// Different pairs of different states among the first forty, spread evenly over their targets.
  private func distinctPairs(_ count: Int) -> [(Int, Int)] {
    (0..<count).map { ($0 % 40, ($0 % 40 + 1 + $0 / 40) % 40) }
  }

  private func lines(of layout: Layout, with text: String) -> String {
    let lines = layout.dot.split(separator: "\n").filter { $0.contains(text) }
    return lines.joined(separator: "\n").replacing("\u{A0}", with: "")
  }

  /// The start is one more node, and its arrow one more arrow.
  @Test(arguments: [
    (79, 259, ["dot", "dot", "sfdp"]),
    (80, 0, ["dot", "sfdp"]),
    (40, 260, ["dot", "sfdp"]),
    (299, 519, ["dot", "sfdp"]),
    (300, 0, ["sfdp"]),
    (40, 520, ["sfdp"]),
  ])
  func slowLayoutsAreNotTriedOnLargeDiagrams(states: Int, arrows: Int, engines: [String]) throws {
    #expect(try layouts(states: states, joining: distinctPairs(arrows)).map(\.engine) == engines)
  }

  @Test func theFasterLayoutsDropCurvesAndThenLabelsAndClusters() throws {
    let spec = "machine M { state a { state b }; b -> a on x }"
    let layouts = Layout.attempts(for: Diagram(.machine(try machine(spec))))
    expect(
      lines(of: layouts[1], with: "rankdir"),
      is: """
        graph [newrank=true nslimit=1 nslimit1=1 mclimit=0.1 splines=line compound=true rankdir=TB bgcolor=white pad=0.25 fontname=Helvetica labelloc=t label=<<table border="0" cellspacing="0" cellpadding="1"><tr><td><font point-size="17" color="#1b2129"><b>M</b></font></td></tr><tr><td><font point-size="11" color="#39414b">2 states, 1 transition; model only: no implementation was checked</font></td></tr><tr><td> </td></tr></table>>]
        """)
    expect(
      layouts[2].dot,
      is: """
        digraph fsmcheck {
        graph [overlap=prism outputorder=edgesfirst compound=true rankdir=TB bgcolor=white pad=0.25 fontname=Helvetica labelloc=t label=<<table border="0" cellspacing="0" cellpadding="1"><tr><td><font point-size="17" color="#1b2129"><b>M</b></font></td></tr><tr><td><font point-size="11" color="#39414b">2 states, 1 transition; model only: no implementation was checked</font></td></tr><tr><td><font point-size="11" color="#39414b">too large for labels: hover over an arrow, or click a state in the page</font></td></tr><tr><td> </td></tr></table>>]
        node [fontname=Helvetica fontsize=12 shape=box margin="0.16,0.08" height=0.4]
        edge [fontname=Helvetica fontsize=10 arrowsize=0.75]
        n0 [id=n0 class="uncovered" label="" fontcolor="#1b2129" color="#39414b" shape=point width=0.14 height=0.14]
        n1 [id=n1 class="uncovered" label="a" fontcolor="#1b2129" color="#39414b" penwidth=1.2 style="rounded,filled" fillcolor="#f4f6f8"]
        n2 [id=n2 class="uncovered" label="b" fontcolor="#1b2129" color="#39414b" penwidth=1.2 style="rounded,filled" fillcolor="#f4f6f8"]
        n0 -> n1 [id=e0 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n1 -> n2 [id=e1 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        n2 -> n1 [id=e2 class="uncovered" color="#39414b" penwidth=1.2 style="solid"]
        }
        """)
  }

  @Test(arguments: [(13, #"e11\le12\l"]"#), (14, #"e11\l… 2 more\l"]"#)])
  func anArrowHasRoomForTwelveLines(transitions: Int, ending: String) throws {
    let layout = try layouts(states: 2, joining: Array(repeating: (0, 1), count: transitions))[0]
    #expect(lines(of: layout, with: "id=l1").suffix(ending.count) == ending)
  }

  /// A machine with this many arrows in all. One has five labels, and `incoming` lead to one state.
  private func crowded(arrows: Int, incoming: Int = 1) throws -> Layout {
    let labels = Array(repeating: (40, 41), count: 5)
    let spokes = (0..<incoming).map { ($0, 42) }
    let others = distinctPairs(arrows - incoming - 2)
    return try layouts(states: 43, joining: labels + spokes + others)[0]
  }

  @Test func aCrowdedDiagramHasLessSearching() throws {
    #expect(try !crowded(arrows: 60).dot.contains("nslimit"))
    #expect(try crowded(arrows: 61).dot.contains("nslimit=8 nslimit1=8"))
  }

  @Test(arguments: [(56, false), (57, true)])
  func overSixtyTransitionsLeaveOnlyEventsAndFoldLoops(others: Int, isOverview: Bool) throws {
    let events = (0..<others).map { "e\($0)" }.joined(separator: ", ")
    let spec = """
      machine M {
        initial a; state a { entry emit hello }; state b, c; var n: 0...1 = 0
        a -> b on x if n == 0 emit y; a -> b on x else; a -> self on z; b -> c on w
        c -> b on \(events)
      }
      """
    let layout = Layout.attempts(for: Diagram(.machine(try machine(spec))))[0]
    let labels = (lines(of: layout, with: "id=n1 ") + lines(of: layout, with: "id=l1 "))
      .matches(of: #/label="(.*?)"/#).map(\.1)

    let short: [Substring] = [#"a\n↻ z\l"#, #"x\l"#]
    #expect(
      labels == (isOverview ? short : [#"a\nentry emit hello"#, #"x [n == 0] / y\lx [else]\l"#]))
    #expect(layout.dot.contains("n1 -> n1") != isOverview)
  }

  @Test func aLabelIsANodeAndEveryArrowIsLaidOutDownward() throws {
    let spec = """
      machine M { initial b; state a; state b { initial c; state c, d }; c -> d on x; d -> c on y; a -> b on z }
      """
    let layout = Layout.attempts(for: Diagram(.machine(try machine(spec))))[0]
    let lines = layout.dot.split(separator: "\n").dropFirst(4).map { line in
      line.replacing(
        #/ (class|(font|fill)?color|penwidth|shape|fontsize|margin|width|height)=("[^"]*"|[\w.]+)/#,
        with: "")
    }
    expect(
      lines.joined(separator: "\n"),
      is: #"""
        n0 [id=n0 label=""]
        n1 [id=n1 label="a" style="rounded,filled"]
        subgraph cluster_2 {
        graph [id=n2 label="b" style="rounded,filled" labeljust=l]
        n2 [id=p2 label=""]
        n3 [id=n3 label="c" style="rounded,filled"]
        n4 [id=n4 label="d" style="rounded,filled"]
        l2 [id=l2 label="x\l"]
        l3 [id=l3 label="y\l"]
        }
        l4 [id=l4 label="z\l"]
        n0 -> n2 [id=e0 style="solid" lhead=cluster_2 minlen=2]
        n2 -> n3 [id=e1 style="solid"]
        n3 -> l2 [id=t2 style="solid" dir=none]
        l2 -> n4 [id=e2 style="solid"]
        n3 -> l3 [id=e3 style="solid" dir=back]
        l3 -> n4 [id=t3 style="solid" dir=none]
        n2 -> l4 [id=e4 style="solid" dir=back ltail=cluster_2 minlen=2]
        l4 -> n1 [id=t4 style="solid" dir=none]
        n0 -> n1 [style=invis weight=0]
        }
        """#)
  }

  @Test func rulesAreStackedInFileOrderAndManyAreAList() throws {
    func stacks(rules count: Int) throws -> String {
      let rules = (0..<count).map { "rule r\($0) if n == \($0)" }.joined(separator: "; ")
      let model = try #require(
        SampleRun.models(of: "rules R first { input n: Int; \(rules) }").first)
      let layout = Layout.attempts(for: Diagram(model))[0]
      #expect(layout.dot.contains("id=e0") == (count <= 25))
      return lines(of: layout, with: "invis").replacing(#/(n\d+) -> .* -> (n\d+)/#) {
        "\($0.1) … \($0.2)"
      }
    }

    #expect(try stacks(rules: 3) == "{ rank=same n4 … n6 [style=invis] }")
    #expect(try stacks(rules: 28) == "n0 … n24 [style=invis]\nn25 … n27 [style=invis]")
  }

  @Test(arguments: [(62, 9, 8), (62, 8, 0), (61, 9, 0)])
  func manyArrowsIntoOneStateEndAtSignposts(arrows: Int, incoming: Int, signposts: Int) throws {
    let layout = try crowded(arrows: arrows, incoming: incoming)
    #expect(layout.dot.ranges(of: #"label="to s42""#).count == signposts)
    #expect(
      layout.dot.matches(of: #/-> n43 \[id=e|n43 -> \w+ \[id=e/#).count == incoming - signposts)
  }

  @Test func theFastestLayoutLabelsOnlyAFailureAndTheWayToIt() async throws {
    let run = try await SampleRun.live(
      #"machine M { initial a; state a, b; a -> b on x; b -> a on y; a -> a on "(odd)" }"#,
      mistakes: ["b -> a": "b -> b"])
    let diagram = Diagram(try #require(run.subjects.first), verdict: .failed)
    let fastest = try #require(Layout.attempts(for: diagram).last)

    let labelled = lines(of: fastest, with: #"\l""#).split(separator: "\n")
    let labels = labelled.flatMap { $0.split(separator: "label=").dropFirst() }
    #expect(labels == [#""(1) x\l"]"#, #""(2) y\l"]"#, #""(2) y\l"]"#])
  }
}
