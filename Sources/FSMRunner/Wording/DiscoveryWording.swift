import FSMModel

/// Puts what happens during the discovery of a machine into words.
struct DiscoveryWording {
  static let commentOnIncompleteGraph: String = "// Incomplete: discovery stopped early.\n"

  let name: Name

  func progress(of graph: DiscoveredGraph) -> String {
    "\(name.text): \(Spelling.count(graph.nodes.count, "state")) discovered"
  }

  // MARK: What the adapter lacks

  var eventsNotListed: Finding {
    let message =
      "the adapter does not list the events of \(name.cited), so its graph cannot be discovered"
    return Finding(.adapter, message, at: name.position)
  }

  var stateNotShown: Finding {
    let message = """
      the adapter does not show the state of \(name.cited), so its graph cannot be discovered; \
      write the machine out
      """
    return Finding(.adapter, message, at: name.position)
  }

  func cannotDeclare(_ key: String) -> Finding {
    let message = """
      to discover \(name.cited), \(Spelling.cited(key)) must be an identifier whose values are of \
      one type
      """
    return Finding(.adapter, message, at: name.position)
  }

  // MARK: What the implementation did, at the end of a path

  func breakdownAtStart(_ breakdown: Breakdown) -> Finding {
    let message = "\(name.text) \(Wording.sentence(for: breakdown, "at the start"))"
    return Finding(
      breakdown.code, message, at: name.position, path: [],
      detail: Wording.quotation(of: breakdown.log))
  }

  func breakdown(_ breakdown: Breakdown, at path: [Exchange]) -> Finding {
    let sentence: String = Wording.sentence(for: breakdown, Wording.occasion(ofLast: path))
    return finding(breakdown.code, sentence, at: path, adding: Wording.quotation(of: breakdown.log))
  }

  func changedThoughRejected(
    _ edge: DiscoveredGraph.Edge, in graph: DiscoveredGraph, at path: [Exchange]
  ) -> Finding {
    let event: String = Spelling.cited(edge.event.description)
    let before: String = Self.cited(graph.nodes[edge.source])
    let after: String = Self.cited(graph.nodes[edge.target])
    return finding(
      .mismatch, "rejected \(event) in \(before), and yet went to \(after)", at: path,
      adding: ["An event that is rejected must change neither the state nor the data."])
  }

  func nondeterminism(at path: [Exchange], otherResult: Observation) -> Finding {
    let last: Exchange = path[path.count - 1]
    let rows: [ScenarioText.Row] =
      path.dropLast().map(Wording.row(for:)) + [Wording.row(for: last.stimulus, "")]

    var finding: Finding = NondeterminismWording(last.observation, otherResult)
      .finding(
        of: name, Wording.occasion(ofLast: path), table: path.count > 1 ? Wording.table(rows) : [])
    finding.path = path.map(\.stimulus).events
    return finding
  }

  // MARK: What a spec cannot hold

  func limit(of graph: DiscoveredGraph) -> Finding {
    var widest = "its state"
    var mostValues: Int = Set(graph.nodes.values.map(\.state)).count
    for key in graph.keys {
      let values: Int = Set(graph.nodes.values.map { $0.data[key] }).count
      guard values > mostValues else { continue }
      widest = Spelling.cited(key)
      mostValues = values
    }

    let size: String = Spelling.count(graph.nodes.count, "configuration")
    let message = """
      the discovery of \(name.cited) stopped at \(size): \(widest) keeps growing; \
      have the adapter show less, or raise --budget
      """
    return Finding(.limit, message, at: name.position)
  }

  static func statesOfSeveralRegions(_ mention: Name) -> Finding {
    let message = """
      \(mention.cited) is one of several regions' states, which a discovered machine holds as \
      one; write the machine out
      """
    return Finding(.unsupported, message, at: mention.position)
  }

  static func comment(on rejection: DiscoveredMachine.NoisyRejection) -> String {
    let place =
      "\(Spelling.cited(rejection.place.event)) in \(Spelling.cited(rejection.place.state))"
    let outputs: String = Spelling.printable(rejection.outputs.spelled)
    return "// Excluded, as a spec cannot say it: \(place) is rejected, and emits \(outputs).\n"
  }

  static func note(on rejections: [DiscoveredMachine.NoisyRejection]) -> String {
    let events: String = Wording.list(rejections.map(\.place.event).distinct)
    return "not compared, as a spec cannot say it: what is emitted on rejecting \(events)"
  }

  private static func cited(_ node: DiscoveredGraph.Node) -> String {
    Spelling.cited(
      node.data.isEmpty ? node.state : "\(node.state) \(Spelling.arguments(node.data))")
  }

  private func finding(
    _ code: Finding.Code, _ sentence: String, at path: [Exchange], adding paragraph: [String]
  ) -> Finding {
    Finding(
      code, "\(name.text) \(sentence)", at: name.position, path: path.map(\.stimulus).events,
      detail: Wording.paragraphs(Wording.table(path.map(Wording.row(for:))), paragraph))
  }
}
