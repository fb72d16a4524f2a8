import FSMAnalysis
import FSMModel

/// The generated tests for a deterministic machine, each a list of inputs from a fresh start.
struct TestPlan {
  private(set) var tests: [[Int]] = []
  /// What did not fit in the budget, and other limits on what the tests prove.
  private(set) var findings: [Finding] = []
  private(set) var notes: [String] = []
  private let graph: StateGraph
  private let budget: Int
  private var left: Int

  init(_ graph: StateGraph, oracle: Oracle, options: CheckOptions, seeing aspects: Aspects) {
    (self.graph, budget) = (graph, options.budget)
    var walks = RandomWalks(oracle, options: options)
    left = options.budget - walks.total
    addTour()
    addSweep()
    if options.extraStates != nil || !aspects.contains(.state) {
      addCompleteSuite(extraStates: options.extraStates, seeing: aspects)
    }
    tests += walks.all()
  }

  private mutating func addTour() {
    var unsent = 0
    for test in graph.tour().map({ $0.dropFirst().map(\.input) }) {
      tests.append(Array(test.prefix(max(0, left))))
      unsent += test.count - tests[tests.count - 1].count
      left -= test.count
    }
    if unsent > 0 {
      addPartial(
        "the last \(Spelling.count(unsent, "event")) of the tour of all transitions were not sent")
    }
  }

  /// Every input in every configuration. Short tests keep faults apart, so they are used wherever they fit.
  private mutating func addSweep() {
    var (short, swept, room): ([[Int]], Int, Int) = ([], 0, left)
    while swept < graph.mapped {
      let path: [Int] = graph.path(to: swept)
      let moving: [Int] = graph.edges(from: swept).filter { $0.target != swept }.map {
        Int($0.input)
      }
      let still: [Int] = stays(in: swept)
      room -= (path.count + 1) * moving.count + path.count + still.count
      guard room >= 0 else { break }
      short += [path + still] + moving.map { path + [$0] }
      swept += 1
    }
    if swept < graph.count, let long = longSweep() { (short, swept) = (long, graph.count) }
    tests += short
    left -= short.reduce(0) { $0 + $1.count }
    if swept < graph.count {
      addPartial(
        "every event was sent in the nearest \(Spelling.grouped(swept)) of \(Spelling.count(graph.count, "configuration")), but not in the rest"
      )
    }
  }

  private func longSweep() -> [[Int]]? {
    guard graph.mapped == graph.count, graph.count * graph.inputs.count <= left,
      graph.count <= 50_000
    else {
      return nil
    }
    var seen: Set<Int> = []
    let required: [Bool] = (0..<graph.count).flatMap { node in
      graph.edges(from: node).map { $0.target != node }
    }
    let result: [[Int]] = graph.postmanTour(required: required).map { hops in
      hops.flatMap { hop in
        (hop.input < 0 ? [] : [hop.input]) + (seen.insert(hop.to).inserted ? stays(in: hop.to) : [])
      }
    }
    return !result.isEmpty && result.reduce(0) { $0 + $1.count } <= left ? result : nil
  }

  /// The inputs that leave a configuration as it is.
  private func stays(in node: Int) -> [Int] {
    let moving: Set<Int32> = Set(graph.edges(from: node).filter { $0.target != node }.map(\.input))
    return graph.inputs.indices.filter { !moving.contains(Int32($0)) }
  }

  /// A suite that was asked for is run whatever the budget, or else it is an error.
  private mutating func addCompleteSuite(extraStates: Int?, seeing aspects: Aspects) {
    do {
      let suite = try CompleteSuite(
        graph, extraStates: extraStates ?? 0, seeing: aspects,
        limit: extraStates == nil ? max(0, left) : CompleteSuite.defaultLimit)
      tests += suite.tests
      notes.append(
        suite.shortfall
          ?? "a complete suite was run: it finds every fault in an implementation of up to \(Spelling.count(suite.bound, "state"))"
      )
      if let shortfall = suite.shortfall, extraStates != nil {
        findings.append(Finding(.partial, shortfall, at: graph.machine.name.position))
      }
    } catch {
      if extraStates == nil {
        addPartial("the adapter shows no state, and there is \(error.message)")
      } else {
        findings.append(error)
      }
    }
  }

  private mutating func addPartial(_ cause: String) {
    findings.append(.partial(cause, budget: budget, at: graph.machine.name))
  }
}

extension Finding {
  static func partial(_ cause: String, budget: Int, at name: Name) -> Finding {
    Finding(
      .partial,
      "\(name.cited) was tested in part: \(cause); the budget is \(Spelling.count(budget, "event")) (--budget)",
      at: name.position)
  }
}
