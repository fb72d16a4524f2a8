/// Finds the sequence that tells two classes of a test tree apart and adds least to the tests, by
/// branch and bound.
struct SeparatorSearch {
  /// Inputs, with how much they would add to the tests.
  struct Candidate {
    var inputs: [Int] = []
    var cost: Int
  }

  /// Where one of the two walks that a separating sequence makes has got to.
  private struct Walk {
    /// Its class. It has none once it has left the tests so far.
    let member: Int?
    let state: Int
  }

  /// Both walks, with what they have added to the tests.
  private struct Walks {
    let left: Walk
    let right: Walk
    let cost: Int

    /// How many have left the tests, and so pay for each further input.
    var outsideCount: Int {
      (left.member == nil ? 1 : 0) + (right.member == nil ? 1 : 0)
    }
  }

  /// An input, with the walks after it.
  private struct Branch {
    let input: Int
    let walks: Walks
  }

  /// The search goes no deeper than this, and takes a shortest sequence from there.
  private static let longestPrefix: Int = 48
  /// Confusing a state with another counts against an input as much as telling it from this many.
  private static let confusionPenalty: Int = 4

  private let table: BehaviourTable
  private let separators: Separators
  /// Each state's inputs, with those first that tell it from most states and confuse it with
  /// fewest. This settles ties.
  private let preferredInputs: [[Int]]

  init(_ table: BehaviourTable, _ separators: Separators) {
    self.table = table
    self.separators = separators
    preferredInputs = table.states.map { state in
      let scores: [Int] = table.inputs.map { Self.score(of: $0, in: state, of: table) }
      return table.inputs.sorted { scores[$0] > scores[$1] }
    }
  }

  /// The cheapest sequence that separates two classes. It costs nothing if the tests have it.
  func cheapest(separating first: Int, from second: Int, in tree: TestTree) -> Candidate {
    let walks = Walks(
      left: Walk(member: first, state: tree.state(of: first)),
      right: Walk(member: second, state: tree.state(of: second)),
      cost: 0)
    var prefix: [Int] = []
    var best = Candidate(cost: .max)
    search(from: walks, in: tree, after: &prefix, improving: &best)
    return best
  }

  private static func score(of input: Int, in state: Int, of table: BehaviourTable) -> Int {
    var score = 0
    for other in table.states {
      if table.differ(state, other, on: input) {
        score += 1
      } else if table.next(other, on: input) == table.next(state, on: input) {
        score -= confusionPenalty
      }
    }
    return score
  }

  private func search(
    from walks: Walks, in tree: TestTree, after prefix: inout [Int], improving best: inout Candidate
  ) {
    guard let length = shortestLength(from: walks) else { return }

    if length == 0 || walks.outsideCount == 2 || prefix.count >= Self.longestPrefix {
      let cost: Int = walks.cost + 2 * length
      if cost < best.cost {
        let rest: [Int] = separators.sequence(walks.left.state, walks.right.state)
        best = Candidate(inputs: prefix + rest, cost: cost)
      }
      return
    }

    var branches: [Branch] = []
    for input in preferredInputs[walks.left.state] {
      guard let next = advance(walks, on: input, in: tree), next.cost < best.cost else { continue }
      if differ(walks, on: input) {
        best = Candidate(inputs: prefix + [input], cost: next.cost)
      } else if next.left.state != next.right.state {
        branches.append(Branch(input: input, walks: next))
      }
    }

    for branch in branches.sorted(by: { $0.walks.cost < $1.walks.cost }) {
      let next: Walks = branch.walks
      guard let rest = shortestLength(from: next) else { continue }
      let leastCost: Int = next.cost + next.outsideCount * rest
      guard leastCost < best.cost else { continue }

      prefix.append(branch.input)
      if next.outsideCount == 1 {
        // One walk pays for every further input, so only the shortest ways on are worth following.
        finish(from: next, in: tree, after: prefix, improving: &best)
      } else {
        search(from: next, in: tree, after: &prefix, improving: &best)
      }
      prefix.removeLast()
    }
  }

  /// Follows a shortest sequence to its end, taking the cheapest input each time.
  private func finish(
    from start: Walks, in tree: TestTree, after prefix: [Int], improving best: inout Candidate
  ) {
    var walks: Walks = start
    var inputs: [Int] = prefix
    while let length = shortestLength(from: walks), length > 0, walks.cost < best.cost {
      guard let branch = cheapestBranch(from: walks, in: tree, shortening: length) else { return }
      walks = branch.walks
      inputs.append(branch.input)
      if length == 1 { break }
    }

    if walks.cost < best.cost {
      best = Candidate(inputs: inputs, cost: walks.cost)
    }
  }

  /// The cheapest input that begins a separating sequence of the shortest length.
  private func cheapestBranch(
    from walks: Walks, in tree: TestTree, shortening length: Int
  ) -> Branch? {
    var cheapest: Branch?
    for input in preferredInputs[walks.left.state] {
      guard let next = advance(walks, on: input, in: tree) else { continue }
      if let cheapest, cheapest.walks.cost <= next.cost { continue }

      if differ(walks, on: input) || shortestLength(from: next) == length - 1 {
        cheapest = Branch(input: input, walks: next)
      }
    }
    return cheapest
  }

  @inline(__always)
  private func shortestLength(from walks: Walks) -> Int? {
    separators.length(walks.left.state, walks.right.state)
  }

  @inline(__always)
  private func differ(_ walks: Walks, on input: Int) -> Bool {
    table.differ(walks.left.state, walks.right.state, on: input)
  }

  /// The walks after an input, unless one of them may not be sent it.
  @inline(__always)
  private func advance(_ walks: Walks, on input: Int, in tree: TestTree) -> Walks? {
    var cost: Int = walks.cost
    guard let left = advance(walks.left, on: input, in: tree, adding: &cost),
      let right = advance(walks.right, on: input, in: tree, adding: &cost)
    else { return nil }
    return Walks(left: left, right: right, cost: cost)
  }

  @inline(__always)
  private func advance(
    _ walk: Walk, on input: Int, in tree: TestTree, adding cost: inout Int
  ) -> Walk? {
    guard let target = table.next(walk.state, on: input) else { return nil }

    if let member = walk.member {
      if let child = tree.child(of: member, on: input) {
        return Walk(member: child, state: target)
      }
      cost += tree.branchingCost(of: member)
    }
    cost += 1
    return Walk(member: nil, state: target)
  }
}
