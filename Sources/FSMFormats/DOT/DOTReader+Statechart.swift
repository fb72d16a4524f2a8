import FSMModel

extension DOTReader {
  /// Reads a diagram that was drawn for people: clusters hold substates, and labels are UML's.
  func readStatechart() throws {
    let draft: Draft = chart.draft
    var states: [Int: Int] = [:]
    let titles: [Substring] = nodes.map {
      graph.nodes[$0].lines.first.map { $0.drop { $0 == "{" }.prefix { $0 != "|" }.trimmed } ?? ""
    }
    let uses: [Substring: Int] = titles.reduce(into: [:]) { $0[$1, default: 0] += 1 }
    let tails: Set<Int> = Set(edges.map { graph.edges[$0].tail })
    for (node, title) in zip(nodes, titles) {
      let item: DOTGraph.Item = graph.nodes[node]
      let state: Int = try chart.mention(item.name, claims: false, at: position(ofNode: node))
      states[node] = state
      chart.name(state, title)
      if uses[title] == 1, !title.isEmpty, !item.hasClass("history") || item.name.hasPrefix("_s") {
        draft.states[state].name.text = Entities.html.decode(title)
      }
      for line in item.lines.dropFirst() { chart.describe(state, line, at: position(ofNode: node)) }
      for mark in ["choice", "history", "history*", "fork", "join", "parallel"]
      where item.hasClass(mark[...]) {
        chart.mark(state, as: mark)
      }
      if item["shape"] == "diamond" { chart.mark(state, as: "choice") }
      if item.hasClass("final") || item["shape"] == "doublecircle" || item["peripheries"] == "2"
        || item["shape"] == "point", !tails.contains(node)
      {
        chart.mark(state, as: "end")
      }
    }
    let (owners, wrappers): ([Int: Int], [Int: Int]) = try nest(states)
    func owner(_ cluster: String) -> Int? {
      graph.clusters.firstIndex { $0.name == cluster }.flatMap { owners[$0] }
    }
    for edge in edges {
      let (tail, head, item): (Int, Int, DOTGraph.Item) = graph.edges[edge]
      guard let from = states[tail], let to = states[head] else { continue }
      let lines: [Substring] = labelLines(ofEdge: edge)
      // Lines are separate events if each starts with a name, and otherwise a sentence that was wrapped.
      let isList: Bool = lines.allSatisfy {
        $0.hasPrefix("🔒") || $0.contains { "[/".contains($0) } || Spelling.isIdentifier($0)
      }
      if isList, lines.count > 1, lines.allSatisfy(Spelling.isIdentifier) {
        draft.warn(
          "each line of the label \(Spelling.cited(lines.joined(separator: " "))) is taken as an event of its own",
          at: position(ofEdge: edge))
      }
      // A guard or an action on a line of its own belongs to the event above it.
      let parts: [Substring] = lines.reduce(into: []) { parts, line in
        if let last = parts.last, "[/".contains(line.first ?? " ") || last.hasSuffix("/") || !isList
        {
          parts[parts.count - 1] += " " + line
        } else {
          parts.append(line)
        }
      }
      for var part in parts.isEmpty ? [""] : parts {
        let isInternal: Bool = part.take("🔒")
        var label = ArrowLabel(part, entities: .html)
        label.stays = label.stays || isInternal && tail == head
        let source: Int = owner(item["ltail"]) ?? wrappers[from] ?? from
        chart.lines.append(
          Statechart.Line(
            from: .state(source), to: .state(owner(item["lhead"]) ?? to), label: label,
            position: position(ofEdge: edge)
          ))
      }
    }
    for edge in startEdges {
      let (tail, head, item): (Int, Int, DOTGraph.Item) = graph.edges[edge]
      guard let target = owner(item["lhead"]) ?? states[head] else { continue }
      let mark: DOTGraph.Item = graph.nodes[tail]
      var line = Statechart.Line(
        from: .terminal(mark.cluster.flatMap { owners[$0] } ?? 0), to: .state(target),
        label: ArrowLabel(labelLines(ofEdge: edge).joined(separator: " ")[...], entities: .html),
        position: position(ofEdge: edge))
      // A start that is named for a state, and points outside it, means that entering the state leads straight on.
      if mark.name.hasPrefix("cluster_"),
        let named = chart.known(String(mark.name.dropFirst(8).dropLast(5))),
        !draft.lineage(of: target).contains(named)
      {
        (line.from, line.label.triggers) = (.state(named), [.auto])
      }
      chart.lines.append(line)
    }
  }

  /// Puts states inside their clusters. Returns each cluster's state, and the parents that had to be made for states that can also be rested in.
  private func nest(_ states: [Int: Int]) throws -> (owners: [Int: Int], wrappers: [Int: Int]) {
    let draft: Draft = chart.draft
    var (owners, wrappers): ([Int: Int], [Int: Int]) = ([:], [:])
    let used: Set<Int> = Set(
      nodes.flatMap {
        graph.nodes[$0].cluster.map { Array(sequence(first: $0) { graph.clusters[$0].cluster }) }
          ?? []
      })
    for (index, cluster) in graph.clusters.enumerated() where used.contains(index) {
      let id = String(
        cluster.name.dropFirst("cluster".count).dropFirst(
          cluster.name.hasPrefix("cluster_") ? 1 : 0))
      let position: SourcePosition =
        nodes.first { graph.nodes[$0].cluster == index }.map(position(ofNode:))
        ?? draft.states[0].name.position
      let hasStart: Bool =
        starts.contains { graph.nodes[$0].cluster == index }
        || !graph.root[Self.statechartMark].isEmpty
      if let twin = chart.known(id), hasStart {
        owners[index] = twin
      } else if let twin = chart.known(id) {
        // With no start inside it, the state is one to rest in as well as the parent of others.
        let wrapper: Int = try draft.addHelper(
          "within \(draft.states[twin].name.text)", in: 0, at: position)
        (draft.states[wrapper].initial, draft.states[wrapper].entry, draft.states[wrapper].exit) = (
          [twin], draft.states[twin].entry, draft.states[twin].exit
        )
        (draft.states[twin].parent, draft.states[twin].entry, draft.states[twin].exit) = (
          wrapper, [], []
        )
        (owners[index], wrappers[twin]) = (wrapper, wrapper)
      } else {
        let title: String =
          cluster.attributes["label"] == nil ? "" : Entities.html.decode(cluster.lines.first ?? "")
        let owner: Int = try draft.addHelper(
          title.isEmpty ? cluster.name : title, in: 0, at: position)
        for line in cluster.lines.dropFirst() { chart.describe(owner, line, at: position) }
        owners[index] = owner
      }
    }
    func place(_ state: Int, in cluster: Int?) {
      guard let parent = cluster.flatMap({ owners[$0] }), !draft.lineage(of: parent).contains(state)
      else { return }
      draft.states[state].parent = parent
    }
    for (cluster, state) in owners.inKeyOrder { place(state, in: graph.clusters[cluster].cluster) }
    for node in nodes {
      if let state = states[node] { place(wrappers[state] ?? state, in: graph.nodes[node].cluster) }
    }
    return (owners, wrappers)
  }
}
