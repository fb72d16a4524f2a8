/// The tests of a complete suite as a prefix tree, whose nodes fall into classes once they are known to converge:
/// to reach the same state in every implementation that passes. What follows one member counts for them all.
struct TestTree {
  private struct Node {
    let parent: Int
    let input: Int
    let depth: Int
    var isLeaf: Bool = true
  }

  private struct Class {
    let state: Int
    var representative: Int
    var shortest: Int
    /// Members that may still end a test, and so can be extended with no reset and replay.
    var leaves: [Int]
    /// The steps that lead into it.
    var sources: [(member: Int, input: Int)] = []
  }

  private let table: BehaviourTable
  private var nodes: [Node] = [Node(parent: -1, input: -1, depth: 0)]
  /// Class `n` starts out holding node `n` alone.
  private var classes: [Class] = [Class(state: 0, representative: 0, shortest: 0, leaves: [0])]
  private var successors: [Int32]
  /// For each class, the length of a short way to it from the start.
  private var depths: [Int] = [0]
  /// The events and resets of all the tests.
  private(set) var size: Int = 1

  init(_ table: BehaviourTable) {
    self.table = table
    successors = Array(repeating: -1, count: table.inputCount)
  }

  var tests: [[Int]] {
    nodes.indices.filter { nodes[$0].isLeaf }.map { leaf in
      sequence(first: leaf) { nodes[$0].parent }.prefix { $0 > 0 }.map { nodes[$0].input }
        .reversed()
    }.sorted { $0.lexicographicallyPrecedes($1) }
  }

  func state(of member: Int) -> Int { classes[member].state }

  func find(_ member: Int) -> Int {
    var current: Int = member
    while classes[current].representative != current { current = classes[current].representative }
    return current
  }

  func child(of member: Int, _ input: Int) -> Int? {
    let next: Int32 = successors[member * table.inputCount + input]
    return next < 0 ? nil : find(Int(next))
  }

  /// Roughly what it costs to get to a class before anything can be added to it.
  func branchingCost(_ member: Int) -> Int {
    classes[member].leaves.isEmpty ? depths[member] + 1 : 0
  }

  /// The cheapest way to a class: from the end of some test, along steps that are known to converge, or else from a fresh start.
  private func approach(to member: Int) -> (member: Int, isLeaf: Bool, inputs: [Int]) {
    var level: [(member: Int, inputs: [Int])] = [(member, [])]
    var seen: Set<Int> = [member]
    for _ in 0...depths[member] {
      if let near = level.first(where: { !classes[$0.member].leaves.isEmpty }) {
        return (near.member, true, near.inputs)
      }
      level = level.flatMap { target, inputs in
        classes[target].sources.filter { seen.insert(find($0.member)).inserted }.map {
          (find($0.member), [$0.input] + inputs)
        }
      }
    }
    var (current, inputs): (Int, [Int]) = (member, [])
    while nodes[classes[current].shortest].depth > depths[current],
      let source = classes[current].sources.min(by: {
        depths[find($0.member)] < depths[find($1.member)]
      })
    {
      (current, inputs) = (find(source.member), [source.input] + inputs)
    }
    return (current, false, inputs)
  }

  /// Makes sure that `inputs` follow some member of the class, as cheaply as can be. Returns the class that they lead to.
  @discardableResult
  mutating func extend(_ member: Int, by inputs: [Int]) -> Int {
    var (current, done): (Int, Int) = (member, 0)
    while done < inputs.count, let next = child(of: current, inputs[done]) {
      (current, done) = (next, done + 1)
    }
    guard done < inputs.count else { return current }
    let way: (member: Int, isLeaf: Bool, inputs: [Int]) = approach(to: current)
    current = way.member
    var node: Int = classes[current].leaves.popLast() ?? classes[current].shortest
    size += (way.isLeaf ? 0 : nodes[node].depth + 1) + way.inputs.count + inputs.count - done
    for input in way.inputs + inputs[done...] {
      nodes[node].isLeaf = false
      nodes.append(Node(parent: node, input: input, depth: nodes[node].depth + 1))
      node = nodes.count - 1
      let known: Int? = child(of: current, input)
      classes.append(
        Class(
          state: table.next(state(of: current), input) ?? 0, representative: known ?? node,
          shortest: node, leaves: [],
          sources: known == nil ? [(current, input)] : []))
      depths.append(depths[current] + 1)
      successors += repeatElement(-1, count: table.inputCount)
      if known == nil { successors[current * table.inputCount + input] = Int32(node) }
      current = known ?? node
      if nodes[node].depth < nodes[classes[current].shortest].depth {
        classes[current].shortest = node
      }
    }
    classes[current].leaves.append(node)
    return current
  }

  /// Joins two classes, and with them all that follows them on the same inputs. The older class lives on.
  mutating func merge(_ first: Int, _ second: Int) {
    var pending: [(Int, Int)] = [(first, second)]
    while let (left, right) = pending.popLast() {
      let (kept, gone): (Int, Int) = (min(find(left), find(right)), max(find(left), find(right)))
      guard kept != gone else { continue }
      classes[gone].representative = kept
      classes[kept].leaves += classes[gone].leaves
      for source in classes[gone].sources
      where !classes[kept].sources.contains(where: { find($0.member) == find(source.member) }) {
        classes[kept].sources.append(source)
      }
      depths[kept] = min(depths[kept], depths[gone])
      if nodes[classes[gone].shortest].depth < nodes[classes[kept].shortest].depth {
        classes[kept].shortest = classes[gone].shortest
      }
      for input in 0..<table.inputCount {
        guard let theirs = child(of: gone, input) else { continue }
        if let ours = child(of: kept, input) {
          pending.append((ours, theirs))
        } else {
          successors[kept * table.inputCount + input] = Int32(theirs)
        }
      }
    }
  }
}
