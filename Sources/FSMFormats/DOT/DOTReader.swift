import FSMModel

/// Works out what kind of machine a DOT graph draws: Mealy, Moore, an acceptor, or a statechart.
struct DOTReader {
  /// The graph attribute with which the writer says that there is nothing to guess.
  static let statechartMark: String = "fsmcheck"

  let graph: DOTGraph
  let chart: Statechart
  private let places: DOTLines
  private let context: ImportContext
  /// The nodes that only mark where a start is.
  let starts: Set<Int>
  /// The nodes that are states, and the edges that are transitions.
  let nodes: [Int]
  let edges: [Int]

  static func read(_ text: String, _ context: ImportContext) throws -> MachineSpec {
    guard let parse = context.parseDOT else {
      throw Finding(
        .unsupported,
        "reading DOT takes Graphviz, which tests do not link; convert it first: fsmcheck convert FILE --to fsm",
        at: context.position(line: 1))
    }
    let places = try DOTLines(text, context)
    var graph: DOTGraph = try parse(places.text, context.file)
    for (index, edge) in graph.edges.enumerated() {
      let reversed: (tail: Int, head: Int, item: DOTGraph.Item) = (edge.head, edge.tail, edge.item)
      if edge.item["dir"] == "back" {
        graph.edges[index] = reversed
      } else if edge.item["dir"] == "both" {
        graph.edges.append(reversed)
      }
    }
    guard graph.isDirected else {
      throw Finding(
        .unsupported, "this graph is undirected; a state machine is a 'digraph'",
        at: context.position(line: 1))
    }
    let reader = DOTReader(graph, places, context)
    reader.chart.draft.annotations = places.annotations.map {
      ($0.text, context.position(line: $0.line))
    }
    if try !reader.readAutomaton() { try reader.readStatechart() }
    return try reader.chart.finish()
  }

  private init(_ graph: DOTGraph, _ places: DOTLines, _ context: ImportContext) {
    (self.graph, self.places, self.context) = (graph, places, context)
    let isMarked: Bool = !graph.root[Self.statechartMark].isEmpty
    chart = Statechart(
      name: isMarked ? Entities.html.decode(graph.root[Self.statechartMark]) : "",
      at: context.position(line: 1),
      entities: .html, context)
    let shown: [Int] = graph.edges.indices.filter { !graph.edges[$0].item.isInvisible }
    let (heads, tails): (Set<Int>, Set<Int>) = (
      Set(shown.map { graph.edges[$0].head }), Set(shown.map { graph.edges[$0].tail })
    )
    let starts: Set<Int> = Set(
      graph.nodes.indices.filter { index in
        let node: DOTGraph.Item = graph.nodes[index]
        let isBare: Bool =
          ["none", "plaintext", "plain"].contains(node["shape"])
          && ["start", "init", "initial"].contains(node.lines.first?.lowercased() ?? "")
        let isMark: Bool =
          node.name.hasPrefix("__start") || node.name.hasSuffix("-init") || node["shape"] == "point"
          || node.isInvisible
          || node.lines.isEmpty && node["shape"] != "diamond"
        return (isMark || isBare || node.hasClass("initial")) && !heads.contains(index)
          && !node.hasClass("state")
          || node.hasClass("initial")
      })
    let kept: Set<Int> = Set(
      graph.nodes.indices.filter { index in
        let node: DOTGraph.Item = graph.nodes[index]
        let titles: [String] =
          [node.name]
          + (node.cluster.map { [graph.clusters[$0].name, graph.clusters[$0]["label"]] } ?? [])
        let isLegend: Bool =
          !isMarked
          && titles.contains {
            ["legend", "key", "cluster_legend", "cluster_key"].contains($0.lowercased())
          }
        let isCaption: Bool =
          ["none", "plaintext", "plain", "note"].contains(node["shape"]) && !node.hasClass("state")
        let isLoose: Bool = !heads.contains(index) && !tails.contains(index)
        return !starts.contains(index) && !(isLegend && (isLoose || node.cluster != nil))
          && !(isCaption && isLoose)
      })
    self.starts = starts
    nodes = graph.nodes.indices.filter(kept.contains)
    edges = shown.filter {
      kept.contains(graph.edges[$0].tail) && kept.contains(graph.edges[$0].head)
    }
  }

  func position(ofNode node: Int) -> SourcePosition {
    context.position(line: places.firstMentions[graph.nodes[node].name] ?? 1)
  }

  /// An arrow to or from a subgraph makes several edges, and then only a node's line is sure.
  func position(ofEdge edge: Int) -> SourcePosition {
    places.arrows.count == graph.edges.count
      ? context.position(line: places.arrows[edge]) : position(ofNode: graph.edges[edge].tail)
  }

  func labelLines(ofEdge edge: Int) -> [Substring] {
    var item: DOTGraph.Item = graph.edges[edge].item
    item.attributes["label"] =
      ["label", "xlabel", "taillabel", "headlabel"].lazy.map { item[$0] }.first { !$0.isEmpty }
      ?? ""
    return item.lines
  }

