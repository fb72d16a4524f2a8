import FSMAnalysis
import FSMModel

/// Tests that follow each step with a path that would give away a wrong value of a variable that
/// the adapter does not show.
///
/// The wrong values are those that slips leave behind: the value from before the step, the initial
/// one, and the neighbours of the right one. Each slip of a transition is tested once. Testing it
/// again, where the other variables differ, has only a small allowance.
struct HiddenVariableTests {
  /// Where the model is, and where code with a wrong value would be after the same stimuli.
  private struct Pair: Hashable {
    let right: ConfigurationID
    let wrong: ConfigurationID
  }

  /// Transitions that leave one variable with a wrong value.
  private struct Slip: Hashable {
    let transitions: [Int]
    let variable: Int
    let before: Value
    let right: Value
    let wrong: Value
  }

  /// How many pairs one search may look at, and how many steps all of them may.
  private static let mostPairs: Int = 2000
  private static let mostSteps: Int = 2_000_000
  /// How many of the machine's steps are looked at for slips.
  private static let mostSituations: Int = 100_000
  /// The events after which a slip that has a test gets no more.
  private static let allowanceForRepeats: Int = 20_000

  private(set) var tests: [Path] = []
  /// Whether there was room for every step.
  private(set) var isComplete: Bool = true

  private let graph: StateGraph
  private let oracle: Oracle
  private let hidden: [Int]
  private let aspects: Aspects
  private let limit: Int
  private var events: Int = 0
  private var situations: Int = 0
  private var stepsSearched: Int = 0
  private var tested: Set<Slip> = []
  /// What tells each pair apart, which is empty if nothing was found to.
  private var separators: [Pair: [Stimulus]] = [:]

  /// - Parameter aspects: What the adapter shows, beside the state and the other variables.
  init(of graph: StateGraph, oracle: Oracle, hidden: [Int], seeing aspects: Aspects, limit: Int) {
    self.graph = graph
    self.oracle = oracle
    self.hidden = hidden
    self.aspects = aspects
    self.limit = limit
    guard !hidden.isEmpty else { return }

    // Each transition gets its turn before the nearest configurations have used up the budget.
    for case .input(let input, in: let node) in graph.firstTaken.compactMap(\.?.origin).distinct
    where graph.inputs[input].expiringTimer == nil {
      addTests(after: oracle.sending(graph.inputs[input]), in: node)
    }
    for node in graph.restingNodes where isComplete {
      for stimulus in oracle.takenStimuli(in: source(at: node)) {
        addTests(after: stimulus, in: node)
      }
    }
    tests = tests.distinct
  }

  /// Where a shortest path to a node ends. With timers, the node itself does not say just when.
  private func source(at node: Int) -> ConfigurationID {
    oracle.id(of: graph.machine.timers.isEmpty ? graph[node] : TimedPath(to: node, in: graph).end)
  }

  private mutating func addTests(after stimulus: Stimulus, in node: Int) {
    guard isComplete else { return }
    guard let step = oracle.soleExpectation(for: stimulus, in: source(at: node)) else {
      return
    }

    let endings: [[Stimulus]] = endings(after: step, from: graph[node])
    if !endings.isEmpty {
      let way: [Stimulus] = graph.signals(sending: graph.path(to: node)).map(oracle.sending)
      for ending in endings {
        events += way.count + 1 + ending.count
        if events <= limit { tests.append([.start] + way + [stimulus] + ending) }
      }
    }

    situations += 1
    let hasRoom: Bool =
      events <= limit && situations < Self.mostSituations && stepsSearched < Self.mostSteps
    isComplete = hasRoom && !Task.isCancelled
  }

  /// What to send after a step, so that each of its slips would show.
  private mutating func endings(after step: Expectation, from before: Configuration) -> [[Stimulus]]
  {
    let mayRepeat: Bool = events < min(Self.allowanceForRepeats, limit / 2)

    var endings: [[Stimulus]] = []
    for slip in slips(of: step.step, from: before) where mayRepeat || !tested.contains(slip) {
      var wrong: Configuration = step.step.configuration
      wrong.values[slip.variable] = slip.wrong

      let pair = Pair(right: step.target, wrong: oracle.id(of: wrong))
      let ending: [Stimulus] = separators[pair] ?? separator(of: pair) ?? []
      separators[pair] = ending
      guard !ending.isEmpty else { continue }

      endings.append(ending)
      tested.insert(slip)
    }

    // An ending that begins a longer one needs no test of its own.
    return endings.distinct.filter { ending in
      !endings.contains { $0.count > ending.count && $0.starts(with: ending) }
    }
  }

  /// Each likely way for a step to leave one hidden variable wrong.
  private func slips(of step: Step, from before: Configuration) -> [Slip] {
    hidden.flatMap { index in
      let variable: Variable = graph.machine.variables[index]
      let type: ValueType = variable.declaration.type
      let right: Value = step.configuration.values[index]

      let likely: [Value] = [before.values[index], variable.initial] + right.neighbours
      let others: [Value] = Array((type.allValues ?? []).prefix(2))
      return (likely + others).compactMap(type.admit).distinct.filter { $0 != right }.map { wrong in
        Slip(
          transitions: step.route.transitions, variable: index, before: before.values[index],
          right: right, wrong: wrong)
      }
    }
  }

  /// The fewest stimuli after which the two would look different.
  private mutating func separator(of start: Pair) -> [Stimulus]? {
    var queue: ArraySlice<(pair: Pair, stimuli: [Stimulus])> = [(start, [])]
    var seen: Set<Pair> = [start]
    while let (pair, stimuli) = queue.popFirst(), seen.count < Self.mostPairs {
      let taken: [Stimulus] = [pair.right, pair.wrong].flatMap(oracle.takenStimuli(in:))
      for stimulus in taken.distinct {
        stepsSearched += 1
        guard let right = oracle.soleExpectation(for: stimulus, in: pair.right),
          let wrong = oracle.soleExpectation(for: stimulus, in: pair.wrong)
        else { continue }
        if looksDifferent(right, wrong) { return stimuli + [stimulus] }

        let next = Pair(right: right.target, wrong: wrong.target)
        if next.right != next.wrong, seen.insert(next).inserted {
          queue.append((next, stimuli + [stimulus]))
        }
      }
    }
    return nil
  }

  private func looksDifferent(_ right: Expectation, _ wrong: Expectation) -> Bool {
    if right.stateNames != wrong.stateNames || right.step.calls != wrong.step.calls { return true }
    if aspects.contains(.outputs), right.step.outputs != wrong.step.outputs { return true }
    if aspects.contains(.acceptance), right.isTaken != wrong.isTaken {
      return right.standing != .ignored
    }

    let rightValues: [Value] = right.step.configuration.values
    let wrongValues: [Value] = wrong.step.configuration.values
    return rightValues.indices.contains {
      !hidden.contains($0) && rightValues[$0] != wrongValues[$0]
    }
  }
}

extension Value {
  /// The whole numbers on either side.
  fileprivate var neighbours: [Value] {
    guard case .int = self else { return [] }
    return [Expr.Operator.add, .subtract].compactMap { $0.result(of: self, and: .int(1)) }
  }
}
