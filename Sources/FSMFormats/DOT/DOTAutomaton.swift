import FSMModel

/// A graph read as a Mealy or Moore machine or an acceptor. Their states go by their ids.
struct DOTAutomaton {
  /// One input of an edge, and what a Mealy machine answers to it.
  private struct Reaction {
    let input: Substring
    var output: Substring?
  }

  private let drawing: DOTDrawing
  /// For each of the drawing's transitions.
  private let reactions: [[Reaction]]
  /// What each node emits on entry.
  private let outputsByNode: [Int: Substring]

  /// Fails if the graph is none of the three.
  init?(_ drawing: DOTDrawing) {
    guard !drawing.isExported, !drawing.transitions.isEmpty else { return nil }

    let edges: [DOTGraph.Edge] = drawing.transitions.map(\.edge)
    guard edges.allSatisfy({ !$0.labelLines.isEmpty }) else { return nil }

    self.drawing = drawing
    let mealy: [[Reaction]] = edges.compactMap(Self.mealyReactions)
    if mealy.count == edges.count {
      reactions = mealy
      outputsByNode = [:]
    } else if let outputs = Self.stateOutputs(in: drawing) {
      reactions = edges.map(Self.inputs)
      outputsByNode = Dictionary(uniqueKeysWithValues: zip(drawing.stateNodes, outputs))
    } else {
      return nil
    }
  }

  func add(to chart: Statechart) throws(Finding) {
    var states: [Int: Int] = [:]
    for node in drawing.stateNodes {
      let id: String = drawing.graph.nodes[node].name
      let state: Int = try chart.mention(id, at: drawing.position(ofNode: node))
      chart.draft.states[state].entry = Self.actions(emitting: outputsByNode[node])
      states[node] = state
    }

    for (arrow, reactions) in zip(drawing.transitions, reactions) {
      guard let source = states[arrow.tail], let target = states[arrow.head] else { continue }
      var line = Statechart.Line(from: .state(source), to: .state(target), position: arrow.position)
      for reaction in reactions {
        line.label.triggers = [.event(Entities.html.decode(reaction.input))]
        line.label.actions = Self.actions(emitting: reaction.output)
        chart.lines.append(line)
      }
    }

    for node in initialNodes {
      guard let state = states[node] else { continue }
      let position: SourcePosition = drawing.position(ofNode: node)
      chart.lines.append(
        Statechart.Line(from: .terminal(in: Draft.root), to: .state(state), position: position))
    }
  }

  private var initialNodes: [Int] {
    guard drawing.starts.isEmpty else { return drawing.starts.map(\.head) }
    return drawing.stateNodes.filter { drawing.graph.nodes[$0]["root"] == "true" }
  }

  private static func actions(emitting output: Substring?) -> [DraftAction] {
    guard let output else { return [] }
    return [.output(Entities.html.decode(output))]
  }

  // MARK: Outputs on edges

  /// `input / output` on each line, or in an HTML label `input | input` above the output.
  private static func mealyReactions(on edge: DOTGraph.Edge) -> [Reaction]? {
    let lines: [Substring] = edge.labelLines
    if edge.item.hasHTMLLabel, lines.count == 2, !lines[0].contains("/") {
      let inputs: [Substring] = lines[0].split(separator: "|").compactMap(\.trimmed.nonEmpty)
      return inputs.map { Reaction(input: $0, output: lines[1]) }
    }

    var reactions: [Reaction] = []
    for pair in lines.flatMap(pairs(on:)) {
      guard let (input, output) = pair.cut(at: "/"), !input.isEmpty else { return nil }
      let hasGuard: Bool = input.hasSuffix("]") && input.contains(" [")
      guard !hasGuard else { return nil }

      // A comma with nothing on one side of it is part of the input.
      let listed: [Substring] = input.splitOutsideBrackets(at: ",")
      let inputs: [Substring] = listed.contains("") ? [input] : listed
      reactions += inputs.map { Reaction(input: $0, output: output.nonEmpty) }
    }
    return reactions
  }

  /// Commas separate pairs in `x/p, y/q`, but only inputs in `x, y/p`.
  private static func pairs(on line: Substring) -> [Substring] {
    let pieces: [Substring] = line.splitOutsideBrackets(at: ",")
    return pieces.allSatisfy { $0.contains("/") } ? pieces : [line]
  }

  // MARK: Outputs on states

  /// A label that only lists inputs. A comma with nothing beside it is an input itself.
  private static func inputs(on edge: DOTGraph.Edge) -> [Reaction] {
    let pieces: [Substring] = edge.labelLines.flatMap { $0.splitOutsideBrackets(at: ",") }
    return pieces.map { $0.nonEmpty ?? "," }.distinct.map { Reaction(input: $0) }
  }

  /// What each state of a Moore machine emits on entry. An acceptor's states emit `accept` or
  /// `reject`.
  private static func stateOutputs(in drawing: DOTDrawing) -> [Substring]? {
    let graph: DOTGraph = drawing.graph
    let linesByState: [[Substring]] = drawing.stateNodes.map { graph.nodes[$0].labelLines }
    guard linesByState.allSatisfy({ $0.count == 1 }) else { return nil }

    let labels: [Substring] = linesByState.map { $0[0] }
    let written: [Substring] = labels.compactMap(output(inStateLabel:))
    if written.count == labels.count { return written }

    let isLearned: Bool = drawing.starts.contains { start in
      graph.nodes[start.tail].name.hasPrefix(DOTDrawing.startPrefix)
    }
    let accepting = Set(drawing.stateNodes.filter { graph.nodes[$0].shape == "doublecircle" })
    if accepting.isEmpty {
      // Labels that repeat cannot be the states' names.
      let labelsRepeat: Bool = labels.distinct.count < labels.count
      return isLearned && labelsRepeat ? labels : nil
    }

    // In a statechart a double circle is a final state, which nothing leaves.
    guard isLearned || !accepting.isDisjoint(with: drawing.sourceNodes) else { return nil }
    return drawing.stateNodes.map { accepting.contains($0) ? "accept" : "reject" }
  }

  /// The output in `name | output` or `name / output`.
  private static func output(inStateLabel label: Substring) -> Substring? {
    let fields: Substring = label.unwrapped(from: "{", to: "}")
    return (fields.cut(at: "|") ?? fields.cut(at: "/"))?.after
  }
}
