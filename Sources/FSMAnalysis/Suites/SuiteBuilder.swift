/// Builds a complete suite by the SPYH method (Soucha and Bogdanov, 2018).
///
/// As in the H method (Dorofeeva, El-Fakih and Yevtushenko, 2005), each separating sequence is chosen when it is
/// needed, to reuse what the suite already has. As in SPY (Simão, Petrenko and Yevtushenko, 2012), a transition
/// that has been verified joins the ways into its target, so later tests can grow from the ends of earlier ones.
///
/// That argument needs every two states to be separable. Where excluded events leave some that are not, the
/// builder counts states instead (Petrenko and Yevtushenko, 2005), which costs far more tests.
struct SuiteBuilder {
  private let table: BehaviourTable
  private let separators: Separators
  private let bound: Int
  private let limit: Int
  private var tree: TestTree
  /// The class that stands for each state.
  private var cover: [Int]
  private var depths: [Int]
  /// Each state's inputs, with those first that tell it from most states and confuse it with fewest. This settles ties.
  private let preferred: [[Int]]

  init(_ table: BehaviourTable, _ separators: Separators, bound: Int, limit: Int) {
    (self.table, self.separators, self.bound, self.limit) = (table, separators, bound, limit)
    tree = TestTree(table)
    preferred = (0..<table.count).map { state in
      let scores: [Int] = (0..<table.inputCount).map { input in
        (0..<table.count).reduce(0) {
          $0
            + (table.differ(state, $1, on: input)
              ? 1 : table.next($1, input) == table.next(state, input) ? -4 : 0)
        }
      }
      return scores.indices.sorted { scores[$0] > scores[$1] }
    }
    cover = [0] + repeatElement(-1, count: table.count - 1)
    depths = Array(repeating: 0, count: table.count)
    var (queue, head): ([Int], Int) = ([0], 0)
    while head < queue.count {
      let state: Int = queue[head]
      for input in 0..<table.inputCount {
        guard let target = table.next(state, input), cover[target] < 0 else { continue }
        (cover[target], depths[target]) = (
          tree.extend(cover[state], by: [input]), depths[state] + 1
        )
        queue.append(target)
      }
      head += 1
    }
  }

  /// Roughly how many events the suite will have.
  var estimate: Double {
    let extra: Int = bound - table.count
    let sent: Int = (0..<table.count).reduce(0) { sum, state in
      sum + (0..<table.inputCount).count { table.next(state, $0) != nil }
    }
    let branching: Double = max(1, Double(sent) / Double(table.count))
    let sequences: Double = (0..<min(extra, 2000)).reduce(Double(sent)) { total, _ in
      total * branching
    }
    return extra > 2000
      ? .infinity : sequences * Double(depths.reduce(0, +) / table.count + extra + 3)
  }

  /// The tests, unless they grow past the limit.
  mutating func build() -> [[Int]]? {
    for member in cover { separate(member, from: cover) }
    let isReduced: Bool = (0..<table.count).allSatisfy { first in
      (0..<first).allSatisfy { separators.length(first, $0) != nil }
    }
    if isReduced { verifyTransitions() } else { countStates() }
    return tree.size > limit ? nil : tree.tests
  }

  private mutating func verifyTransitions() {
    let transitions: [(state: Int, input: Int, target: Int)] = (0..<table.count).flatMap { state in
      (0..<table.inputCount).compactMap { input in
        table.next(state, input).map { (state, input, $0) }
      }
    }
    var waiting: [(state: Int, input: Int, target: Int)] = transitions.filter {
      tree.child(of: cover[$0.state], $0.input) != cover[$0.target]
    }
    .sorted { depths[$0.state] + depths[$0.target] < depths[$1.state] + depths[$1.target] }
    while !waiting.isEmpty, tree.size <= limit {
      // One that the tests already take comes first: verifying it lets their ends be built on.
      let next: Int = waiting.firstIndex { tree.child(of: cover[$0.state], $0.input) != nil } ?? 0
      let (state, input, target): (Int, Int, Int) = waiting.remove(at: next)
      let reached: Int = tree.extend(cover[state], by: [input])
      converge(reached, cover[target], apartFrom: cover, depth: bound - table.count)
      tree.merge(reached, cover[target])
    }
  }

  /// Adds the tests which show that two classes reach one state, in any implementation with `depth` states to spare.
  private mutating func converge(_ first: Int, _ second: Int, apartFrom others: [Int], depth: Int) {
    let isCovered: Bool = second == cover[tree.state(of: second)]
    separate(first, from: others)
    if !isCovered { separate(second, from: others) }
    guard depth > 0, tree.size <= limit else { return }
    let grown: [Int] = others + [first] + (isCovered ? [] : [second])
    for input in 0..<table.inputCount where table.next(tree.state(of: first), input) != nil {
      converge(
        tree.extend(first, by: [input]), tree.extend(second, by: [input]), apartFrom: grown,
        depth: depth - 1)
    }
  }

