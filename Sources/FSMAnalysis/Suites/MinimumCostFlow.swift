/// Moves every node's surplus to the nodes that lack it, at the least cost, over arcs with no capacity limit.
///
/// This is the primal-dual method (Ford and Fulkerson, 1962): find distances under node potentials, then push
/// a maximum flow along the arcs on shortest paths with Dinic's algorithm (1970). Costs are small whole numbers,
/// so there are few rounds, and buckets serve as the priority queue.
struct MinimumCostFlow {
  typealias Arc = (from: Int, to: Int, cost: Int)

  /// One direction of an arc, stored with its node's others.
  private struct Link {
    var target: Int32
    var twin: Int32
    var cost: Int32
    var room: Int32
  }

  private var links: [Link]
  private var starts: [Int]
  private var surplus: [Int]
  private var potential: [Int32]

  /// The flow on each arc. Every surplus must have a way to every lack.
  static func solve(arcs: [Arc], surplus: [Int]) -> [Int] {
    var starts: [Int] = Array(repeating: 0, count: surplus.count + 1)
    for arc in arcs {
      starts[arc.from + 1] += 1
      starts[arc.to + 1] += 1
    }
    for node in surplus.indices { starts[node + 1] += starts[node] }
    var links: [Link] = Array(
      repeating: Link(target: 0, twin: 0, cost: 0, room: 0), count: 2 * arcs.count)
    var free: [Int] = starts
    let backward: [Int] = arcs.map { arc in
      let forth: Int = free[arc.from]
      free[arc.from] += 1
      let back: Int = free[arc.to]
      free[arc.to] += 1
      links[forth] = Link(
        target: Int32(arc.to), twin: Int32(back), cost: Int32(arc.cost), room: .max / 2)
      links[back] = Link(
        target: Int32(arc.from), twin: Int32(forth), cost: Int32(-arc.cost), room: 0)
      return back
    }
    var flow = MinimumCostFlow(
      links: links, starts: starts, surplus: surplus, potential: surplus.map { _ in 0 })
    while flow.raisePotentials() {
      while flow.pushBlockingFlow() {}
    }
    return backward.map { Int(flow.links[$0].room) }
  }

  private func reducedCost(_ link: Link, from node: Int) -> Int32 {
    link.cost + potential[node] - potential[Int(link.target)]
  }

  /// Makes the shortest paths from the surpluses free. Returns false when there is nothing left to move.
  private mutating func raisePotentials() -> Bool {
    var distance: [Int32] = surplus.map { $0 > 0 ? 0 : .max }
    var buckets: [[Int]] = [surplus.indices.filter { surplus[$0] > 0 }]
    var (level, farthest): (Int, Int32?) = (0, nil)
    while level < buckets.count {
      guard let node = buckets[level].popLast() else {
        level += 1
        continue
      }
      guard distance[node] == level else { continue }
      if surplus[node] < 0 { farthest = distance[node] }
      for link in links[starts[node]..<starts[node + 1]] where link.room > 0 {
        let through: Int32 = distance[node] + reducedCost(link, from: node)
        guard through < distance[Int(link.target)] else { continue }
        distance[Int(link.target)] = through
        while buckets.count <= through { buckets.append([]) }
        buckets[Int(through)].append(Int(link.target))
      }
    }
    guard let farthest else { return false }
    for node in potential.indices { potential[node] += min(distance[node], farthest) }
    return true
  }

  /// Pushes what it can along free links that lead one level further from the surpluses. Returns whether anything moved.
  private mutating func pushBlockingFlow() -> Bool {
    let sources: [Int] = surplus.indices.filter { surplus[$0] > 0 }
    var level: [Int32] = surplus.map { $0 > 0 ? 0 : -1 }
    var (queue, head): ([Int], Int) = (sources, 0)
    while head < queue.count {
      let node: Int = queue[head]
      for link in links[starts[node]..<starts[node + 1]]
      where link.room > 0 && level[Int(link.target)] < 0 && reducedCost(link, from: node) == 0 {
        level[Int(link.target)] = level[node] + 1
        queue.append(Int(link.target))
      }
      head += 1
    }
    var (cursor, moved): ([Int], Bool) = (starts, false)
    var path: [Int] = []
    for source in sources {
      while surplus[source] > 0 {
        let node: Int = path.last.map { Int(links[$0].target) } ?? source
        if surplus[node] < 0 {
          let amount: Int = path.reduce(min(surplus[source], -surplus[node])) {
            min($0, Int(links[$1].room))
          }
          for link in path {
            links[link].room -= Int32(amount)
            links[Int(links[link].twin)].room += Int32(amount)
          }
          (surplus[source], surplus[node], moved) = (
            surplus[source] - amount, surplus[node] + amount, true
          )
          path.removeAll(keepingCapacity: true)
        } else if cursor[node] < starts[node + 1] {
          let link: Link = links[cursor[node]]
          if link.room > 0, level[Int(link.target)] == level[node] + 1,
            reducedCost(link, from: node) == 0
          {
            path.append(cursor[node])
          } else {
            cursor[node] += 1
          }
        } else {
          level[node] = -2
          guard path.popLast() != nil else { break }
        }
      }
    }
    return moved
  }
}
