import FSMAnalysis
import FSMModel
import FSMRunner

/// Draws a machine's states and transitions. State `n` of the machine is node `n`, and node 0 is the start.
struct MachineDiagram {
  let machine: Machine
  var diagram: Diagram
  /// The node that `*` and `**` leave from, for each state whose block has one.
  private var wildcards: [Int: Int] = [:]
  /// The edges that share an arrow from such a node, each with the state that it really leaves.
  private var shared: [[AnyHashable]: [(edge: Int, source: Int)]] = [:]
  /// Where every event matches by prefix, as in SCXML, saying so on each label would only be noise.
  private let showsStar: Bool

  init(_ machine: Machine, title: String) {
    self.machine = machine
    showsStar = machine.events.contains { $0.origin == .external }
    diagram = Diagram(title: title)
    diagram.nodes = machine.states.indices.map(node)
    for state in machine.states.indices {
      let starts: [Int] =
        state == 0 || machine.states[state].kind != .parallel ? machine.states[state].initial : []
      diagram.edges += starts.map { Diagram.Edge(from: state, to: $0) }
    }
  }

  private func node(_ index: Int) -> Diagram.Node {
    let state: StateTree.Node = machine.states[index]
    guard index != 0 else { return Diagram.Node(lines: [], shape: .start) }
    let parent: Int? = state.parent == 0 ? nil : state.parent
    let tooltip =
      "\(machine.states.name(of: index))\n\(state.name.position.file):\(state.name.position.line)"
    guard !state.kind.isPseudo else {
      let mark: [String] = state.kind == .choice ? [] : [state.kind == .history ? "H" : "H*"]
      return Diagram.Node(
        lines: mark, shape: state.kind == .choice ? .choice : .history, parent: parent,
        tooltip: tooltip)
    }
    let actions: [String] =
      state.entry.clauses.map { "entry " + $0 } + state.exit.clauses.map { "exit " + $0 }
    let shape: Diagram.Node.Shape =
      state.isLeaf
      ? (state.kind == .final ? .final : .state) : state.kind == .parallel ? .parallel : .compound
    let name: String =
      state.name.text + (state.runs.map { " runs \($0)" } ?? "")
      + (shape == .parallel ? " (parallel)" : "")
    return Diagram.Node(
      lines: name.wrapped(at: 32) + actions.prefix(4).flatMap { $0.wrapped(at: 36, lines: 2) },
      shape: shape,
      parent: parent, tooltip: tooltip, key: "s\(index)")
  }

  /// A transition's label, the way statecharts write it: `event [guard] / actions`.
  static func label(
    _ transition: Machine.Transition, prefix: String = "", tally: String = "",
    showsStar: Bool = true
  )
    -> [String]
  {
    let actions: [String] = transition.actions.map {
      $0.keyword == "raise" ? "raise \($0)" : $0.plainText
    }
    let event: String =
      if case .family(let name) = transition.trigger, !showsStar { name } else {
        transition.trigger.label
      }
    let parts: [String] = [
      prefix + event + tally, transition.condition.label.map { "[\($0)]" },
      actions.isEmpty ? nil : "/ " + actions.joined(separator: ", "),
    ].compactMap { $0 }
    let whole: String = parts.joined(separator: " ")
    // A long label breaks between its parts, and its later lines are set in so that it reads as one.
    let lines: [String] =
      whole.count <= 38 ? whole.wrapped(at: 40) : parts.flatMap { $0.wrapped(at: 38, lines: 3) }
    return lines.prefix(1) + lines.dropFirst().map { "\u{A0}\u{A0}\u{A0}" + $0 }
  }

  /// Adds a transition. Those that one `*` stands for share an arrow, unless one has to be shown by itself.
  mutating func add(
    _ index: Int, look: Diagram.Look, prefix: String = "", suffix: String = "",
    notes: [String] = [],
    standsAlone: Bool = false
  ) {
    let transition: Machine.Transition = machine.transitions[index]
    let isShared: Bool = transition.source == 0 || transition.wildcard != nil && !standsAlone
    let from: Int = isShared ? wildcardNode(for: transition) : transition.source
    let isRepeat: Bool =
      isShared && shared[[transition.wildcard ?? index, transition.targets, look]] != nil
    let tooltip: [String] =
      [
        machine.describe(transition: index),
        "\(transition.position.file):\(transition.position.line)",
      ] + notes
    let lines: [String] = Self.label(
      transition, prefix: prefix, tally: transition.wildcard != nil && isShared ? "" : suffix,
      showsStar: showsStar)
    if transition.wildcard != nil, isShared {
      shared[[transition.wildcard ?? index, transition.targets, look], default: []].append(
        (diagram.edges.count, transition.source))
    }
    for (place, target) in (transition.targets.isEmpty ? [from] : transition.targets).enumerated() {
      diagram.edges.append(
        Diagram.Edge(
          from: from, to: target, lines: isRepeat ? [] : lines, look: look,
          tooltip: tooltip.joined(separator: "\n"),
          key: place == 0 ? "i\(index)" : nil))
    }
  }

  /// Where a `*` is tested differently from different states, says which states each of its arrows stands for.
  mutating func nameWildcardSources() {
    let arrows: [AnyHashable: Int] = shared.keys.reduce(into: [:]) {
      $0[$1.dropLast().map { $0 }, default: 0] += 1
    }
    for (key, members) in shared where arrows[key.dropLast().map { $0 }] != 1 {
      let sources: String =
        members.count > 3
        ? Spelling.count(members.count, "state") : machine.describe(members.map(\.source))
      diagram.edges[members[0].edge].lines += "from \(sources)".wrapped(at: 38).map {
        "\u{A0}\u{A0}\u{A0}" + $0
      }
    }
  }

  private mutating func wildcardNode(for transition: Machine.Transition) -> Int {
    let sources: [Int] =
      transition.wildcard.map { first in
        machine.transitions[first...].prefix { $0.wildcard == first }.map(\.source)
      }
      ?? [0]
    let scope: Int =
      machine.states.ancestors(of: sources[0]).first {
        machine.states.contains(sources[sources.count - 1], in: $0)
      }
      ?? 0
    if let known = wildcards[scope] { return known }
    let node: Int = diagram.add(
      Diagram.Node(lines: ["any state"], shape: .note, parent: scope == 0 ? nil : scope))
    wildcards[scope] = node
    return node
  }
}

extension Action {
  /// The action with no quotes round its name, which a picture does not need.
  fileprivate var plainText: String {
    guard case .emit(let output) = self else { return description }
    return output.name.text
      + (output.arguments.isEmpty ? "" : SignalTemplate.spell(output.arguments))
  }
}
