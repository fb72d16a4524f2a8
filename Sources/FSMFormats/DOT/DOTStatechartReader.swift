import FSMModel

/// Reads a diagram that was drawn for people: clusters hold substates, and labels are UML's.
struct DOTStatechartReader {
  /// The classes of a node that mean what the stereotypes of those names do.
  private static let stereotypes: [String] = [
    "choice", "history", "history*", "fork", "join", "parallel",
  ]
  /// What some tools put before a transition that does not leave its state.
  private static let internalMark: String = "🔒"

  private let drawing: DOTDrawing
  private let chart: Statechart
  private var statesByNode: [Int: Int] = [:]
  private var statesByCluster: [Int: Int] = [:]
  /// The parents that had to be made for states that have substates and can also be rested in.
  private var wrappersByState: [Int: Int] = [:]

  private var graph: DOTGraph { drawing.graph }
  private var draft: Draft { chart.draft }

  static func read(_ drawing: DOTDrawing, into chart: Statechart) throws(Finding) {
    var reader = DOTStatechartReader(drawing: drawing, chart: chart)
    try reader.readNodes()
    try reader.readClusters()
    reader.nestStates()
    drawing.transitions.forEach(reader.readTransition)
    drawing.starts.forEach(reader.readStart)
  }

  // MARK: Nodes

  private mutating func readNodes() throws(Finding) {
    let titles: [Substring] = drawing.stateNodes.map { Self.title(of: graph.nodes[$0]) }
    let titleCounts: [Substring: Int] = titles.reduce(into: [:]) { $0[$1, default: 0] += 1 }
    let sources: Set<Int> = drawing.sourceNodes

    for (index, title) in zip(drawing.stateNodes, titles) {
      let node: DOTGraph.Item = graph.nodes[index]
      let position: SourcePosition = drawing.position(ofNode: index)
      let state: Int = try chart.mention(node.name, at: position)
      statesByNode[index] = state

      chart.offerName(title, to: state)
      if titleCounts[title] == 1, Self.isName(title, of: node) {
        draft.states[state].name.text = Entities.html.decode(title)
      }
      for line in Self.underTheirHeadings(Self.description(of: node)) {
        chart.describe(state, as: line, at: position)
      }
      markKind(of: state, drawnAs: node, hasWayOn: sources.contains(index))
    }
  }

  /// The first line of the label, or the first field of a record.
  private static func title(of node: DOTGraph.Item) -> Substring {
    let line: Substring = node.labelLines.first ?? ""
    return line.drop { $0 == "{" }.prefix { $0 != "|" }.trimmed
  }

  /// The lines below the title, without the brace that closes a record's fields.
  private static func description(of node: DOTGraph.Item) -> ArraySlice<Substring> {
    var lines: [Substring] = node.labelLines
    if node.isRecord, lines.first?.first == "{", let last = lines.last?.before(suffix: "}") {
      lines[lines.count - 1] = last.trimmed
    }
    return lines.dropFirst()
  }

  /// Puts `Entry:`, or whichever heading has a line to itself, before each of the lines below it.
  private static func underTheirHeadings(_ lines: ArraySlice<Substring>) -> [Substring] {
    var heading: Substring = ""

    return lines.compactMap { line in
      guard !Statechart.isHeading(line) else {
        heading = line
        return nil
      }
      return line.contains("/") ? line : heading + line
    }
  }

  /// A history's title is only its symbol, unless the writer put its name there.
  private static func isName(_ title: Substring, of node: DOTGraph.Item) -> Bool {
    guard !title.isEmpty else { return false }
    return !node.hasClass("history") || node.name.hasPrefix(Export.madeUpIDPrefix)
  }

