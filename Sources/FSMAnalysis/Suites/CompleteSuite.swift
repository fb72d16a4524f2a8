import FSMModel

/// Tests that every faulty implementation fails, provided that it is deterministic, really starts
/// afresh, and has no more than `bound` states.
package struct CompleteSuite {
  package static let defaultLimit: Int = 20_000_000

  // Every two states have a separator, and each test is separated from every state, so time and
  // memory grow with the square of the machine.
  private static let mostConfigurations: Int = 3000
  private static let mostSeparatorWork: Double = 2e8
  private static let mostBuildingWork: Double = 4e9
  /// About the least that a suite spends on each input in each configuration.
  private static let leastEventsForEachCell: Double = 10

  /// Each test as inputs of the graph.
  package let tests: [[Int]]
  package let bound: Int
  /// Set where the model has states that look alike, and allowing for each of them too would have
  /// been enormous.
  package let shortfall: String?

  /// With no `aspects`, the suite relies on outputs alone wherever they tell apart all that
  /// acceptance would.
  package init(
    _ graph: StateGraph, extraStates: Int, seeing aspects: Aspects?, limit: Int = defaultLimit
  ) throws(Finding) {
    let wording = Wording(graph: graph, extraStates: extraStates)
    try Self.requireSuitable(graph, wording: wording)

    let table: BehaviourTable = Self.table(of: graph, seeing: aspects)
    let separators = Separators(table)
    let fullBound: Int = graph.count + extraStates
    let reducedBound: Int = table.count + extraStates

    var estimate: Double = 0
    for bound in [fullBound, reducedBound].distinct {
      var builder = SuiteBuilder(table, separators, bound: bound, limit: limit)
      estimate = builder.estimate
      let work: Double = estimate * Double(table.count)
      guard estimate <= Double(limit), work < Self.mostBuildingWork else { continue }

      if let tests = builder.build() {
        self.tests = tests
        self.bound = bound
        shortfall = bound == fullBound ? nil : wording.shortfall(states: table.count, bound: bound)
        return
      }
      estimate = Double(limit)
    }
    throw wording.tooManyEvents(estimate)
  }

  private static func requireSuitable(_ graph: StateGraph, wording: Wording) throws(Finding) {
    guard graph.isDeterministic, !graph.starts.isEmpty else { throw wording.notDeterministic }

    let cells = Double(graph.count) * Double(max(1, graph.inputs.count))
    let work: Double = cells * Double(graph.count)
    guard graph.hasAllEdges, graph.count <= mostConfigurations, work < mostSeparatorWork else {
      throw wording.tooManyConfigurations(leastEvents: cells * leastEventsForEachCell)
    }
  }

  private static func table(of graph: StateGraph, seeing aspects: Aspects?) -> BehaviourTable {
    if let aspects { return BehaviourTable(graph, seeing: aspects) }

    let withAcceptance = BehaviourTable(graph, seeing: [.outputs, .acceptance])
    let outputsAlone = BehaviourTable(graph, seeing: .outputs)
    return outputsAlone.count == withAcceptance.count ? outputsAlone : withAcceptance
  }
}

/// Says why a suite is refused, or proves less than was asked.
private struct Wording {
  /// An estimate can be infinite, and is then shown as this.
  private static let largestShown: Double = 1e300
  /// A number with more zeros than this is shown as a power of ten.
  private static let mostZerosShown: Int = 12

  let graph: StateGraph
  let extraStates: Int

  private var name: Name { graph.machine.name }

  var notDeterministic: Finding {
    refusal(.unsupported, "the model must be deterministic, with no 'or', 'maybe' or overlap")
  }

  func tooManyConfigurations(leastEvents: Double) -> Finding {
    let configurations: String = Spelling.count(graph.count, "configuration")
    let events: String = Self.rounded(leastEvents)
    return refusal(.tooLarge, "with \(configurations) it would be over \(events) events")
  }

  func tooManyEvents(_ estimate: Double) -> Finding {
    refusal(.tooLarge, "it would be about \(Self.rounded(estimate)) events or more")
  }

  func shortfall(states: Int, bound: Int) -> String {
    """
    only \(states) of the \(graph.count) configurations of \(name.cited) can be told apart from \
    outside, so the suite is complete for implementations of up to \(Spelling.count(bound, "state"))
    """
  }

  private func refusal(_ code: Finding.Code, _ cause: String) -> Finding {
    let extra: String = Spelling.count(extraStates, "extra state")
    let message = "no complete suite for \(name.cited) with \(extra): \(cause)"
    return Finding(code, message, at: name.position, subject: name.text)
  }

  /// A number rounded down to its first two digits.
  private static func rounded(_ number: Double) -> String {
    var digits: Double = min(number, largestShown)
    var zeros = 0
    while digits >= 100 {
      digits /= 10
      zeros += 1
    }
    guard zeros <= mostZerosShown else { return "10^\(zeros + 1)" }

    var whole = Int(digits)
    for _ in 0..<zeros {
      whole *= 10
    }
    return Spelling.grouped(whole)
  }
}
