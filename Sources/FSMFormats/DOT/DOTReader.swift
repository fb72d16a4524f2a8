import FSMModel

/// Works out what kind of machine a DOT graph draws: Mealy, Moore, an acceptor, or a statechart.
enum DOTReader {
  static func read(_ text: String, _ context: ImportContext) throws -> MachineSpec {
    guard let parse = context.parseDOT else {
      let message = """
        reading DOT takes Graphviz, which tests do not link; \
        convert it first: fsmcheck convert FILE --to fsm
        """
      throw Finding(.unsupported, message, at: context.startOfFile)
    }

    let lines = try DOTLines(text, context)
    var graph: DOTGraph = try parse(lines.text, context.file)
    guard graph.isDirected else {
      let message = "this graph is undirected; a state machine is a 'digraph'"
      throw Finding(.unsupported, message, at: context.startOfFile)
    }
    graph.followArrowheads()

    let drawing = DOTDrawing(graph, lines, context)
    let chart = Statechart(
      name: drawing.exportedName, at: context.startOfFile, entities: .html, context)
    chart.draft.annotations = lines.annotations
    drawing.warnings.forEach(chart.draft.warn)

    if let automaton = DOTAutomaton(drawing) {
      try automaton.add(to: chart)
    } else {
      try DOTStatechartReader.read(drawing, into: chart)
    }
    return try chart.finish()
  }
}
