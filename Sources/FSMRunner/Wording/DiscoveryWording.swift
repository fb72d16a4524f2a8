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
    let message = "to discover \(name.cited), \(Spelling.cited(key)) must be an identifier"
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

  func breach(_ breach: GrowthProbe.Breach) -> Finding {
    let claim: String = Spelling.cited("always \(breach.invariant.test)")
    var finding: Finding = finding(
      .requirement, "breaks \(claim): it is false in \(Self.cited(breach.node))", at: breach.path,
      adding: [])
    finding.position = breach.invariant.requirement.position
    return finding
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

  func limit(of graph: DiscoveredGraph, growth: Growth?) -> Finding {
    let size: String = Spelling.count(graph.nodes.count, "configuration")
    let cause: String = growth.map(Self.cause(of:)) ?? Self.cause(ofSize: graph)
    let message = "the discovery of \(name.cited) stopped at \(size): \(cause)"
    return Finding(.limit, message, at: name.position)
  }

  /// For a discovery that stopped with nothing to show for it.
  var stoppedEarly: Finding {
    let message = "the discovery of \(name.cited) stopped early, so nothing is known to hold"
    return Finding(.limit, message, at: name.position)
  }

  static func measureOfName(_ expression: Expr, of key: String, among keys: [String]) -> Finding {
    let parts: String = Wording.list(keys.filter { $0.hasPrefix(key + ".") }.map(Spelling.cited))
    let message = """
      \(Spelling.cited(expression.description)) is not shown: \(Spelling.cited(key)) has only its \
      stored parts, which are \(parts)
      """
    return Finding(.type, message, at: expression.position)
  }

  static func stateUnknownInTime(_ mention: Name) -> Finding {
    let message = """
      whether the machine is in \(mention.cited) cannot be told while it is being discovered; \
      ask about its data instead, as in 'exclude … in * if …'
      """
    return Finding(.unsupported, message, at: mention.position)
  }

  private static func cause(of growth: Growth) -> String {
    let events: String = growth.events.map(Spelling.dottedName).joined(separator: ", ")
    let line = "exclude \(events) in * if \(bound(on: growth))"
    let key: String = Spelling.cited(growth.measure.key)
    return "\(key) never stops growing; bound it with the line '\(line)'"
  }

  /// A test that holds once the value has grown a little.
  private static func bound(on growth: Growth) -> String {
    let margin = 3
    let key: String = Spelling.dottedName(growth.measure.key)
    if case .largestElement = growth.measure {
      return "\(key).contains(\(growth.values[margin]))"
    }

    let first: Value = growth.values[0]
    let start = Int(Int32(exactly: first.number?.rounded() ?? 0) ?? 0)
    let length: Int = first.elements?.count ?? first.text?.count ?? 0
    let bound: String =
      switch growth.values.last?.number {
      case nil: "\(key).count >= \(length + margin)"
      case let number? where number < 0: "\(key) <= \(start - margin)"
      default: "\(key) >= \(start + margin)"
      }
    return first == .null ? "\(key) != nil && \(bound)" : bound
  }

  private static func cause(ofSize graph: DiscoveredGraph) -> String {
    var widest = "its state"
    var mostValues: Int = Set(graph.nodes.values.map(\.names)).count
    for key in graph.keys {
      let values: Int = graph.values(of: key).count
      guard values > mostValues else { continue }
      widest = Spelling.cited(key)
      mostValues = values
    }
    return "\(widest) has the most values; have the adapter show less, or raise --budget"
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

  private static func cited(_ node: DiscoveredNode) -> String {
    let state: String = DiscoveredGraph.stateName(joining: node.names)
    let data: [String: Value] = node.fields.values
    return Spelling.cited(data.isEmpty ? state : "\(state) \(Spelling.arguments(data))")
  }

  private func finding(
    _ code: Finding.Code, _ sentence: String, at path: [Exchange], adding paragraph: [String]
  ) -> Finding {
    Finding(
      code, "\(name.text) \(sentence)", at: name.position, path: path.map(\.stimulus).events,
      detail: Wording.paragraphs(Wording.table(Wording.rows(for: path)), paragraph))
  }
}