  private func markKind(of state: Int, drawnAs node: DOTGraph.Item, hasWayOn: Bool) {
    for stereotype in Self.stereotypes where node.hasClass(stereotype) {
      chart.mark(state, as: stereotype)
    }
    if node.shape == "diamond" { chart.mark(state, as: "choice") }

    let isRinged: Bool = node.shape == "doublecircle" || node["peripheries"] == "2"
    let looksFinal: Bool = isRinged || node.shape == "point" || node.hasClass("final")
    if looksFinal, !hasWayOn { chart.mark(state, as: "end") }
  }

  // MARK: Clusters

  /// Finds or makes the state for each cluster that has states in it.
  private mutating func readClusters() throws(Finding) {
    var occupied: Set<Int> = []
    for node in drawing.stateNodes {
      guard let innermost = graph.nodes[node].cluster else { continue }
      occupied.formUnion(sequence(first: innermost) { [graph] in graph.clusters[$0].cluster })
    }
    for cluster in occupied.sorted() {
      let state: Int = try state(forCluster: cluster)
      statesByCluster[cluster] = state
      if isParallel(cluster) { chart.mark(state, as: "parallel") }
    }
  }

  /// A cluster inherits its class, so that of a region says nothing unless it has regions too.
  private func isParallel(_ cluster: Int) -> Bool {
    guard graph.clusters[cluster].hasClass("parallel") else { return false }
    let mayInherit: Bool =
      graph.clusters[cluster].cluster.map { graph.clusters[$0].hasClass("parallel") } == true
    return !mayInherit || graph.clusters.count { $0.cluster == cluster } > 1
  }

  /// `cluster_a` holds the substates of the node `a`, if there is one.
  private mutating func state(forCluster index: Int) throws(Finding) -> Int {
    let cluster: DOTGraph.Item = graph.clusters[index]
    let firstNode: Int? = drawing.stateNodes.first { graph.nodes[$0].cluster == index }
    let position: SourcePosition =
      firstNode.map(drawing.position(ofNode:)) ?? draft.name(of: Draft.root).position

    let id: Substring =
      cluster.name.after(prefix: "cluster_") ?? cluster.name.dropFirst("cluster".count)
    guard let namesake = chart.state(withID: String(id)) else {
      return try addState(for: cluster, at: position)
    }

    // With no start inside it, the state is one to rest in as well as the parent of others.
    let hasStart: Bool = drawing.startMarks.contains { graph.nodes[$0].cluster == index }
    if hasStart || drawing.isExported || isParallel(index) { return namesake }
    return try wrap(namesake, at: position)
  }

  private func addState(
    for cluster: DOTGraph.Item, at position: SourcePosition
  ) throws(Finding) -> Int {
    let lines: [Substring] = cluster.labelLines
    let title: Substring? = cluster.attributes["label"] == nil ? nil : lines.first
    let name: String = title.map { Entities.html.decode($0) } ?? cluster.name

    let state: Int = try draft.addUniqueState(name, in: Draft.root, at: position)
    for line in lines.dropFirst() {
      chart.describe(state, as: line, at: position)
    }
    return state
  }

  /// Puts a state inside a new parent, which starts in it and takes over its actions.
  private mutating func wrap(_ state: Int, at position: SourcePosition) throws(Finding) -> Int {
    let name = "within \(draft.name(of: state).text)"
    let wrapper: Int = try draft.addUniqueState(name, in: Draft.root, at: position)
    draft.states[wrapper].initial = [state]
    draft.states[wrapper].entry = draft.states[state].entry
    draft.states[wrapper].exit = draft.states[state].exit

    draft.states[state].parent = wrapper
    draft.states[state].entry = []
    draft.states[state].exit = []

    wrappersByState[state] = wrapper
    return wrapper
  }

  private func nestStates() {
    for (cluster, state) in statesByCluster.inKeyOrder {
      move(state, intoCluster: graph.clusters[cluster].cluster)
    }
    for (node, state) in statesByNode.inKeyOrder {
      move(wrappersByState[state] ?? state, intoCluster: graph.nodes[node].cluster)
    }
  }

