import FSMAnalysis
import FSMModel

/// What discovery saw of a machine.
struct DiscoveredGraph {
  /// An event that was sent in a node, and what came of it.
  struct Edge {
    let source: Int
    let event: Signal
    let target: Int
    let reply: MachineReply
  }

  /// An event that was not to be sent in a node, or that broke the machine there.
  struct Gap {
    let node: Int
    let event: Signal
  }

  /// The number of the node in which the machine starts.
  static let initial: Int = 0

  let name: Name
  let events: [Signal]
  let start: MachineReply
  let nodes: Numbering<DiscoveredNode>
  var edges: [Edge] = []
  /// Those that no `exclude … if` accounts for.
  var gaps: [Gap] = []

  /// The one name of states that are active together.
  static func stateName(joining states: [String]) -> String {
    states.sorted().joined(separator: "+")
  }

  /// Whether a dotted name has a part, as `p.b.c` has `b` and `b.c`.
  static func dottedName(_ name: some StringProtocol, has part: String) -> Bool {
    ".\(name).".contains(".\(part).")
  }

  /// The keys of the data, in the order in which they turned up.
  var keys: [String] { nodes.values.flatMap { $0.fields.values.keys.sorted() }.distinct }

  /// Whether any reply named a state that was passed through.
  var hasPassages: Bool {
    start.via?.isEmpty == false || edges.contains { $0.reply.via?.isEmpty == false }
  }

  /// The different values of one key.
  func values(of key: String) -> [Value] {
    nodes.values.map { $0[key] }.distinct
  }
}

extension DiscoveredGraph.Edge {
  var isRejected: Bool { reply.accepted == false }

  /// Whether it was rejected and changed nothing, so that the instance can be used for more.
  var isCleanRejection: Bool { isRejected && source == target }
}
