import FSMAnalysis
import FSMModel

/// The strategy that maps a real machine: every event is sent in every state that turns up, each
/// time from a fresh start.
struct Discovery {
  private static let mostNodes: Int = 50_000
  private static let mostHangs: Int = 3
  /// Once an invariant is broken, only a machine as small as this is still mapped whole.
  private static let mostNodesOnceBroken: Int = 100
  /// After so many nodes or events it is asked whether the data keeps growing, and again whenever
  /// there are four times as many.
  private static let nodesBeforeProbe: Int = 1000
  private static let eventsBeforeProbe: Int = 30_000
  private static let probeSpacing: Int = 4

  private(set) var graph: DiscoveredGraph
  private(set) var findings: [Finding] = []
  private(set) var isComplete: Bool = false

  private let implementation: Implementation
  private let wording: DiscoveryWording
  private let rules: DiscoveryRules
  private let stimuli: [Stimulus]
  /// For each node, the test that first reached it.
  private var paths: [[Exchange]]
  private var reported: Set<FaultKey> = []
  private var hasBrokenInvariant: Bool = false
  private var hangs: Int = 0

  /// Starts an instance, to see where the machine begins.
  init(_ name: Name, of implementation: Implementation, events: [Signal], rules: DiscoveryRules)
    async throws(Finding)
  {
    self.implementation = implementation
    self.rules = rules
    wording = DiscoveryWording(name: name)

    var catalog = EventCatalog()
    stimuli = events.map { catalog.sending($0) }

    let start = Exchange(stimulus: .start, observation: try await implementation.apply(.start))
    if let breakdown = start.observation.breakdown { throw wording.breakdownAtStart(breakdown) }

    let reply: MachineReply = start.observation.machineReply ?? MachineReply()
    guard let first = rules.node(in: reply) else { throw wording.stateNotShown }
    hasBrokenInvariant = rules.invariant(brokenIn: first) != nil
    graph = DiscoveredGraph(name: name, events: events, start: reply, nodes: Numbering([first]))
    paths = [[start]]
  }

  /// Explores breadth-first. If the task is cancelled, the graph stays as far as it got.
  mutating func explore(options: CheckOptions) async throws(Finding) {
    do {
      guard try await exploreEveryNode(options: options) else { return }
    } catch {
      guard error.code == .interrupted else { throw error }
      return
    }

    // Replies that were paired with the wrong requests would have drawn a wrong graph.
    try implementation.driver.restart()
    isComplete = true
  }

  /// Returns whether it got to them all.
  private mutating func exploreEveryNode(options: CheckOptions) async throws(Finding) -> Bool {
    let eventsBefore: Int = implementation.driver.eventsSent
    let mostNodes: Int = min(options.maxConfigurations, Self.mostNodes)

    var probeFactor = 1
    var node = 0
    while node < graph.nodes.count {
      let count: Int = graph.nodes.count
      let events: Int = implementation.driver.eventsSent - eventsBefore
      if hasBrokenInvariant, count > Self.mostNodesOnceBroken { return false }

      let isAtLimit: Bool = events > options.budget || count > mostNodes
      let isLarge: Bool =
        count > probeFactor * Self.nodesBeforeProbe || events > probeFactor * Self.eventsBeforeProbe
      if isAtLimit || isLarge {
        probeFactor *= Self.probeSpacing
        guard try await mayGoOn(isAtLimit: isAtLimit) else { return false }
      }

      options.progress(wording.progress(of: graph))
      try await sendEveryEvent(in: node)
      guard hangs < Self.mostHangs else { return false }
      node += 1
    }
    return true
  }

  /// Asks whether the data keeps growing, and notes why discovery has to stop if it does.
  private mutating func mayGoOn(isAtLimit: Bool) async throws(Finding) -> Bool {
    var probe = GrowthProbe(implementation, graph: graph, rules: rules, paths: paths)
    let growth: Growth? = try await probe.growth()

    if let breach = probe.breach, !hasBrokenInvariant {
      findings.append(wording.breach(breach))
      return false
    }
    guard growth != nil || isAtLimit else { return true }
    findings.append(wording.limit(of: graph, growth: growth))
    return false
  }

  private mutating func sendEveryEvent(in node: Int) async throws(Finding) {
    var isThere = false
    for (stimulus, event) in zip(stimuli, graph.events) where hangs < Self.mostHangs {
      let gap = DiscoveredGraph.Gap(node: node, event: event)
      if let exclusion = rules.exclusion(of: event, in: graph.nodes[node]) {
        if exclusion.condition == nil { graph.gaps.append(gap) }
        continue
      }

      let observation: Observation = try await apply(stimulus, after: isThere ? [] : paths[node])
      let path: [Exchange] = paths[node] + [Exchange(stimulus: stimulus, observation: observation)]
      if let breakdown = observation.breakdown {
        graph.gaps.append(gap)
        note(breakdown, at: path)
        isThere = false
      } else {
        isThere = try addEdge(from: node, on: event, path: path).isCleanRejection
      }
    }
  }

  private mutating func addEdge(
    from source: Int, on event: Signal, path: [Exchange]
  ) throws(Finding) -> DiscoveredGraph.Edge {
    let reply: MachineReply = path[path.count - 1].observation.machineReply ?? MachineReply()
    guard let node = rules.node(in: reply) else { throw wording.stateNotShown }

    let target: Int = graph.nodes.number(node)
    if target == paths.count {
      paths.append(path)
      hasBrokenInvariant = hasBrokenInvariant || rules.invariant(brokenIn: node) != nil
    }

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
}
