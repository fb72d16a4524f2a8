import FSMModel

/// Turns edges into transitions, with no more guards than it takes to tell the cases apart.
extension DiscoveredSpec {
  /// What an event did, apart from where it was sent.
  struct Effect: Hashable {
    /// The states that it went through, and then the one that it came to rest in.
    let chain: [String]
    let leavesState: Bool
    let changes: [String: FSMValue]
    let outputs: [FSMSignal]
  }

  /// One edge, as the values that a guard could test and what followed from them.
  private struct Case {
    let values: [String: FSMValue]
    let effect: Effect?
  }

  /// What an edge did, or `nil` if no transition is needed to explain it.
  func effect(of edge: DiscoveredGraph.Edge) -> Effect? {
    guard !edge.isCleanRejection else { return nil }

    let before: DiscoveredGraph.Node = graph.nodes[edge.source]
    let after: DiscoveredGraph.Node = graph.nodes[edge.target]
    var changes: [String: FSMValue] = [:]
    for key in keys where before.data[key] != after.data[key] {
      changes[key] = after.data[key] ?? .null
    }

    let chain: [String] = graph.chain(of: edge.reply, to: edge.target)
    let effect = Effect(
      chain: chain, leavesState: chain != [before.state], changes: changes,
      outputs: edge.reply.outputs ?? [])
    let isVisible: Bool = effect.leavesState || !changes.isEmpty || !effect.outputs.isEmpty
    return isVisible || edge.reply.accepted == true ? effect : nil
  }

  mutating func addTransitions() {
    let edges: [DiscoveredGraph.Place: [DiscoveredGraph.Edge]] = Dictionary(
      grouping: graph.edges, by: graph.place(of:))
    for place in graph.edges.map(graph.place(of:)).distinct {
      let cases: [Case] = edges[place, default: []].map { edge in
        Case(values: testableValues(on: edge), effect: effect(of: edge))
      }
      addTransitions(at: place, for: cases)
    }
  }

  /// Adds a transition for each effect that an event has in a state.
  private mutating func addTransitions(at place: DiscoveredGraph.Place, for cases: [Case]) {
    let names: [String] = Self.namesThatMatter(in: cases)
    let members: [Effect?: [Case]] = Dictionary(grouping: cases, by: \.effect)

    for effect in cases.compactMap(\.effect).distinct {
      let source: StateReference = reference(to: place.state)
      let targets: [StateReference] = effect.leavesState ? [reference(to: effect.chain[0])] : []
      var transition = TransitionSpec(
        from: .states([source]), to: [targets], on: [.event(place.event)], at: position)

      transition.condition.test = condition(matching: members[effect, default: []], on: names)
      transition.actions = effect.changes.inKeyOrder.map { assignment(of: $0.value, to: $0.key) }
      transition.actions += addPassage(along: effect.chain)
      transition.actions += emissions(of: effect.outputs)
      spec.transitions.append(transition)
    }
  }

  /// The event's arguments and the variables before it, by the names that a guard would use.
  private func testableValues(on edge: DiscoveredGraph.Edge) -> [String: FSMValue] {
    var values: [String: FSMValue] = edge.event.arguments
    for key in keys {
      let isShadowed: Bool = edge.event.arguments[key] != nil
      values[isShadowed ? "self." + key : key] = graph.nodes[edge.source].data[key] ?? .null
    }
    return values
  }

  /// A name stays in the guards only if, without it, cases that went differently would look alike.
  private static func namesThatMatter(in cases: [Case]) -> [String] {
    var needed: [String] = cases.flatMap { $0.values.keys.sorted() }.distinct
    for candidate in needed {
      let rest: [String] = needed.filter { $0 != candidate }
      let alike: [[FSMValue?]: [Case]] = Dictionary(grouping: cases) { one in
        rest.map { one.values[$0] }
      }
      let isToldApart: Bool = alike.values.allSatisfy { group in
        group.allSatisfy { $0.effect == group[0].effect }
      }
      if isToldApart { needed = rest }
    }
    return needed
  }

  /// A guard that holds in just these cases, or none if no name matters.
  private func condition(matching cases: [Case], on names: [String]) -> Expr? {
    let rows: [[FSMValue]] = cases.map { one in names.map { one.values[$0] ?? .null } }.distinct
    let terms: [Expr] = rows.compactMap { row in
      Expr.joining(zip(names, row).map(equality(of:to:))[...], with: .and)
    }
    return Expr.joining(terms[...], with: .or)
  }
}
