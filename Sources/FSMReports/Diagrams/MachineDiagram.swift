import FSMAnalysis
import FSMModel

/// Draws a machine's states, and each transition that it is given. State `n` is node `n`.
struct MachineDiagram {
  /// What a drawing says about one transition, beyond what the spec does.
  struct Marking {
    var look: Diagram.Look
    /// What goes before the event in its label.
    var prefix: String = ""
    /// What goes after the event.
    var tally: String = ""
    /// More lines for its tooltip.
    var notes: [String] = []
    var isOnPathToFailure: Bool = false
    var isChange: Bool = false

    /// Whether it leaves from its own state, even if it is one of those that a `*` stands for.
    var standsAlone: Bool { look == .failed || isOnPathToFailure }
  }

  /// The transitions that one `*` stands for share an arrow if they have one target and one look.
  private struct WildcardArrow: Hashable {
    struct Route: Hashable {
      let wildcard: Int
      let targets: [Int]
    }

    let route: Route
    let look: Diagram.Look
  }

  private struct WildcardSources {
    /// The edge that has the arrow's label.
    let labelledEdge: Int
    var states: [Int] = []
  }

  /// State 0 is the machine itself, and its node is the point that the machine starts from.
  static let start: Int = 0
  static let stateNameWidth: Int = 32

  private static let actionWidth: Int = 36
  private static let mostActions: Int = 4
  private static let mostLinesOfAction: Int = 2
  private static let mostSourcesNamed: Int = 3

  let machine: Machine
  var diagram: Diagram

  private let showsStar: Bool
  /// The state that the machine starts in, if only a `*` or a `**` leads on from it.
  private let strandedStart: Int?

  /// The node that `*` and `**` leave from, for each state whose block has one.
  private var anyStateNodes: [Int: Int] = [:]
  /// The states that each arrow from such a node really leaves.
  private var wildcardSources: [WildcardArrow: WildcardSources] = [:]

  init(_ machine: Machine, title: String, detail: Diagram.Detail) {
    self.machine = machine
    showsStar = machine.showsStar
    strandedStart = machine.states[Self.start].initial.first.flatMap { state in
      let ways: [Machine.Transition] = machine.outgoing[state].map { machine.transitions[$0] }
      let leadsOn: Bool = ways.contains {
        $0.wildcard == nil && $0.targets.contains { $0 != state }
      }
      return leadsOn || !machine.states[state].isLeaf ? nil : state
    }

    diagram = Diagram(title: title, detail: detail)
    diagram.nodes = machine.states.indices.map(node)
    diagram.edges = machine.states.indices.flatMap(initialEdges)

    let everywhere: [String] = eventLines(of: Self.start)
    if !everywhere.isEmpty {
      _ = diagram.add(Diagram.Node(lines: ["in every state"] + everywhere, shape: .note))
    }
  }

  // MARK: States

  private func node(for index: Int) -> Diagram.Node {
    guard index != Self.start else { return Diagram.Node(lines: [], shape: .start) }

    let state: StateTree.Node = machine.states[index]
    return Diagram.Node(
      lines: lines(of: state) + (diagram.detail == .overview ? [] : eventLines(of: index)),
      shape: state.shape,
      parent: state.parent.flatMap(Self.enclosingNode),
      tooltip: [machine.states.name(of: index), state.name.position.fileAndLine],
      key: state.kind.isPseudo ? nil : .state(index))
  }

  /// The machine itself is not drawn round its states.
  private static func enclosingNode(for state: Int) -> Int? {
    state == start ? nil : state
  }

  private func lines(of state: StateTree.Node) -> [String] {
    switch state.kind {
    case .choice: []
    case .history: ["H"]
    case .deepHistory: ["H*"]
    case _ where diagram.detail == .overview: Self.nameLines(of: state)
    case .plain, .parallel, .final: Self.nameLines(of: state) + actionLines(of: state)
    }
  }

  private static func nameLines(of state: StateTree.Node) -> [String] {
    var name: String = state.name.text
    if let inner = state.runs {
      name += " runs \(inner)"
    }
    if state.shape == .parallel {
      name += " (parallel)"
    }
    return name.wrapped(at: stateNameWidth)
  }

  private func actionLines(of state: StateTree.Node) -> [String] {
    let entries: [String] = state.entry.clauses.map { "entry " + $0 }
    let exits: [String] = state.exit.clauses.map { "exit " + $0 }
    return shortened(entries + exits)
  }

  /// The calls that a state makes, and the events that it defers or excludes under a condition.
  private func eventLines(of state: Int) -> [String] {
    let deferred: [String] = machine.states[state].deferred.map(Spelling.dottedName)
    let deferral: [String] = deferred.isEmpty ? [] : ["defer " + deferred.joined(separator: ", ")]
    let exclusions: [String] = machine.exclusions.filter { $0.state == state }.map { exclusion in
      "exclude \(Spelling.dottedName(exclusion.event)) if \(exclusion.condition)"
    }
    let calls: [String] = machine.states[state].calls.map { "calls \(machine.calls[$0].template)" }
    return shortened(calls + deferral + exclusions)
  }