  /// Extends every path until it has met some set of separable states so often that the implementation must have repeated one.
  private mutating func countStates() {
    let cliques: [Set<Int>] = (0..<table.count).map { seed in
      Set(
        (0..<table.count).reduce([seed]) { clique, state in
          clique.allSatisfy { separators.length($0, state) != nil } ? clique + [state] : clique
        })
    }.distinct
    var stack: [(member: Int, path: [Int])] = cover.map { ($0, []) }
    while tree.size <= limit, let (member, path) = stack.popLast() {
      if cliques.contains(where: { clique in
        clique.count + path.count { clique.contains(tree.state(of: $0)) } > bound
      }
      ) {
        continue
      }
      for input in 0..<table.inputCount where table.next(tree.state(of: member), input) != nil {
        let next: Int = tree.extend(member, by: [input])
        separate(next, from: cover + path)
        stack.append((next, path + [next]))
      }
    }
  }

  /// Makes sure that the tests tell a class from each of the others that stands for another state.
  private mutating func separate(_ member: Int, from others: [Int]) {
    let state: Int = tree.state(of: member)
    // The states that are hardest to tell from this one come first: their sequences often do for the rest.
    let rivals: [(member: Int, length: Int)] = others.compactMap { other in
      separators.length(state, tree.state(of: other)).map { (other, $0) }
    }
    for rival in rivals.filter({ $0.length > 0 }).sorted(by: { $0.length > $1.length }) {
      var best: (cost: Int, inputs: [Int]) = (.max, [])
      var prefix: [Int] = []
      search(Side(member, tree), Side(rival.member, tree), spent: 0, &prefix, &best)
      guard best.cost > 0 else { continue }
      tree.extend(member, by: best.inputs)
      tree.extend(rival.member, by: best.inputs)
    }
  }

  /// One of the two walks that a separating sequence makes. It has no class once it has left the tests so far.
  private struct Side {
    var member: Int?
    var state: Int

    init(_ member: Int, _ tree: TestTree) {
      (self.member, state) = (member, tree.state(of: member))
    }
  }

  private func move(_ side: Side, _ input: Int) -> (side: Side, cost: Int)? {
    guard let target = table.next(side.state, input) else { return nil }
    var moved: Side = side
    (moved.member, moved.state) = (side.member.flatMap { tree.child(of: $0, input) }, target)
    return (moved, moved.member != nil ? 0 : 1 + (side.member.map(tree.branchingCost) ?? 0))
  }

  /// Branch and bound for the separating sequence that adds least to the suite.
  private func search(
    _ left: Side, _ right: Side, spent: Int, _ prefix: inout [Int],
    _ best: inout (cost: Int, inputs: [Int])
  ) {
    guard let length = separators.length(left.state, right.state) else { return }
    if length == 0 || left.member == nil && right.member == nil || prefix.count >= 48 {
      let cost: Int = spent + 2 * length
      if cost < best.cost { best = (cost, prefix + separators.sequence(left.state, right.state)) }
      return
    }
    var onward: [(input: Int, left: Side, right: Side, spent: Int)] = []
    for input in preferred[left.state] {
      guard let first = move(left, input), let second = move(right, input),
        spent + first.cost + second.cost < best.cost
      else { continue }
      if table.differ(left.state, right.state, on: input) {
        best = (spent + first.cost + second.cost, prefix + [input])
      } else if first.side.state != second.side.state {
        onward.append((input, first.side, second.side, spent + first.cost + second.cost))
      }
    }
    for next in onward.sorted(by: { $0.spent < $1.spent }) {
      guard let rest = separators.length(next.left.state, next.right.state) else { continue }
      let outside: Int = (next.left.member == nil ? 1 : 0) + (next.right.member == nil ? 1 : 0)
      guard next.spent + outside * rest < best.cost else { continue }
      prefix.append(next.input)
      if outside == 1 {
        // One side pays for every further input, so only the shortest ways on are worth following.
        finish(next.left, next.right, spent: next.spent, prefix, &best)
      } else {
        search(next.left, next.right, spent: next.spent, &prefix, &best)
      }
      prefix.removeLast()
    }
  }

  private func finish(
    _ left: Side, _ right: Side, spent: Int, _ prefix: [Int],
    _ best: inout (cost: Int, inputs: [Int])
  ) {
    var (first, second, cost, inputs): (Side, Side, Int, [Int]) = (left, right, spent, prefix)
    while let length = separators.length(first.state, second.state), length > 0, cost < best.cost {
      var choice: (input: Int, first: Side, second: Side, cost: Int)?
      for input in preferred[first.state] {
        guard let one = move(first, input), let other = move(second, input),
          one.cost + other.cost < choice?.cost ?? .max,
          table.differ(first.state, second.state, on: input)
            || separators.length(one.side.state, other.side.state) == length - 1
        else { continue }
        choice = (input, one.side, other.side, one.cost + other.cost)
      }
      guard let choice else { return }
      (first, second, cost, inputs) = (
        choice.first, choice.second, cost + choice.cost, inputs + [choice.input]
      )
      if length == 1 { break }
    }
    if cost < best.cost { best = (cost, inputs) }
  }
}
