import FSMModel

/// Every configuration that a machine can reach, numbered breadth-first, with the steps between them.
package struct StateGraph {
  package struct Edge {
    package let input: Int32
    package let target: Int32
    package let route: Int32
  }

  /// An event sent in a configuration. The start is `from: -1`.
  package struct Hop: Hashable {
    package var from: Int
    package var input: Int
    /// Where it leads, and by which route; -1 where that does not matter.
    package var to: Int = -1
    package var route: Int = -1
  }

  package let machine: Machine
  package let inputs: [FSMSignal]
  package let routes: Numbering<Route>
  package internal(set) var starts: [Hop] = []
  /// For each transition and each state, the end of a shortest path that takes or enters it.
  package internal(set) var firstTaken: [Hop?]
  package internal(set) var firstEntered: [Hop?]
  /// Steps that overlap or cannot be finished, each where it is first met.
  package internal(set) var troubles: [(hop: Hop, finding: Finding)] = []
  /// The first configuration, for each set of states, in which no event is taken.
  package internal(set) var stuck: [Int] = []
  package internal(set) var isDeterministic: Bool = true
  /// How many configurations had all their events tried. Fewer than `count` means that a limit was reached.
  package internal(set) var expanded: Int = 0

  var hitLimit: Bool = false
  var packing: Packing
  var keys: KeySet
  /// How each configuration was first reached.
  var arrivals: [(parent: Int32, input: Int32)] = []
  var edges: [Edge] = []
  var edgeEnds: [Int32] = []
  /// Configurations with a step that could not be finished.
  var faulty: Set<Int> = []

  init(machine: Machine, inputs: [FSMSignal]) {
    self.machine = machine
    self.inputs = inputs
    routes = Numbering()
    packing = Packing(machine)
    keys = KeySet(words: packing.words, bits: packing.bits)
    firstTaken = Array(repeating: nil, count: machine.transitions.count)
    firstEntered = Array(repeating: nil, count: machine.states.count)
  }

  package var count: Int { keys.count }
  package var isComplete: Bool {
    expanded == count && !troubles.contains { $0.finding.code == .limit }
  }
  /// How many configurations, from the first, have their edges kept.
  package var mapped: Int { edgeEnds.count }

  package subscript(node: Int) -> Configuration { keys.withKey(node, packing.unpack) }

  func control(of node: Int) -> Int { keys.withKey(node, packing.controlField.read) }

  /// The steps out of a configuration that take a transition, in the order of the inputs.
  package func edges(from node: Int) -> ArraySlice<Edge> {
    node < mapped ? edges[(node == 0 ? 0 : Int(edgeEnds[node - 1]))..<Int(edgeEnds[node])] : []
  }

  func hop(_ edge: Edge, from node: Int) -> Hop {
    Hop(from: node, input: Int(edge.input), to: Int(edge.target), route: Int(edge.route))
  }

  /// A shortest way to a configuration, beginning with the start.
  package func hops(to node: Int) -> [Hop] {
    var result: [Hop] = []
    var current: Int = node
    while current >= 0 {
      result.append(
        Hop(from: Int(arrivals[current].parent), input: Int(arrivals[current].input), to: current))
      current = Int(arrivals[current].parent)
    }
    return result.reversed()
  }

  package func hops(through last: Hop) -> [Hop] { hops(to: last.from) + [last] }

  /// The inputs of a shortest way to a configuration.
  package func path(to node: Int) -> [Int] { hops(to: node).dropFirst().map(\.input) }

  /// What a hop does, in full.
  package func step(_ hop: Hop) -> Step {
    let all: [Step] =
      hop.from < 0 ? machine.starts() : machine.steps(from: self[hop.from], on: inputs[hop.input])
    let wanted: Step? = all.first {
      hop.to < 0
        ? $0.fault != nil
        : $0.fault == nil && $0.configuration == self[hop.to]
          && (hop.route < 0 || $0.route == routes[hop.route])
    }
    return wanted ?? all[0]
  }
}