  private func move(_ state: Int, intoCluster cluster: Int?) {
    guard let cluster, let parent = statesByCluster[cluster] else { return }
    // A parent's own node is drawn inside its cluster.
    guard !draft.lineage(of: parent).contains(state) else { return }
    draft.states[state].parent = parent
  }

  /// The state of the cluster that an edge's `ltail` or `lhead` stops at.
  private func state(ofClusterNamed name: String) -> Int? {
    guard let cluster = graph.clusters.firstIndex(where: { $0.name == name }) else { return nil }
    return statesByCluster[cluster]
  }

  // MARK: Edges

  private func readTransition(_ arrow: DOTDrawing.Arrow) {
    guard let tail = statesByNode[arrow.tail], let head = statesByNode[arrow.head] else { return }
    let item: DOTGraph.Item = arrow.edge.item
    let source: Int = state(ofClusterNamed: item["ltail"]) ?? wrappersByState[tail] ?? tail
    let target: Int = state(ofClusterNamed: item["lhead"]) ?? head

    var line = Statechart.Line(from: .state(source), to: .state(target), position: arrow.position)
    for var text in labels(on: arrow) {
      let isInternal: Bool = text.take(Self.internalMark)
      line.label = ArrowLabel(text, entities: .html)
      if isInternal, arrow.tail == arrow.head { line.label.stays = true }
      chart.lines.append(line)
    }
  }

  /// One for each transition that the edge stands for. Lines are separate events if each starts
  /// with a name, and otherwise a sentence that was wrapped.
  private func labels(on arrow: DOTDrawing.Arrow) -> [Substring] {
    let lines: [Substring] = arrow.edge.labelLines
    let sentence: String = lines.joined(separator: " ")
    guard lines.count > 1, lines.allSatisfy(Self.looksLikeUML) else { return [sentence[...]] }

    if lines.allSatisfy(Spelling.isIdentifier) {
      let message = """
        each line of the label \(Spelling.cited(sentence)) is taken as an event of its own
        """
      draft.warn(message, at: arrow.position)
    }

    // A guard or an action on a line of its own belongs to the event above it.
    var labels: [Substring] = [lines[0]]
    for line in lines.dropFirst() {
      let last: Int = labels.count - 1
      if line.first == "[" || line.first == "/" || labels[last].hasSuffix("/") {
        labels[last] += " " + line
      } else {
        labels.append(line)
      }
    }
    return labels
  }

  private static func looksLikeUML(_ line: Substring) -> Bool {
    let hasGuardOrAction: Bool = line.contains { $0 == "[" || $0 == "/" }
    return hasGuardOrAction || line.hasPrefix(internalMark) || Spelling.isIdentifier(line)
  }

  private func readStart(_ arrow: DOTDrawing.Arrow) {
    let cluster: String = arrow.edge.item["lhead"]
    guard let target = state(ofClusterNamed: cluster) ?? statesByNode[arrow.head] else { return }

    let mark: DOTGraph.Item = graph.nodes[arrow.tail]
    let scope: Int = mark.cluster.flatMap { statesByCluster[$0] } ?? Draft.root
    let text: String = arrow.edge.labelLines.joined(separator: " ")
    var line = Statechart.Line(
      from: .terminal(in: scope), to: .state(target),
      label: ArrowLabel(text[...], entities: .html), position: arrow.position)

    // A start that is named for a state, and points outside it, means that entering the state leads
    // straight on.
    if let named = state(namedByStart: mark), !draft.lineage(of: target).contains(named) {
      line.from = .state(named)
      line.label.triggers = [.auto]
    }
    chart.lines.append(line)
  }

  /// The state `a`, for a mark named `cluster_a-init`.
  private func state(namedByStart mark: DOTGraph.Item) -> Int? {
    guard let name = mark.name.after(prefix: "cluster_") else { return nil }
    return chart.state(withID: String(name.dropLast("-init".count)))
  }
}
