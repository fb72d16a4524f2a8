import FSMAnalysis
import FSMModel

/// What discovery saw of a machine.
struct DiscoveredGraph {
  /// All that an adapter shows of a machine at rest.
  struct Node: Hashable {
    let state: String
    let data: [String: FSMValue]
  }

  /// An event that was sent in a node, and what came of it.
  struct Edge {
    let source: Int
    let event: FSMSignal
    let target: Int
    let reply: MachineReply
  }

  /// An event, by name, in a state.
  struct Place: Hashable {
    let event: String
    let state: String
  }

  /// The number of the node in which the machine starts.
  static let initial: Int = 0

  let name: Name
  let events: [FSMSignal]
  let start: MachineReply
  let nodes: Numbering<Node>
  var edges: [Edge] = []
  /// Where events were not to be sent, or broke the machine.
  var excluded: [Place] = []

  /// The one name of states that are active together.
  static func stateName(joining states: [String]) -> String {
    states.sorted().joined(separator: "+")
  }

  /// The keys of the data, in the order in which they turned up.
  var keys: [String] { nodes.values.flatMap { $0.data.keys.sorted() }.distinct }

  func place(of edge: Edge) -> Place {
    Place(event: edge.event.name, state: nodes[edge.source].state)
  }

  /// The states that a reply went through, and then the one that it came to rest in.
  func chain(of reply: MachineReply, to node: Int) -> [String] {
    let passed: [String] = reply.via ?? []
    let last: String = nodes[node].state
    return passed.last == last ? passed : passed + [last]
  }
}

extension DiscoveredGraph.Edge {
  var isRejected: Bool { reply.accepted == false }

  /// Whether it was rejected and changed nothing, so that the instance can be used for more.
  var isCleanRejection: Bool { isRejected && source == target }
}
