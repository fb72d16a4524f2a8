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
    for test in graph.tourInputs() {
      tests.append(Array(test.prefix(max(0, left))))
      unsent += test.count - tests[tests.count - 1].count
      left -= test.count
    }
    if unsent > 0 {
      addPartial(
        "the last \(Spelling.count(unsent, "event")) of the tour of all transitions were not sent")
    }
  }

  private mutating func addSweep() {
    let sweep: Sweep = graph.sweep(limit: left)
    tests += sweep.tests
    left -= sweep.tests.joined().count
    if sweep.configurations < graph.count {
      addPartial(
        "every event was sent in the nearest \(Spelling.grouped(sweep.configurations)) of \(Spelling.count(graph.count, "configuration")), but not in the rest"
      )
    }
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
