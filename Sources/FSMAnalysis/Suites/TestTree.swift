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
  }

  private let table: BehaviourTable
  private var nodes: [Node] = [Node(parent: -1, input: -1, depth: 0)]
  /// Class `n` starts out holding node `n` alone.
  private var classes: [Class] = [Class(state: 0, representative: 0, shortest: 0, leaves: [0])]
  private var successors: [Int32]
  /// The events and resets of all the tests.
  private(set) var size: Int = 1

  init(_ table: BehaviourTable) {
    self.table = table
    successors = Array(repeating: -1, count: table.inputCount)
  }

  var tests: [[Int]] {
    nodes.indices.filter { nodes[$0].isLeaf }.map { leaf in
      sequence(first: leaf) { nodes[$0].parent }.prefix { $0 > 0 }.map { nodes[$0].input }.reversed()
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

  /// What it costs to get to a class before anything can be added to it.
  func branchingCost(_ member: Int) -> Int {
    classes[member].leaves.isEmpty ? nodes[classes[member].shortest].depth + 1 : 0
  }

  /// Makes sure that `inputs` follow some member of the class, as cheaply as can be. Returns the class that they lead to.
  @discardableResult
  mutating func extend(_ member: Int, by inputs: [Int]) -> Int {
    var (current, done): (Int, Int) = (member, 0)
    var best: (member: Int, done: Int, cost: Int) = (member, 0, .max)
    while true {
      let cost: Int = branchingCost(current) + inputs.count - done
      if cost <= best.cost { best = (current, done, cost) }
      guard done < inputs.count else { return current }
      guard let next = child(of: current, inputs[done]) else { break }
      (current, done) = (next, done + 1)
    }
    size += best.cost
    current = best.member
    var node: Int = classes[current].leaves.popLast() ?? classes[current].shortest
    for (offset, input) in inputs[best.done...].enumerated() {
      nodes[node].isLeaf = false
      nodes.append(Node(parent: node, input: input, depth: nodes[node].depth + 1))
      node = nodes.count - 1
      let known: Int? = child(of: current, input)
      classes.append(
        Class(
          state: table.next(state(of: current), input) ?? 0, representative: known ?? node, shortest: node, leaves: []))
      successors += repeatElement(-1, count: table.inputCount)
      if known == nil { successors[current * table.inputCount + input] = Int32(node) }
      current = known ?? node
      if nodes[node].depth < nodes[classes[current].shortest].depth { classes[current].shortest = node }
      if best.done + offset == inputs.count - 1 { classes[current].leaves.append(node) }
    }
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