  private func shortened(_ clauses: [String]) -> [String] {
    guard diagram.detail != .whole else {
      return clauses.flatMap { $0.wrappedWhole(at: Self.actionWidth) }
    }

    let lines: [String] = clauses.prefix(Self.mostActions).flatMap {
      $0.wrapped(at: Self.actionWidth, lines: Self.mostLinesOfAction)
    }
    return clauses.count > Self.mostActions ? lines + ["…"] : lines
  }

  /// A parallel state needs none, as it enters all its regions.
  private func initialEdges(of state: Int) -> [Diagram.Edge] {
    guard state == Self.start || machine.states[state].kind != .parallel else { return [] }
    return machine.states[state].initial.map { Diagram.Edge(from: state, to: $0) }
  }

  // MARK: Transitions

  /// Adds an edge to each of the transition's targets.
  mutating func add(transition index: Int, _ marking: Marking) {
    let transition: Machine.Transition = machine.transitions[index]
    let standsAlone: Bool = marking.standsAlone || transition.source == strandedStart
    let leavesAnyState: Bool =
      transition.source == Self.start || (transition.wildcard != nil && !standsAlone)
    let source: Int = leavesAnyState ? anyStateNode(for: transition) : transition.source

    let label: [String]
    if leavesAnyState, let wildcard = transition.wildcard {
      label = share(transition, wildcard: wildcard, marking)
    } else {
      label = transition.label(
        diagram.detail, prefix: marking.prefix, tally: marking.tally, showsStar: showsStar)
    }

    let tooltip: [String] = [machine.describe(transition: index), transition.position.fileAndLine]
    let targets: [Int] = transition.targets.isEmpty ? [source] : transition.targets
    for (place, target) in targets.enumerated() {
      let edge = Diagram.Edge(
        from: source,
        to: target,
        lines: label,
        look: marking.look,
        tooltip: tooltip + marking.notes,
        key: place == 0 ? .item(index) : nil,
        isOnPathToFailure: marking.isOnPathToFailure,
        isChange: marking.isChange)
      diagram.edges.append(edge)
    }
  }

  // MARK: Wildcards

  /// Where a `*` is tested differently from different states, says which states each of its arrows
  /// stands for.
  mutating func nameWildcardSources() {
    let arrowsByRoute = Dictionary(grouping: wildcardSources, by: \.key.route)
    for arrows in arrowsByRoute.values where arrows.count > 1 {
      for (_, sources) in arrows {
        let lines: [String] = "from \(describe(sources.states))".wrapped(at: LabelShape.width)
        diagram.edges[sources.labelledEdge].lines += lines.map(LabelShape.continuation)
      }
    }
  }

  private func describe(_ states: [Int]) -> String {
    guard states.count <= Self.mostSourcesNamed else {
      return Spelling.count(states.count, "state")
    }
    return machine.describe(states)
  }

  /// Counts the transition whose edge comes next among those of its arrow, and returns its label.
  /// Only the first has one, and with no tally, as it speaks for them all.
  private mutating func share(_ transition: Machine.Transition, wildcard: Int, _ marking: Marking)
    -> [String]
  {
    let route = WildcardArrow.Route(wildcard: wildcard, targets: transition.targets)
    let arrow = WildcardArrow(route: route, look: marking.look)
    let isFirst: Bool = wildcardSources[arrow] == nil

    let unshared = WildcardSources(labelledEdge: diagram.edges.count)
    wildcardSources[arrow, default: unshared].states.append(transition.source)
    guard isFirst else { return [] }
    return transition.label(diagram.detail, prefix: marking.prefix, showsStar: showsStar)
  }

  /// Adds the node if its block has none yet.
  private mutating func anyStateNode(for transition: Machine.Transition) -> Int {
    let block: Int = transition.wildcard.map(block(ofWildcard:)) ?? Self.start
    if let known = anyStateNodes[block] { return known }

    let parent: Int? = Self.enclosingNode(for: block)
    let node: Int = diagram.add(Diagram.Node(lines: ["any state"], shape: .note, parent: parent))
    anyStateNodes[block] = node

    if transition.source == Self.start, let strandedStart {
      diagram.edges.append(Diagram.Edge(from: strandedStart, to: node, lines: ["as in"]))
    }

    return node
  }

  /// The innermost state that holds all those that a `*` stands for.
  private func block(ofWildcard wildcard: Int) -> Int {
    // A wildcard's number is the index of its first transition, and the rest follow in order.
    let twins = machine.transitions[wildcard...].prefix { $0.wildcard == wildcard }
    guard let first = twins.first?.source, let last = twins.last?.source else { return Self.start }

    let ancestors: [Int] = machine.states.ancestors(of: first)
    return ancestors.first { machine.states.contains(last, in: $0) } ?? Self.start
  }
}

extension StateTree.Node {
  fileprivate var shape: Diagram.Node.Shape {
    switch kind {
    case .choice: .choice
    case .history, .deepHistory: .history
    case .plain: isLeaf ? .state : .compound
    case .final: isLeaf ? .final : .compound
    case .parallel: isLeaf ? .state : .parallel
    }
  }
}
