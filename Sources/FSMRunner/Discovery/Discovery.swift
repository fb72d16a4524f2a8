import FSMAnalysis
import FSMModel

/// The strategy that maps a real machine: every event is sent in every state that turns up, each
/// time from a fresh start.
struct Discovery {
  private static let mostNodes: Int = 50_000
  private static let mostHangs: Int = 3

  private(set) var graph: DiscoveredGraph
  private(set) var findings: [Finding] = []
  private(set) var isComplete: Bool = false

  private let implementation: Implementation
  private let wording: DiscoveryWording
  private let stimuli: [Stimulus]
  /// For each node, the test that first reached it.
  private var paths: [[Exchange]]
  private var reported: Set<FaultKey> = []
  private var hangs: Int = 0

  /// Starts an instance, to see where the machine begins.
  init(_ name: Name, of implementation: Implementation, events: [FSMSignal]) async throws(Finding) {
    self.implementation = implementation
    wording = DiscoveryWording(name: name)

    var catalog = EventCatalog()
    stimuli = events.map { catalog.sending($0) }

    let start = Exchange(stimulus: .start, observation: try await implementation.apply(.start))
    if let breakdown = start.observation.breakdown { throw wording.breakdownAtStart(breakdown) }

    let reply: MachineReply = start.observation.machineReply ?? MachineReply()
    let first: DiscoveredGraph.Node = try Self.node(shownIn: reply, wording: wording)
    graph = DiscoveredGraph(name: name, events: events, start: reply, nodes: Numbering([first]))
    paths = [[start]]
  }

  /// Explores breadth-first. If the task is cancelled, the graph stays as far as it got.
  mutating func explore(
    options: CheckOptions, excluding isExcluded: (DiscoveredGraph.Place) -> Bool
  ) async throws(Finding) {
    let lastEvent: Int = implementation.driver.eventsSent + options.budget
    let mostNodes: Int = min(options.maxConfigurations, Self.mostNodes)

    var node = 0
    while node < graph.nodes.count {
      guard implementation.driver.eventsSent <= lastEvent, graph.nodes.count <= mostNodes else {
        findings.append(wording.limit(of: graph))
        return
      }
      options.progress(wording.progress(of: graph))

      do {
        try await sendEveryEvent(in: node, excluding: isExcluded)
      } catch {
        guard error.code == .interrupted else { throw error }
        return
      }
      guard hangs < Self.mostHangs else { return }
      node += 1
    }

    // Replies that were paired with the wrong requests would have drawn a wrong graph.
    try implementation.driver.restart()
    isComplete = true
  }

  private mutating func sendEveryEvent(
    in node: Int, excluding isExcluded: (DiscoveredGraph.Place) -> Bool
  ) async throws(Finding) {
    var isThere = false
    for (stimulus, event) in zip(stimuli, graph.events) where hangs < Self.mostHangs {
      let place = DiscoveredGraph.Place(event: event.name, state: graph.nodes[node].state)
      guard !isExcluded(place) else {
        graph.excluded.append(place)
        continue
      }

      let observation: Observation = try await apply(stimulus, after: isThere ? [] : paths[node])
      let path: [Exchange] = paths[node] + [Exchange(stimulus: stimulus, observation: observation)]
      if let breakdown = observation.breakdown {
        graph.excluded.append(place)
        note(breakdown, at: path)
        isThere = false
      } else {
        isThere = try addEdge(from: node, on: event, path: path).isCleanRejection
      }
    }
  }

  private mutating func addEdge(
    from source: Int, on event: FSMSignal, path: [Exchange]
  ) throws(Finding) -> DiscoveredGraph.Edge {
    let reply: MachineReply = path[path.count - 1].observation.machineReply ?? MachineReply()
    let target: Int = graph.nodes.number(try Self.node(shownIn: reply, wording: wording))
    if target == paths.count { paths.append(path) }

    let edge = DiscoveredGraph.Edge(source: source, event: event, target: target, reply: reply)
    graph.edges.append(edge)

    // No spec allows this, so it is wrong whatever the machine was meant to do.
    if edge.isRejected, source != target, reported.insert(.strayChange(event: event.name)).inserted
    {
      findings.append(wording.changedThoughRejected(edge, in: graph, at: path))
    }
    return edge
  }

  private mutating func note(_ breakdown: Breakdown, at path: [Exchange]) {
    if breakdown.kind == .hung { hangs += 1 }

    let key = FaultKey(breakdown, on: path[path.count - 1].stimulus)
    if reported.insert(key).inserted {
      findings.append(wording.breakdown(breakdown, at: path))
    }
  }

  /// Goes along a known path, which must do as it did before, and then applies one more stimulus.
  private func apply(_ stimulus: Stimulus, after path: [Exchange]) async throws(Finding)
    -> Observation
  {
    let test: Path = path.map(\.stimulus) + [stimulus]

    func repeats(_ seen: [Observation]) -> Bool {
      seen.count > path.count
        || seen.last?.machineReply == path[seen.count - 1].observation.machineReply
    }

    var seen: [Observation] = []
    let stop: Driver.Stop? = try await implementation.run([test]) { _, observation in
      seen.append(observation)
      return repeats(seen)
    }

    if stop?.isInDoubt == true {
      var again: [Observation] = []
      for stimulus in test where again.isEmpty || repeats(again) {
        again.append(try await implementation.apply(stimulus))
      }
      // If it does not die again, its first death stands.
      if again.last?.breakdown != nil { seen = again }
    }

    let last: Observation = seen[seen.count - 1]
    if seen.count == test.count { return last }
    if seen.count == 1, let breakdown = last.breakdown { throw wording.breakdownAtStart(breakdown) }
    throw wording.nondeterminism(at: Array(path.prefix(seen.count)), otherResult: last)
  }

  private static func node(
    shownIn reply: MachineReply, wording: DiscoveryWording
  ) throws(Finding) -> DiscoveredGraph.Node {
    guard let states = reply.states, !states.isEmpty, !states.contains("") else {
      throw wording.stateNotShown
    }
    let state: String = DiscoveredGraph.stateName(joining: states)
    return DiscoveredGraph.Node(state: state, data: reply.data ?? [:])
  }
}
