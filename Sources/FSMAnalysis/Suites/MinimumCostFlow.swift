/// Moves every node's surplus to the nodes that lack it, at the least cost, over arcs with no
/// capacity limit.
///
/// This is the primal-dual method (Ford and Fulkerson, 1962): find distances under node potentials,
/// then push a maximum flow along the arcs on shortest paths with Dinic's algorithm (1970). Costs
/// are small whole numbers, so there are few rounds, and buckets serve as the priority queue.
struct MinimumCostFlow {
  struct Arc {
    let from: Int
    let to: Int
    let cost: Int
  }

  /// One direction of an arc, stored with its node's others.
  private struct Link {
    var target: Int32 = 0
    /// The link of the other direction.
    var twin: Int32 = 0
    var cost: Int32 = 0
    /// How much more can flow along it. Against its arc, that is what has flowed with it.
    var room: Int32 = 0
  }

  /// More than any flow, and still far from overflow.
  private static let unlimitedRoom: Int32 = .max / 2
  /// The distance of a node that no surplus can reach.
  private static let infiniteDistance: Int32 = .max
  /// The level of a node that no surplus can reach, or from which no lack can be reached.
  /// It is not one more than any other level, so no path leads to it.
  private static let noLevel: Int32 = -1

  private var links: [Link]
  /// Where each node's links start, and then where the last one's end.
  private let starts: [Int]
  /// For each arc, the link that goes against it.
  private var reverseLinks: [Int] = []
  /// What each node has to give. A lack is negative.
  private var surplus: [Int]
  private var potentials: [Int32]

  /// The flow on each arc. Every surplus must have a way to every lack.
  static func solve(arcs: [Arc], surplus: [Int]) -> [Int] {
    var flow = MinimumCostFlow(arcs: arcs, surplus: surplus)
    while flow.raisePotentials() {
      while flow.pushBlockingFlow() {}
    }
    return flow.reverseLinks.map { Int(flow.links[$0].room) }
  }

  private init(arcs: [Arc], surplus: [Int]) {
    self.surplus = surplus
    potentials = Array(repeating: 0, count: surplus.count)
    starts = Self.linkStarts(of: arcs, nodeCount: surplus.count)
    links = Array(repeating: Link(), count: 2 * arcs.count)
    reverseLinks.reserveCapacity(arcs.count)

    var nextFree: [Int] = starts
    for arc in arcs {
      let forward: Int = nextFree[arc.from]
      nextFree[arc.from] += 1
      let reverse: Int = nextFree[arc.to]
      nextFree[arc.to] += 1

      let cost = Int32(arc.cost)
      links[forward] = Link(
        target: Int32(arc.to), twin: Int32(reverse), cost: cost, room: Self.unlimitedRoom)
      links[reverse] = Link(target: Int32(arc.from), twin: Int32(forward), cost: -cost, room: 0)
      reverseLinks.append(reverse)
    }
  }

  private static func linkStarts(of arcs: [Arc], nodeCount: Int) -> [Int] {
    var starts: [Int] = Array(repeating: 0, count: nodeCount + 1)
    for arc in arcs {
      starts[arc.from + 1] += 1
      starts[arc.to + 1] += 1
    }
    for node in 0..<nodeCount {
      starts[node + 1] += starts[node]
    }
    return starts
  }

  /// The nodes that have a surplus.
  private var sources: [Int] {
    surplus.indices.filter { surplus[$0] > 0 }
  }

  @inline(__always)
  private func links(from node: Int) -> ArraySlice<Link> {
    links[starts[node]..<starts[node + 1]]
  }

  /// A link's cost under the potentials. It is never negative where there is room.
  @inline(__always)
  private func reducedCost(of link: Link, from node: Int) -> Int32 {
    link.cost + potentials[node] - potentials[Int(link.target)]
  }

  // MARK: - Shortest paths

