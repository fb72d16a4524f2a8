import FSMModel

/// Turns edges into as few transitions as will explain them.
extension DiscoveredSpec {
  /// What an event did in one region, apart from where it was sent.
  struct Effect: Hashable {
    /// The states that it went through, and then the one that it came to rest in.
    let chain: [String]
    let leavesState: Bool
    var changes: [String: Change] = [:]
    var outputs: [Signal] = []
  }

  /// An event that was sent in a node, with what followed. A gap has no effect.
  struct Case {
    let node: Int
    let event: Signal
    var effect: Effect?
  }

  /// Whether anything came of an edge, or it was said to be accepted.
  func needsTransition(_ edge: DiscoveredGraph.Edge) -> Bool {
    guard !edge.isCleanRejection else { return false }

    let passes: Bool = chain(of: edge.reply, to: edge.target).count > 1
    let emits: Bool = edge.reply.outputs?.isEmpty == false
    return edge.source != edge.target || passes || emits || edge.reply.accepted == true
  }

  mutating func addTransitions() {
    for region in 0..<naming.regionCount {
      let places: [Place] = graph.edges.map { place(of: $0.event, in: $0.source, region: region) }
      let edges: [Place: [Int]] = Dictionary(grouping: places.indices) { places[$0] }
      let gaps: [Place: [DiscoveredGraph.Gap]] = Dictionary(grouping: graph.gaps) {
        place(of: $0.event, in: $0.node, region: region)
      }

      for place in places.distinct {
        let seen: [Case] = cases(of: edges[place, default: []].map { graph.edges[$0] }, in: region)
        let unseen: [Case] = gaps[place, default: []].map { Case(node: $0.node, event: $0.event) }
        addTransitions(at: place, for: seen + unseen)
      }
    }
  }

  /// Adds a transition for each effect that an event has in a state.
  private mutating func addTransitions(at place: Place, for cases: [Case]) {
    let guards = GuardWriter(for: cases, in: self)
    let samples: [Signal] = graph.events.filter { $0.name == place.event }
    let labels: Set<String> = Set(samples.flatMap(\.arguments.keys))

    for effect in cases.compactMap(\.effect).distinct {
      let source: StateReference = reference(to: place.state)
      let targets: [StateReference] = effect.leavesState ? [reference(to: effect.chain[0])] : []
      var transition = TransitionSpec(
        from: .states([source]), to: [targets], on: [.event(place.event)], at: position)

      transition.condition.test = guards.condition(for: effect)
      transition.actions = effect.changes.inKeyOrder.map { key, change in
        change.assignment(to: key, isHidden: labels.contains(key), at: position)
      }
      transition.actions += addPassage(along: effect.chain)
      transition.actions += emissions(of: effect.outputs)
      spec.transitions.append(transition)
    }
  }

  /// The data and the outputs of an edge go with the first region that moves.
  private func cases(of edges: [DiscoveredGraph.Edge], in region: Int) -> [Case] {
    var cases: [Case] = edges.map { Case(node: $0.source, event: $0.event) }
    var owned: [Int] = []

    for (index, edge) in edges.enumerated() where needsTransition(edge) {
      let before: [String] = naming.states[edge.source]
      let owner: Int = before.indices.first { before[$0] != naming.states[edge.target][$0] } ?? 0
      let chain: [String] = chain(of: edge.reply, to: edge.target, region: region)
      let leavesState: Bool = chain != [before[region]]
      guard leavesState || owner == region else { continue }

      cases[index].effect = Effect(chain: chain, leavesState: leavesState)
      guard owner == region else { continue }
      cases[index].effect?.outputs = edge.reply.outputs ?? []
      owned.append(index)
    }

    for key in keys {
      for (index, change) in zip(owned, changes(of: key, on: owned.map { edges[$0] })) {
        cases[index].effect?.changes[key] = change
      }
    }
    return cases
  }

  /// For each edge, of all that would explain what became of a variable, what explains the most.
  private func changes(of key: String, on edges: [DiscoveredGraph.Edge]) -> [Change?] {
    let isChanged: [Bool] = edges.map { graph.nodes[$0.source][key] != graph.nodes[$0.target][key] }
    guard isChanged.contains(true) else { return [] }

    let isUntyped: Bool = isUntyped("self." + key, on: edges[0].event.name)
    let possible: [[Change]] = edges.map { edge in
      let before: Value? = isUntyped ? nil : graph.nodes[edge.source][key]
      return Change.all(from: before, to: graph.nodes[edge.target][key], on: edge.event)
    }
    let counts: [Change: Int] = Dictionary(possible.joined().map { ($0, 1) }, uniquingKeysWith: +)

    let best: [Change?] = possible.map { changes in
      changes.max { counts[$0, default: 0] < counts[$1, default: 0] }
    }

    // A change that does nothing is kept where that saves telling two cases apart.
    var needed: [Signal: Set<Change?>] = [:]
    for index in edges.indices where isChanged[index] {
      needed[edges[index].event, default: []].insert(best[index])
    }
    return zip(edges, best).map { edge, change in
      let fitsAll: Bool = change.map { counts[$0] == edges.count } ?? false
      return fitsAll || needed[edge.event]?.contains(change) == true ? change : nil
    }
  }
}
