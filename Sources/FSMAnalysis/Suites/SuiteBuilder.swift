/// Builds a complete suite by the SPYH method (Soucha and Bogdanov, 2018).
///
/// As in the H method (Dorofeeva, El-Fakih and Yevtushenko, 2005), each separating sequence is
/// chosen when it is needed, to reuse what the suite already has. As in SPY (Simão, Petrenko and
/// Yevtushenko, 2012), a transition that has been verified joins the ways into its target, so later
/// tests can grow from the ends of earlier ones.
///
/// That argument needs every two states to be separable. Where excluded events leave some that are
/// not, the builder counts states instead (Petrenko and Yevtushenko, 2005), which costs far more
/// tests.
struct SuiteBuilder {
  private struct Transition {
    let source: Int
    let input: Int
    let target: Int
  }

  /// A class to be told from another, with the length of the shortest sequence that does it.
  private struct Rival {
    let member: Int
    let length: Int
  }

  /// With more extra states than this, the size of a suite is not worth working out.
  private static let mostExtraStatesEstimated: Int = 2000
  /// About what a test has besides its way to a state and an input for each extra state.
  private static let estimatedTestOverhead: Int = 3

  private let table: BehaviourTable
  private let separators: Separators
  private let separatorSearch: SeparatorSearch
  /// The most states that an implementation may have.
  private let bound: Int
  /// The most events and resets that the suite may have.
  private let limit: Int
  private var tree: TestTree
  /// The state cover: the class that stands for each state.
  private var cover: [Int]
  /// For each state, the fewest inputs that lead to it.
  private var depths: [Int]

  init(_ table: BehaviourTable, _ separators: Separators, bound: Int, limit: Int) {
    self.table = table
    self.separators = separators
    self.bound = bound
    self.limit = limit
    separatorSearch = SeparatorSearch(table, separators)
    tree = TestTree(table)
    cover = Array(repeating: TestTree.root, count: table.count)
    depths = Array(repeating: 0, count: table.count)
    coverStates()
  }

  /// Roughly how many events the suite will have.
  var estimate: Double {
    guard extraStates <= Self.mostExtraStatesEstimated else { return .infinity }

    var transitionCount = 0
    for state in table.states {
      transitionCount += table.inputs.count { table.canSend($0, in: state) }
    }
    let branching: Double = max(1, Double(transitionCount) / Double(table.count))

    var testCount = Double(transitionCount)
    for _ in 0..<extraStates {
      testCount *= branching
    }

    let meanDepth: Int = depths.reduce(0, +) / table.count
    return testCount * Double(meanDepth + extraStates + Self.estimatedTestOverhead)
  }

  /// The tests, unless they grow past the limit.
  mutating func build() -> [[Int]]? {
    for member in cover {
      separate(member, from: cover)
    }

    if areAllStatesSeparable {
      verifyTransitions()
    } else {
      countStates()
    }
    return mayGoOn ? tree.tests : nil
  }

  private var extraStates: Int { bound - table.count }

  /// Building stops, with no result, once the suite is too large or its task is cancelled.
  private var mayGoOn: Bool { tree.size <= limit && !Task.isCancelled }

  private var areAllStatesSeparable: Bool {
    table.states.allSatisfy { first in
      (0..<first).allSatisfy { separators.canSeparate(first, $0) }
    }
  }

  /// Adds a shortest way to each state, breadth-first.
  private mutating func coverStates() {
    var isCovered: [Bool] = table.states.map { $0 == 0 }
    var queue: [Int] = [0]
    var head = 0
    while head < queue.count {
      let state: Int = queue[head]
      for input in table.inputs {
        guard let target = table.next(state, on: input), !isCovered[target] else { continue }
        isCovered[target] = true
        cover[target] = tree.extend(cover[state], by: [input])
        depths[target] = depths[state] + 1
        queue.append(target)
      }
      head += 1
    }
  }

