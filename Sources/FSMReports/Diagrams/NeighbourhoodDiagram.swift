import FSMModel

/// Draws one state, with what leads to it on the left and where it leads on the right.
///
/// A neighbour that does both is drawn twice, so that no arrows cross.
package struct NeighbourhoodDiagram {
  private let machine: Machine
  private let state: Int
  private let showsStar: Bool
  package private(set) var diagram: Diagram
  /// The nodes on each side, by what they say.
  private var sources: [String: Int] = [:]
  private var targets: [String: Int] = [:]
  /// Each `*` that has an arrow on the left, with its target.
  private var drawnWildcards: Set<[Int]> = []

  /// The state's own node.
  private static let centre: Int = 0

  package init(of state: Int, in machine: Machine) {
    self.machine = machine
    self.state = state
    showsStar = machine.showsStar

    let title = "\(machine.name.text): round \(machine.states.name(of: state))"
    diagram = Diagram(title: title, isLeftToRight: true, detail: .whole, isSimple: true)

    let whole = MachineDiagram(machine, title: title, detail: .whole)
    var node: Diagram.Node = whole.diagram.nodes[state]
    node.parent = nil
    node.shape = node.shape == .final ? .final : .state
    node.lines = node.lines.isEmpty ? [machine.states.name(of: state)] : node.lines
    node.look = .focus
    diagram.add(node)

    addStarts()
    let inherited = Set(Reactions(of: machine).inherited(by: state))
    for index in machine.transitions.indices {
      addIfIncoming(index)
      addIfOutgoing(index, isInherited: inherited.contains(index))
    }
  }

  private func holds(_ other: Int) -> Bool {
    machine.states.isAtOrInside(other, state)
  }

  // MARK: - The left

  /// It is entered along with its parent if it is where that starts, or one of its regions.
  private mutating func addStarts() {
    guard let parent = machine.states[state].parent,
      machine.states[parent].initial.contains(where: holds)
        || machine.states[parent].kind == .parallel
    else { return }

    let name: String = "entering " + machine.name(ofSource: parent)
    let start: Diagram.Node =
      parent == StateTree.root
      ? Diagram.Node(lines: [], shape: .start)
      : Diagram.Node(lines: name.wrappedWhole(at: MachineDiagram.stateNameWidth), shape: .note)
    diagram.edges.append(Diagram.Edge(from: diagram.add(start), to: Self.centre))
  }

  /// All that one `*` stands for share an arrow.
  private mutating func addIfIncoming(_ index: Int) {
    let transition: Machine.Transition = machine.transitions[index]
    guard let target = transition.targets.first(where: holds), !holds(transition.source) else {
      return
    }
    if let wildcard = transition.wildcard, !drawnWildcards.insert([wildcard, target]).inserted {
      return
    }

    let source: Int = transition.wildcard == nil ? transition.source : StateTree.root
    let name: String = machine.name(ofSource: source)
    let from: Int = sources[name] ?? addNode(named: name, for: source)
    sources[name] = from

    let remark: String? = target == state ? nil : "to \(machine.states.name(of: target))"
    diagram.edges.append(edge(for: index, from: from, to: Self.centre, remark: remark))
  }

  // MARK: - The right

  /// Its own transitions, those that it inherits, and those that leave it from inside.
  private mutating func addIfOutgoing(_ index: Int, isInherited: Bool) {
    let transition: Machine.Transition = machine.transitions[index]
    let source: Int = transition.source

    let leavesFromInside: Bool = holds(source) && !transition.targets.allSatisfy(holds)
    guard source == state || isInherited || leavesFromInside else { return }

    let name: String = transition.targets.isEmpty ? "stays" : machine.describe(transition.targets)
    let only: Int? = transition.targets.count == 1 ? transition.targets[0] : nil
    let to: Int = targets[name] ?? addNode(named: name, for: only)
    targets[name] = to

    let remark: String? =
      source == state ? nil : "\(isInherited ? "as" : "from") \(machine.name(ofSource: source))"
    diagram.edges.append(edge(for: index, from: Self.centre, to: to, remark: remark))
  }

  // MARK: - Parts

  private mutating func addNode(named name: String, for state: Int?) -> Int {
    var node = Diagram.Node(
      lines: name.wrappedWhole(at: MachineDiagram.stateNameWidth), shape: .note)
    if let state, state != StateTree.root {
      node.shape = machine.states[state].kind == .final ? .final : .state
      node.tooltip = [name, machine.states[state].name.position.fileAndLine]
      node.key = .state(state)
    }
    return diagram.add(node)
  }

  private func edge(for index: Int, from: Int, to: Int, remark: String?) -> Diagram.Edge {
    let transition: Machine.Transition = machine.transitions[index]
    let remarkLines: [String] = remark.map { "(\($0))".wrappedWhole(at: LabelShape.width) } ?? []

    return Diagram.Edge(
      from: from,
      to: to,
      lines: transition.label(.whole, showsStar: showsStar)
        + remarkLines.map(LabelShape.continuation),
      tooltip: [machine.describe(transition: index), transition.position.fileAndLine],
      key: .item(index))
  }
}

extension Diagram.Look {
  /// For the state that a close view is about.
  fileprivate static let focus: Self = .init(
    name: plain.name, meaning: "", tint: .slate, line: .double)
}