  /// The edges out of the marks of a start.
  var startEdges: [Int] {
    graph.edges.indices.filter {
      starts.contains(graph.edges[$0].tail) && !starts.contains(graph.edges[$0].head)
    }
  }

  /// Reads the graph as a Mealy or Moore machine or an acceptor, if it is one. Their states go by their ids.
  private func readAutomaton() throws -> Bool {
    guard graph.root[Self.statechartMark].isEmpty, !edges.isEmpty,
      edges.allSatisfy({ !labelLines(ofEdge: $0).isEmpty })
    else { return false }
    let pairs: [[(input: Substring, output: Substring)]?] = edges.map(mealyPairs)
    let isMealy: Bool = pairs.allSatisfy { $0 != nil }
    guard let outputs = isMealy ? [:] : stateOutputs else { return false }
    var states: [Int: Int] = [:]
    for node in nodes {
      let state: Int = try chart.mention(
        graph.nodes[node].name, claims: false, at: position(ofNode: node))
      chart.draft.states[state].entry =
        outputs[node].map { [.output(Entities.html.decode($0))] } ?? []
      states[node] = state
    }
    for (edge, pair) in zip(edges, pairs) {
      let inputs: [Substring] = labelLines(ofEdge: edge).flatMap {
        $0.splitOutsideBrackets { $0 == "," }
      }.map {
        $0.isEmpty ? "," : $0
      }.distinct
      for (input, output) in isMealy ? pair ?? [] : inputs.map({ ($0, "") }) {
        var label = ArrowLabel()
        (label.triggers, label.deeds) = (
          [.event(Entities.html.decode(input))],
          output.isEmpty ? [] : [.output(Entities.html.decode(output))]
        )
        chart.lines.append(
          Statechart.Line(
            from: .state(states[graph.edges[edge].tail] ?? 0),
            to: .state(states[graph.edges[edge].head] ?? 0),
            label: label, position: position(ofEdge: edge)))
      }
    }
    let marked: [Int] = startEdges.map { graph.edges[$0].head }
    for node in marked.isEmpty ? nodes.filter({ graph.nodes[$0]["root"] == "true" }) : marked {
      chart.lines +=
        states[node].map {
          [
            Statechart.Line(
              from: .terminal(0), to: .state($0), label: ArrowLabel(),
              position: position(ofNode: node))
          ]
        } ?? []
    }
    return true
  }

  /// `input / output` on each line, or in an HTML label `input | input` above the output.
  private func mealyPairs(_ edge: Int) -> [(input: Substring, output: Substring)]? {
    let lines: [Substring] = labelLines(ofEdge: edge)
    if graph.edges[edge].item.hasHTMLLabel, lines.count == 2, !lines[0].contains("/") {
      return lines[0].split(separator: "|").map(\.trimmed).filter { !$0.isEmpty }.map {
        ($0, lines[1])
      }
    }
    let entries: [Substring] = lines.flatMap { line in
      let pieces: [Substring] = line.splitOutsideBrackets { $0 == "," }
      return pieces.allSatisfy { $0.contains("/") } ? pieces : [line]
    }
    let pairs: [(input: Substring, output: Substring)] = entries.compactMap { $0.cut(at: "/") }
      .filter {
        !$0.before.isEmpty && !($0.before.hasSuffix("]") && $0.before.contains(" ["))
      }.map { ($0.before, $0.after) }
    guard pairs.count == entries.count else { return nil }
    return pairs.flatMap { input, output in
      let inputs: [Substring] = input.splitOutsideBrackets { $0 == "," }
      return (inputs.contains("") ? [input] : inputs).map { ($0, output) }
    }
  }

  /// What each state of a Moore machine emits on entry. An acceptor's states emit `accept` or `reject`.
  private var stateOutputs: [Int: Substring]? {
    guard nodes.allSatisfy({ graph.nodes[$0].lines.count == 1 }) else { return nil }
    let labels: [Substring] = nodes.map { graph.nodes[$0].lines[0] }
    let halves: [Substring] = labels.compactMap { label in
      let bare: Substring =
        label.first == "{" && label.last == "}" ? label.dropFirst().dropLast() : label
      return (bare.cut(at: "|") ?? bare.cut(at: "/"))?.after
    }
    let tails: Set<Int> = Set(edges.map { graph.edges[$0].tail })
    let accepting: Set<Int> = Set(nodes.filter { graph.nodes[$0]["shape"] == "doublecircle" })
    let isLearned: Bool = startEdges.contains {
      graph.nodes[graph.edges[$0].tail].name.hasPrefix("__start")
    }
    if halves.count == labels.count { return Dictionary(uniqueKeysWithValues: zip(nodes, halves)) }
    if isLearned, accepting.isEmpty, labels.distinct.count < labels.count {
      return Dictionary(uniqueKeysWithValues: zip(nodes, labels))
    }
    guard !accepting.isDisjoint(with: tails) || isLearned && !accepting.isEmpty else { return nil }
    return Dictionary(
      uniqueKeysWithValues: nodes.map { ($0, accepting.contains($0) ? "accept" : "reject") })
  }
}