  /// Makes the shortest paths from the surpluses free. Returns false when nothing is left to move.
  private mutating func raisePotentials() -> Bool {
    let distances: [Int32] = distancesFromSources()
    let lacksInReach: [Int] = surplus.indices.filter { node in
      surplus[node] < 0 && distances[node] != Self.infiniteDistance
    }
    guard let farthest = lacksInReach.map({ distances[$0] }).max() else { return false }

    for node in potentials.indices {
      potentials[node] += min(distances[node], farthest)
    }
    return true
  }

  /// Dijkstra's algorithm, with a bucket of nodes for each distance.
  private func distancesFromSources() -> [Int32] {
    var distances: [Int32] = surplus.map { $0 > 0 ? 0 : Self.infiniteDistance }
    var buckets: [[Int]] = [sources]
    var distance = 0
    while distance < buckets.count {
      guard let node = buckets[distance].popLast() else {
        distance += 1
        continue
      }
      // A node stays in its old bucket when a shorter way to it is found.
      guard distances[node] == distance else { continue }

      for link in links(from: node) where link.room > 0 {
        let target = Int(link.target)
        let throughNode: Int32 = distances[node] + reducedCost(of: link, from: node)
        guard throughNode < distances[target] else { continue }

        distances[target] = throughNode
        while buckets.count <= throughNode {
          buckets.append([])
        }
        buckets[Int(throughNode)].append(target)
      }
    }
    return distances
  }

  // MARK: - Maximum flow

  /// Pushes what it can along free links that each lead one level further from the surpluses.
  /// Returns whether anything moved.
  private mutating func pushBlockingFlow() -> Bool {
    let sources: [Int] = sources
    var levels: [Int32] = levels(from: sources)
    var nextLinks: [Int] = starts
    var path: [Int] = []
    var hasMoved = false

    for source in sources {
      while surplus[source] > 0 {
        let node: Int = path.last.map { Int(links[$0].target) } ?? source
        if surplus[node] < 0 {
          push(from: source, to: node, along: path)
          path.removeAll(keepingCapacity: true)
          hasMoved = true
        } else if let link = linkToNextLevel(from: node, tryingFirst: &nextLinks[node], levels) {
          path.append(link)
        } else {
          levels[node] = Self.noLevel
          guard path.popLast() != nil else { break }
        }
      }
    }
    return hasMoved
  }

  /// For each node, the fewest free links that lead to it from a source.
  private func levels(from sources: [Int]) -> [Int32] {
    var levels: [Int32] = surplus.map { $0 > 0 ? 0 : Self.noLevel }
    var queue: [Int] = sources
    var head = 0
    while head < queue.count {
      let node: Int = queue[head]
      for link in links(from: node) where link.room > 0 {
        let target = Int(link.target)
        guard levels[target] == Self.noLevel, reducedCost(of: link, from: node) == 0 else {
          continue
        }
        levels[target] = levels[node] + 1
        queue.append(target)
      }
      head += 1
    }
    return levels
  }

  /// A free link with room that leads one level on. Those passed over need never be tried again.
  @inline(__always)
  private func linkToNextLevel(
    from node: Int, tryingFirst index: inout Int, _ levels: [Int32]
  ) -> Int? {
    while index < starts[node + 1] {
      let link: Link = links[index]
      if link.room > 0,
        levels[Int(link.target)] == levels[node] + 1,
        reducedCost(of: link, from: node) == 0
      {
        return index
      }
      index += 1
    }
    return nil
  }

  /// Moves as much as the two ends and the links allow.
  private mutating func push(from source: Int, to sink: Int, along path: [Int]) {
    var amount: Int = min(surplus[source], -surplus[sink])
    for link in path {
      amount = min(amount, Int(links[link].room))
    }

    for link in path {
      let twin = Int(links[link].twin)
      links[link].room -= Int32(amount)
      links[twin].room += Int32(amount)
    }
    surplus[source] -= amount
    surplus[sink] += amount
  }
}
