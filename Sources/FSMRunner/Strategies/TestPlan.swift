import FSMAnalysis
import FSMModel

/// The generated tests for a machine whose spec leaves no choices, in the order in which they run.
///
/// They share a budget. Random walks have their part set aside first, and come last.
struct TestPlan {
  private(set) var tests: [Path] = []
  /// What did not fit in the budget, or could not be made.
  private(set) var findings: [Finding] = []
  private(set) var notes: [String] = []

  private let graph: StateGraph
  private let alphabet: [Stimulus]
  private let budget: Int
  private var eventsLeft: Int

  /// - Parameter aspects: What the adapter shows.
  init(_ graph: StateGraph, oracle: Oracle, options: CheckOptions, seeing aspects: Aspects) {
    var walks = RandomWalks(oracle, options: options)
    self.graph = graph
    alphabet = oracle.alphabet
    budget = options.budget
    eventsLeft = options.budget - walks.eventCount

    addTour()
    addSweep()
    if let extraStates = options.extraStates {
      addRequestedSuite(extraStates: extraStates, seeing: aspects)
    } else if !aspects.contains(.state) {
      addSuiteForHiddenStates(seeing: aspects)
    }
    tests += walks.plan()
  }

  /// Every transition.
  private mutating func addTour() {
    var unsent = 0
    for test in graph.tourInputs() {
      let fitting: [Int] = Array(test.prefix(eventsLeft))
      unsent += test.count - fitting.count
      add([fitting])
    }
    if unsent > 0 { addShortfall(.tour(unsentEvents: unsent)) }
  }

  /// Every event in every configuration.
  private mutating func addSweep() {
    let sweep: Sweep = graph.sweep(limit: eventsLeft)
    add(sweep.tests)
    if sweep.configurations < graph.count {
      addShortfall(.sweep(configurations: sweep.configurations, of: graph.count))
    }
  }

  /// A suite that was asked for is run whatever the budget, or else it is an error.
  private mutating func addRequestedSuite(extraStates: Int, seeing aspects: Aspects) {
    do {
      let suite = try CompleteSuite(graph, extraStates: extraStates, seeing: aspects)
      add(suite)
      if let shortfall = suite.shortfall {
        findings.append(Finding(.partial, shortfall, at: graph.machine.name.position))
      }
    } catch {
      findings.append(error)
    }
  }

  private mutating func addSuiteForHiddenStates(seeing aspects: Aspects) {
    do {
      add(try CompleteSuite(graph, extraStates: 0, seeing: aspects, limit: eventsLeft))
    } catch {
      addShortfall(.completeSuite(refusal: error))
    }
  }

  private mutating func add(_ suite: CompleteSuite) {
    add(suite.tests)
    notes.append(Wording.note(on: suite))
  }

  /// Adds tests that are given as places in the alphabet.
  private mutating func add(_ inputs: [[Int]]) {
    for test in inputs {
      tests.append([.start] + test.lazy.map { [alphabet] in alphabet[$0] })
      eventsLeft = max(0, eventsLeft - test.count)
    }
  }

  private mutating func addShortfall(_ shortfall: Shortfall) {
    findings.append(Wording.partial(shortfall, of: graph.machine.name, budget: budget))
  }
}

/// Generated tests that the budget had no room for.
enum Shortfall {
  case tour(unsentEvents: Int)
  case sweep(configurations: Int, of: Int)
  /// A sweep that finds configurations as it goes, and knows only of those that it met.
  case adaptiveSweep(configurationsLeft: Int)
  case completeSuite(refusal: Finding)
  case ruleInputs(tried: Int)
}
