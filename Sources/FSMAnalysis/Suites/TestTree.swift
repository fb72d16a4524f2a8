/// The tests of a complete suite as a prefix tree.
///
/// Its nodes fall into classes once they are known to converge: to reach the same state in every
/// implementation that passes. What follows one member counts for them all. A class goes by the
/// number of one of its members, so the root's class is 0.
struct TestTree {
  private struct Node {
    /// The node before it, and the input between them. They mean nothing for the root.
    let parent: Int
    let input: Int
    let depth: Int
    var isLeaf: Bool = true
  }

  /// An input that leads from a class into another.
  private struct Source {
    let member: Int
    let input: Int
  }

  private struct Class {
    let state: Int
    /// The class that it has been merged into, or else itself.
    var representative: Int
    /// Its member that is nearest to the root.
    var shortest: Int
    /// Members that may still end a test, and so can be extended with no reset and replay.
    var leaves: [Int] = []
    var sources: [Source] = []
  }

  /// A way to a class: some inputs, sent from a member of another.
  private struct Approach {
    let member: Int
    let inputs: [Int]

    func preceded(by input: Int, from source: Int) -> Approach {
      Approach(member: source, inputs: [input] + inputs)
    }
  }

  static let root: Int = 0

  private let table: BehaviourTable
  private var nodes: [Node]
  /// Class `n` starts out holding node `n` alone.
  private var classes: [Class]
  /// For each class and then each input, a node that follows it.
  private var successors: [OptionalIndex]
  /// For each class, the length of a short way to it from the start.
  private var depths: [Int] = [0]
  /// The events and resets of all the tests.
  private(set) var size: Int = 1

  init(_ table: BehaviourTable) {
    let root: Int = Self.root
    self.table = table
    nodes = [Node(parent: root, input: 0, depth: 0)]
    classes = [Class(state: 0, representative: root, shortest: root, leaves: [root])]
    successors = Array(repeating: nil, count: table.inputCount)
  }

  /// The inputs from the root to each leaf, in lexicographic order.
  var tests: [[Int]] {
    nodes.indices
      .filter { nodes[$0].isLeaf }
      .map(inputs(to:))
      .sorted { $0.lexicographicallyPrecedes($1) }
  }

  func state(of member: Int) -> Int {
    classes[member].state
  }

  /// The class that an input leads to, if some test sends it after some member of this class.
  func child(of member: Int, on input: Int) -> Int? {
    successors[successorIndex(member, input)].value.map(representative)
  }

  /// Roughly what it costs to get to a class before anything can be added to it.
  func branchingCost(of member: Int) -> Int {
    endsATest(member) ? 0 : depths[member] + 1
  }

  private func representative(of member: Int) -> Int {
    var current = member
    while classes[current].representative != current {
      current = classes[current].representative
    }
    return current
  }

  private func endsATest(_ member: Int) -> Bool {
    !classes[member].leaves.isEmpty
  }

  private func successorIndex(_ member: Int, _ input: Int) -> Int {
    member * table.inputCount + input
  }

  private func inputs(to leaf: Int) -> [Int] {
    var inputs = [Int](repeating: 0, count: nodes[leaf].depth)
    var node = leaf
    for place in inputs.indices.reversed() {
      inputs[place] = nodes[node].input
      node = nodes[node].parent
    }
    return inputs
  }

  // MARK: - Extending

  /// Makes sure that `inputs` follow some member of the class, as cheaply as can be.
  /// Returns the class that they lead to.
  @discardableResult
  mutating func extend(_ member: Int, by inputs: [Int]) -> Int {
    var current = member
    var missing: ArraySlice<Int> = inputs[...]
    while let input = missing.first, let next = child(of: current, on: input) {
      current = next
      missing.removeFirst()
    }
    guard !missing.isEmpty else { return current }

    let approach: Approach = approachFromTheEndOfATest(to: current) ?? approachAfresh(to: current)
    current = approach.member
    var node: Int = takeNodeToExtend(in: current)
    for input in approach.inputs + missing {
      node = addNode(after: node, on: input)
      current = classify(node, after: current)
    }
    classes[current].leaves.append(node)
    return current
  }

