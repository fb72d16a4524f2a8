import FSMModel
import FSMRunner

/// Draws a machine's states and transitions. State `n` of the machine is node `n`, and node 0 is the start.
struct MachineDiagram {
  let machine: Machine
  var diagram: Diagram
  /// The node that `*` and `**` leave from, for each state whose block has one.
  private var wildcards: [Int: Int] = [:]
  private var labelled: Set<[AnyHashable]> = []

  init(_ machine: Machine, title: String) {
    self.machine = machine
    diagram = Diagram(title: title)
    diagram.nodes = machine.states.indices.map(node)
    for state in machine.states.indices {
      let starts: [Int] = state == 0 || machine.states[state].kind != .parallel ? machine.states[state].initial : []
      diagram.edges += starts.map { Diagram.Edge(from: state, to: $0) }
    }
  }

  private func node(_ index: Int) -> Diagram.Node {
    let state: StateTree.Node = machine.states[index]
    guard index != 0 else { return Diagram.Node(lines: [], shape: .start) }
    let parent: Int? = state.parent == 0 ? nil : state.parent
    let tooltip: String = "\(machine.states.name(of: index))\n\(state.name.position.file):\(state.name.position.line)"
    guard !state.kind.isPseudo else {
      let mark: [String] = state.kind == .choice ? [] : [state.kind == .history ? "H" : "H*"]
      return Diagram.Node(
        lines: mark, shape: state.kind == .choice ? .choice : .history, parent: parent, tooltip: tooltip)
    }
    let actions: [String] = state.entry.clauses.map { "entry " + $0 } + state.exit.clauses.map { "exit " + $0 }
    let shape: Diagram.Node.Shape =
      state.isLeaf ? (state.kind == .final ? .final : .state) : state.kind == .parallel ? .parallel : .compound
    let name: String =
      state.name.text + (state.runs.map { " runs \($0)" } ?? "") + (shape == .parallel ? " (parallel)" : "")
    return Diagram.Node(
      lines: name.wrapped(at: 32) + actions.prefix(4).flatMap { $0.wrapped(at: 36, lines: 2) }, shape: shape,
      parent: parent, tooltip: tooltip, key: "s\(index)")
  }

  /// A transition's label, the way statecharts write it: `event [guard] / actions`.
  static func label(_ transition: Machine.Transition) -> String {
    let actions: [String] = transition.actions.map { $0.keyword == "raise" ? "raise \($0)" : $0.plainText }
    return transition.trigger.label + (transition.condition.label.map { " [\($0)]" } ?? "")
      + (actions.isEmpty ? "" : " / " + actions.joined(separator: ", "))
  }

  /// Adds a transition. Those that one `*` stands for share an arrow, unless one has to be shown by itself.
  mutating func add(
    _ index: Int, look: Diagram.Look, prefix: String = "", suffix: String = "", notes: [String] = [],
    standsAlone: Bool = false
  ) {
    let transition: Machine.Transition = machine.transitions[index]
    let isShared: Bool = transition.source == 0 || transition.wildcard != nil && !standsAlone
    let from: Int = isShared ? wildcardNode(for: transition) : transition.source
    let isRepeat: Bool =
      isShared && !labelled.insert([transition.wildcard ?? index, transition.targets, look]).inserted
    let tooltip: [String] =
      [([machine.spelling(ofTransition: index)] + transition.actions.clauses).joined(separator: " ")]
      + ["\(transition.position.file):\(transition.position.line)"] + notes
    let text: String = prefix + Self.label(transition) + (transition.wildcard != nil && isShared ? "" : suffix)
    for (place, target) in (transition.targets.isEmpty ? [from] : transition.targets).enumerated() {
      diagram.edges.append(
        Diagram.Edge(
          from: from, to: target, lines: isRepeat ? [] : text.wrapped(at: 34), look: look,
          tooltip: tooltip.joined(separator: "\n"),
          key: place == 0 ? "i\(index)" : nil))
    }
  }

  private mutating func wildcardNode(for transition: Machine.Transition) -> Int {
    let sources: [Int] =
      transition.wildcard.map { first in machine.transitions[first...].prefix { $0.wildcard == first }.map(\.source) }
      ?? [0]
    let scope: Int =
      machine.states.ancestors(of: sources[0]).first { machine.states.contains(sources[sources.count - 1], in: $0) }
      ?? 0
    if let known = wildcards[scope] { return known }
    let node: Int = diagram.add(Diagram.Node(lines: ["any state"], shape: .note, parent: scope == 0 ? nil : scope))
    wildcards[scope] = node
    return node
  }
}

extension Action {
  /// The action with no quotes round its name, which a picture does not need.
  fileprivate var plainText: String {
    guard case .emit(let output) = self else { return description }
    return output.name.text + (output.arguments.isEmpty ? "" : SignalTemplate.spell(output.arguments))
  }
}
