import FSMModel

/// Tests that take each transition many times in one instance, and then go on for a while.
///
/// Code may wear out where its model does not: a buffer fills, or a counter that the spec knows
/// nothing of reaches its limit.
package struct Repetition {
  /// An edge, whatever arguments it is taken with.
  private struct StepKey: Hashable {
    let source: Int?
    let route: Int?

    init(_ edge: StateGraph.Edge) {
      source = edge.source
      route = edge.route
    }
  }

  /// The steps that follow the last repeat, so that what the repeats did to the code can show.
  private static let tailLength: Int = 32
  /// How many of a transition's edges are tried as the start of a cycle.
  private static let mostCandidates: Int = 4
  /// How many configurations the search for one cycle may visit, and the searches for all.
  private static let mostVisited: Int = 20_000
  private static let mostEdgesSearched: Int = 30_000_000

  /// A step that is not its transition's first is repeated a quarter as often, and all such steps
  /// together may take this many events.
  private static let shareOfOtherSteps: Int = 4
  private static let eventsForOtherSteps: Int = 8000
  private static let mostConfigurationsForOtherSteps: Int = 1000

  /// Each test as input numbers, from a fresh start.
  package private(set) var tests: [[Int]] = []
  /// How many transitions may lie on a cycle, and were not repeated for want of events.
  package private(set) var transitionsLeftOut: Int = 0

  private let graph: StateGraph
  private let times: Int
  private var eventsLeft: Int
  private var edgesSearched: Int = 0
  /// The transitions that some test has repeated.
  private var repeated: Set<Int> = []
  private var repeatedSteps: Set<StepKey> = []
  private var random: SeededRandom = .init(seed: 0)

  package init(of graph: StateGraph, times: Int, limit: Int) {
    self.graph = graph
    self.times = times
    eventsLeft = limit
    guard times > 0 else { return }

    let candidates: [[StateGraph.Edge]] = edgesOnLoops()
    for transition in graph.machine.transitions.indices {
      addRow(of: transition, candidates: candidates[transition])
    }
    for transition in graph.machine.transitions.indices where !repeated.contains(transition) {
      addCycle(through: transition, candidates: candidates[transition])
    }
    if !graph.machine.variables.isEmpty { addCyclesThroughOtherSteps() }
  }

  /// For each transition, some of the nearest edges that take it between configurations on loops.
  /// One that stays in its configuration comes first.
  private func edgesOnLoops() -> [[StateGraph.Edge]] {
    let isOnLoop: [Bool] = LoopFinder.nodesOnLoops(
      in: graph, from: graph.starts.map { Int32($0.target) },
      following: { _ in true })

    var found: [[StateGraph.Edge]] = Array(repeating: [], count: graph.machine.transitions.count)
    for node in 0..<graph.mapped where isOnLoop[node] {
      for edge in graph.edges(from: node) where isOnLoop[edge.target] {
        for transition in graph.routes[edge.route].transitions {
          let first: StateGraph.Edge? = found[transition].first
          if edge.target == node, first == nil || first?.source != first?.target {
            found[transition].insert(edge.unpacked(from: node), at: 0)
          } else if found[transition].count < Self.mostCandidates,
            found[transition].last?.source != node
          {
            found[transition].append(edge.unpacked(from: node))
          }
        }
      }
    }
    return found
  }

  /// Takes a transition as often in a row as the model lets it.
  private mutating func addRow(of transition: Int, candidates: [StateGraph.Edge]) {
    let staying: StateGraph.Edge? = candidates.first { $0.source == $0.target }
    guard let first = staying ?? graph.firstTaken[transition], !first.isStart else { return }

    var row: [StateGraph.Edge] = [first]
    while row.count < times, let node = row.last?.target {
      let next: StateGraph.PackedEdge? = graph.edges(from: node).first { edge in
        graph.routes[edge.route].transitions.contains(transition)
      }
      guard let next else { break }
      row.append(next.unpacked(from: node))
    }

    guard row.count > 1, add(row) else { return }
    if row.count == times { repeated.insert(transition) }
  }

  private mutating func addCycle(through transition: Int, candidates: [StateGraph.Edge]) {
    guard !candidates.isEmpty else { return }
    guard eventsLeft >= times, edgesSearched < Self.mostEdgesSearched else {
      transitionsLeftOut += 1
      return
    }

    for edge in candidates {
      guard let cycle = cycle(beginningWith: edge) else { continue }
      guard add(Array(repeatElement(cycle, count: times).joined())) else {
        transitionsLeftOut += 1
        return
      }

      // A transition that can follow itself has had a row of its own.
      repeated.formUnion(cycle.flatMap { graph.route(of: $0).transitions })
      return
    }
  }

  /// Code may count only some uses of a transition, such as those where the retries have run out.
  /// The farthest configurations come first, as walks come to them least often.
  private mutating func addCyclesThroughOtherSteps() {
    eventsLeft = min(eventsLeft, Self.eventsForOtherSteps)
    let repeats: Int = times / Self.shareOfOtherSteps

    for node in (0..<min(graph.mapped, Self.mostConfigurationsForOtherSteps)).reversed() {
      for packed in graph.edges(from: node) {
        guard eventsLeft >= repeats, edgesSearched < Self.mostEdgesSearched else { return }

        let edge: StateGraph.Edge = packed.unpacked(from: node)
        guard repeatedSteps.insert(StepKey(edge)).inserted else { continue }
        guard let cycle = cycle(beginningWith: edge) else { continue }
        guard add(Array(repeatElement(cycle, count: repeats).joined())) else { return }
      }
    }
  }

  private mutating func cycle(beginningWith first: StateGraph.Edge) -> [StateGraph.Edge]? {
    guard let source = first.source, let target = first.target else { return nil }
    guard source != target else { return [first] }

    let graph: StateGraph = graph
    let back: [StateGraph.Edge]? = graph.shortestPath(
      from: target, longest: .max, mostVisited: Self.mostVisited
    ) { edge in
      edgesSearched += 1
      return edge.target == source ? .goal : .allowed
    }
    return back.map { [first] + $0 }
  }

  /// Adds the test that leads to some edges, takes them and goes on. Returns whether it fits.
  private mutating func add(_ edges: [StateGraph.Edge]) -> Bool {
    guard let source = edges.first?.source else { return false }

    let test: [Int] =
      graph.path(to: source) + edges.compactMap(\.input) + tail(from: edges.last?.target)
    guard test.count <= eventsLeft else { return false }
    tests.append(test)
    eventsLeft -= test.count
    repeatedSteps.formUnion(edges.map(StepKey.init))
    return true
  }

  /// A walk that takes every route that it can before it takes any again.
  private mutating func tail(from end: Int?) -> [Int] {
    guard var node = end else { return [] }

    var inputs: [Int] = []
    var routes: Set<Int> = []
    while inputs.count < Self.tailLength {
      let all: [StateGraph.PackedEdge] = Array(graph.edges(from: node))
      let fresh: [StateGraph.PackedEdge] = all.filter { !routes.contains($0.route) }
      guard let edge = random.pick(fresh.isEmpty ? all : fresh) else { break }

      inputs.append(edge.input)
      routes.insert(edge.route)
      node = edge.target
    }
    return inputs
  }
}
