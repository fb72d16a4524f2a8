import FSMAnalysis
import FSMModel

/// The generated tests for a machine whose spec leaves no choices, in the order in which they run.
///
/// They share a budget. Random walks have their part set aside first, and come last.
struct TestPlan {
  /// What an adapter shows.
  struct View {
    var aspects: Aspects
    var hiddenVariables: [Int]
  }

  /// The sweep may take all but one event in this many, so that deeper tests always get some.
  private static let shareKeptFromSweep: Int = 4

  private(set) var tests: [Path] = []
  /// The first of the tests, which are played again on fresh processes.
  private(set) var tour: [Path] = []
  private(set) var walks: RandomWalks
  /// What did not fit in the budget, or could not be made.
  private(set) var findings: [Finding] = []
  private(set) var notes: [String] = []

  private let graph: StateGraph
  private let oracle: Oracle
  private let options: CheckOptions
  private var eventsLeft: Int

  init(
    _ graph: StateGraph, oracle: Oracle, options: CheckOptions, view: View,
    longWait: Milliseconds = LongWait.usual
  ) {
    self.graph = graph
    self.oracle = oracle
    self.options = options
    walks = RandomWalks(oracle, options: options)
    eventsLeft = options.budget - walks.eventsLeft

    addTour()
    addSweep()
    addTestsOfTimersAndCalls(longWait: longWait)
    if let extraStates = options.extraStates {
      addRequestedSuite(extraStates: extraStates, seeing: view.aspects)
    } else if !view.aspects.contains(.state) {
      addSuiteForHiddenStates(seeing: view.aspects)
    }
    addRepetition()
    if view.aspects.contains(.state) { addTests(forHiddenVariablesOf: view) }
    add(EveryArgumentTests(of: graph, oracle: oracle, limit: eventsLeft).tests)
    if options.spendsWholeBudget { walks.eventsLeft += eventsLeft }
  }

  /// Every transition.
  private mutating func addTour() {
    var unsent = 0
    for test in graph.tourInputs() {
      let fitting: [Int] = Array(test.prefix(eventsLeft))
      unsent += test.count - fitting.count
      add([fitting], of: graph)
    }
    tour = tests
    if unsent > 0 { addShortfall(.tour(unsentEvents: unsent)) }
  }

  /// Every event in every configuration.
  private mutating func addSweep() {
    var sweep: Sweep = graph.sweep(limit: eventsLeft)
    if sweep.configurations < graph.count {
      sweep = graph.sweep(limit: eventsLeft - eventsLeft / Self.shareKeptFromSweep)
      addShortfall(.sweep(configurations: sweep.configurations, of: graph.count))
    }
    add(sweep.tests, of: graph)
  }

  private mutating func addTestsOfTimersAndCalls(longWait: Milliseconds) {
    let list: TestList = .ofTimersAndCalls(
      in: graph, oracle: oracle, longWait: longWait, limit: eventsLeft / 2)
    add(list.tests)
    notes += list.notes
    if !list.isComplete { addShortfall(.timersAndCalls) }
  }

  private mutating func addRepetition() {
    let repetition = Repetition(of: graph, times: options.repetitions, limit: eventsLeft)
    add(repetition.tests, of: graph)
    if repetition.transitionsLeftOut > 0 {
      addShortfall(
        .repetition(transitionsLeft: repetition.transitionsLeftOut, times: options.repetitions))
    }
  }

  private mutating func addTests(forHiddenVariablesOf view: View) {
    let hidden = HiddenVariableTests(
      of: graph, oracle: oracle, hidden: view.hiddenVariables, seeing: view.aspects,
      limit: eventsLeft)
    add(hidden.tests)
    if !hidden.isComplete { addShortfall(.hiddenVariables) }
  }

  /// A suite that was asked for is run whatever the budget, or else it is an error.
  private mutating func addRequestedSuite(extraStates: Int, seeing aspects: Aspects) {
    do {
      let suite: CompleteSuite = try addSuite(
        extraStates: extraStates, seeing: aspects, limit: CompleteSuite.defaultLimit)
      if let shortfall = suite.shortfall {
        findings.append(Finding(.partial, shortfall, at: graph.machine.name.position))
      }
    } catch {
      findings.append(error)
    }
  }

  private mutating func addSuiteForHiddenStates(seeing aspects: Aspects) {
    do {
      _ = try addSuite(extraStates: 0, seeing: aspects, limit: eventsLeft)
    } catch {
      addShortfall(.completeSuite(refusal: error))
    }
  }

  private mutating func addSuite(
    extraStates: Int, seeing aspects: Aspects, limit: Int
  ) throws(Finding) -> CompleteSuite {
    let common: StateGraph = graph.withCommonInputs(limit: options.maxConfigurations)
    let suite = try CompleteSuite(common, extraStates: extraStates, seeing: aspects, limit: limit)
    add(suite.tests, of: common)
    notes.append(Wording.note(on: suite))
    return suite
  }

  /// Adds tests that are given as the numbers of a graph's inputs.
  private mutating func add(_ inputs: [[Int]], of graph: StateGraph) {
    guard graph.machine.timers.isEmpty else {
      return add(inputs.map { [.start] + graph.signals(sending: $0).map(oracle.sending) })
    }

    var stimuli: [Int: Stimulus] = [:]
    func stimulus(for input: Int) -> Stimulus {
      if input < graph.sampleCount, input < oracle.alphabet.count { return oracle.alphabet[input] }
      let stimulus: Stimulus = stimuli[input] ?? oracle.sending(graph.inputs[input])
      stimuli[input] = stimulus
      return stimulus
    }
    add(inputs.map { [.start] + $0.map(stimulus) })
  }

  private mutating func add(_ paths: [Path]) {
    tests += paths
    eventsLeft = max(0, eventsLeft - paths.reduce(0) { $0 + $1.count - 1 })
  }

  private mutating func addShortfall(_ shortfall: Shortfall) {
    findings.append(Wording.partial(shortfall, of: graph.machine.name, budget: options.budget))
  }
}

/// Generated tests that the budget had no room for.
enum Shortfall {
  case tour(unsentEvents: Int)
  case sweep(configurations: Int, of: Int)
  /// A sweep that finds configurations as it goes, and knows only of those that it met.
  case adaptiveSweep(configurationsLeft: Int)
  case completeSuite(refusal: Finding)
  case repetition(transitionsLeft: Int, times: Int)
  case hiddenVariables
  case timersAndCalls
  case pairs
  case ruleInputs(tried: Int)
}