  /// A way along steps that are known to converge, if there is one no longer than starting afresh.
  private func approachFromTheEndOfATest(to member: Int) -> Approach? {
    if endsATest(member) { return Approach(member: member, inputs: []) }

    var level: [Approach] = [Approach(member: member, inputs: [])]
    var seen: Set<Int> = [member]
    for _ in 0...depths[member] where !level.isEmpty {
      if let found = level.first(where: { endsATest($0.member) }) { return found }

      var nextLevel: [Approach] = []
      for approach in level {
        for source in classes[approach.member].sources {
          let origin: Int = representative(of: source.member)
          guard seen.insert(origin).inserted else { continue }
          nextLevel.append(approach.preceded(by: source.input, from: origin))
        }
      }
      level = nextLevel
    }
    return nil
  }

  /// A way from a class that has a member as near to the root as the class itself is.
  private func approachAfresh(to member: Int) -> Approach {
    var approach = Approach(member: member, inputs: [])
    while shortestDepth(in: approach.member) > depths[approach.member],
      let source = nearestSource(of: approach.member)
    {
      approach = approach.preceded(by: source.input, from: representative(of: source.member))
    }
    return approach
  }

  private func shortestDepth(in member: Int) -> Int {
    nodes[classes[member].shortest].depth
  }

  private func nearestSource(of member: Int) -> Source? {
    classes[member].sources.min { one, other in
      depths[representative(of: one.member)] < depths[representative(of: other.member)]
    }
  }

  /// A leaf of the class if it has one. Otherwise a new test branches off at its shortest member.
  private mutating func takeNodeToExtend(in member: Int) -> Int {
    if let leaf = classes[member].leaves.popLast() { return leaf }

    let resetAndReplay: Int = 1 + shortestDepth(in: member)
    size += resetAndReplay
    return classes[member].shortest
  }

  private mutating func addNode(after parent: Int, on input: Int) -> Int {
    nodes[parent].isLeaf = false
    nodes.append(Node(parent: parent, input: input, depth: nodes[parent].depth + 1))
    size += 1
    return nodes.count - 1
  }

  /// Puts the newest node in the class that its input is known to lead to, or else in its own.
  /// Returns that class.
  private mutating func classify(_ node: Int, after parentClass: Int) -> Int {
    let input: Int = nodes[node].input
    let state: Int = table.next(state(of: parentClass), on: input) ?? 0
    let known: Int? = child(of: parentClass, on: input)

    classes.append(Class(state: state, representative: known ?? node, shortest: node))
    depths.append(depths[parentClass] + 1)
    successors += repeatElement(nil, count: table.inputCount)

    if let known {
      offerAsShortest(node, in: known)
      return known
    }
    classes[node].sources = [Source(member: parentClass, input: input)]
    successors[successorIndex(parentClass, input)] = OptionalIndex(node)
    return node
  }

  private mutating func offerAsShortest(_ node: Int, in member: Int) {
    if nodes[node].depth < shortestDepth(in: member) {
      classes[member].shortest = node
    }
  }

  // MARK: - Merging

  /// Joins two classes, and with them all that follows them on the same inputs.
  /// The older class lives on.
  mutating func merge(_ first: Int, _ second: Int) {
    var pending: [(Int, Int)] = [(first, second)]
    while let (left, right) = pending.popLast() {
      let one: Int = representative(of: left)
      let other: Int = representative(of: right)
      guard one != other else { continue }

      let older: Int = min(one, other)
      let newer: Int = max(one, other)
      absorb(newer, into: older)

      for input in table.inputs {
        guard let newerChild = child(of: newer, on: input) else { continue }
        if let olderChild = child(of: older, on: input) {
          pending.append((olderChild, newerChild))
        } else {
          successors[successorIndex(older, input)] = OptionalIndex(newerChild)
        }
      }
    }
  }

  private mutating func absorb(_ newer: Int, into older: Int) {
    classes[newer].representative = older
    classes[older].leaves += classes[newer].leaves
    depths[older] = min(depths[older], depths[newer])
    offerAsShortest(classes[newer].shortest, in: older)

    for source in classes[newer].sources {
      let origin: Int = representative(of: source.member)
      let isKnown: Bool = classes[older].sources.contains {
        representative(of: $0.member) == origin
      }
      if !isKnown {
        classes[older].sources.append(source)
      }
    }
  }
}