  /// Makes sure that the tests tell a class from each of the others that stands for another state.
  private mutating func separate(_ member: Int, from others: [Int]) {
    let state: Int = tree.state(of: member)
    var rivals: [Rival] = others.compactMap { other in
      guard let length = separators.length(state, tree.state(of: other)), length > 0 else {
        return nil
      }
      return Rival(member: other, length: length)
    }
    // The hardest to tell from this state come first: their sequences often do for the rest.
    rivals.sort { $0.length > $1.length }

    for rival in rivals {
      let separator = separatorSearch.cheapest(separating: member, from: rival.member, in: tree)
      guard separator.cost > 0 else { continue }
      tree.extend(member, by: separator.inputs)
      tree.extend(rival.member, by: separator.inputs)
    }
  }

  // MARK: - Verifying transitions

  private mutating func verifyTransitions() {
    var waiting: [Transition] = unverifiedTransitions()
    while !waiting.isEmpty, mayGoOn {
      // One that the tests already take comes first: verifying it lets their ends be built on.
      let alreadyTaken: Int? = waiting.firstIndex { classReached(by: $0) != nil }
      let transition: Transition = waiting.remove(at: alreadyTaken ?? 0)

      let reached: Int = tree.extend(cover[transition.source], by: [transition.input])
      let expected: Int = cover[transition.target]
      converge(reached, expected, apartFrom: cover, depth: extraStates)
      tree.merge(reached, expected)
    }
  }

  /// The transitions that are not part of the state cover, with those near the start first.
  private func unverifiedTransitions() -> [Transition] {
    var found: [Transition] = []
    for source in table.states {
      for input in table.inputs {
        guard let target = table.next(source, on: input) else { continue }
        let transition = Transition(source: source, input: input, target: target)
        if classReached(by: transition) != cover[target] {
          found.append(transition)
        }
      }
    }
    return found.sorted { depthOfEnds(of: $0) < depthOfEnds(of: $1) }
  }

  private func classReached(by transition: Transition) -> Int? {
    tree.child(of: cover[transition.source], on: transition.input)
  }

  private func depthOfEnds(of transition: Transition) -> Int {
    depths[transition.source] + depths[transition.target]
  }

  /// Adds the tests which show that two classes reach one state, in any implementation with
  /// `depth` states to spare.
  private mutating func converge(_ first: Int, _ second: Int, apartFrom others: [Int], depth: Int) {
    let state: Int = tree.state(of: first)
    let isSecondInCover: Bool = second == cover[tree.state(of: second)]

    separate(first, from: others)
    if !isSecondInCover {
      separate(second, from: others)
    }
    guard depth > 0, mayGoOn else { return }

    let passed: [Int] = others + (isSecondInCover ? [first] : [first, second])
    for input in table.inputs where table.canSend(input, in: state) {
      let afterFirst: Int = tree.extend(first, by: [input])
      let afterSecond: Int = tree.extend(second, by: [input])
      converge(afterFirst, afterSecond, apartFrom: passed, depth: depth - 1)
    }
  }

  // MARK: - Counting states

  /// Extends every path until it has met some set of separable states so often that the
  /// implementation must have repeated one.
  private mutating func countStates() {
    let cliques: [Set<Int>] = table.states.map(separableClique).distinct

    // Each path is the classes that it has passed since it left the cover.
    var pending: [(end: Int, path: [Int])] = cover.map { ($0, []) }
    while mayGoOn, let (end, path) = pending.popLast() {
      if cliques.contains(where: { mustRepeatAState(along: path, among: $0) }) { continue }

      for input in table.inputs where table.canSend(input, in: tree.state(of: end)) {
        let next: Int = tree.extend(end, by: [input])
        separate(next, from: cover + path)
        pending.append((next, path + [next]))
      }
    }
  }

  /// A state with as many others as can be found, greedily, of which every two are separable.
  private func separableClique(around seed: Int) -> Set<Int> {
    var clique: [Int] = [seed]
    for state in table.states where clique.allSatisfy({ separators.canSeparate($0, state) }) {
      clique.append(state)
    }
    return Set(clique)
  }

  private func mustRepeatAState(along path: [Int], among clique: Set<Int>) -> Bool {
    let visits: Int = path.count { clique.contains(tree.state(of: $0)) }
    return clique.count + visits > bound
  }
}
