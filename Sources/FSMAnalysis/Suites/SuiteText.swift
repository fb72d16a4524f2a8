import FSMModel

/// Writes generated tests as scenarios.
package struct SuiteText {
  private typealias Edge = StateGraph.Edge

  /// A part of a test that is written as one scenario.
  private struct Piece {
    let source: Int
    let target: Int
    let edges: ArraySlice<Edge>
  }

  /// The most steps in a scenario of a tour, after those that lead to its first.
  private static let longestPiece: Int = 12
  private static let mostEventsInName: Int = 3

  private let graph: StateGraph
  private var machine: Machine { graph.machine }

  package init(_ graph: StateGraph) {
    self.graph = graph
  }

  // MARK: - Tours

  /// The tour, cut into scenarios that are short enough to read.
  ///
  /// Each starts by going to where the last one ended.
  package func tour() -> String {
    var scenarios: [String] = []
    var taken: Set<Int> = []
    var nameCounts: [String: Int] = [:]

    for test in graph.tour() {
      if test.count == 1, let start = test[0].target {
        scenarios.append(scenario("it starts", steps: [graph.scenarioStep(expecting: start)]))
      }
      for piece in pieces(of: test, taken: &taken) {
        let name: String = Self.unique(name(of: piece), counts: &nameCounts)
        scenarios.append(scenario(name, steps: steps(of: piece), onePerLine: true))
      }
    }
    return scenarios.joined(separator: "\n")
  }

  /// Cuts a test up, leaving out between its pieces what takes no new transition.
  private func pieces(of test: [Edge], taken: inout Set<Int>) -> [Piece] {
    var pieces: [Piece] = []
    var rest: ArraySlice<Edge> = test.dropFirst()
    while true {
      let edges: ArraySlice<Edge> = rest.prefix(Self.longestPiece)
      guard let source = edges.first?.source, let target = edges.last?.target else { return pieces }
      pieces.append(Piece(source: source, target: target, edges: edges))

      taken.formUnion(edges.flatMap { graph.route(of: $0).transitions })
      rest = rest.dropFirst(edges.count).drop { edge in
        taken.isSuperset(of: graph.route(of: edge).transitions)
      }
    }
  }

  private func name(of piece: Piece) -> String {
    let source: String = machine.describe(graph[piece.source].leaves)
    let target: String = machine.describe(graph[piece.target].leaves)
    let events: [String] = piece.edges.compactMap(\.input).map { graph.inputs[$0].title }
    let firstEvents: String = events.distinct.prefix(Self.mostEventsInName).joined(separator: ", ")
    return "\(source) to \(target) by \(firstEvents)"
  }

  /// The name, with a number after it from its second use on.
  private static func unique(_ name: String, counts: inout [String: Int]) -> String {
    let count: Int = counts[name, default: 0] + 1
    counts[name] = count
    return count == 1 ? name : "\(name) (\(count))"
  }

  private func steps(of piece: Piece) -> [String] {
    let way: [Edge] = graph.shortestPath(to: piece.source)
    if isEachStateOneConfiguration, way.count > 1 {
      let reach = "reach \(graph.stateSpelling(of: piece.source))"
      return [reach] + graph.scenarioSteps(along: piece.edges)
    }
    return graph.scenarioSteps(along: way + piece.edges)
  }

  /// Whether `reach` is sure to end in the configuration that is meant.
  private var isEachStateOneConfiguration: Bool {
    machine.states.isFlat && machine.variables.isEmpty && graph.isDeterministic
      && !machine.passesThrough && !machine.isAsynchronous
  }

  // MARK: - Complete suites

  /// The suite, under a comment that says what it proves.
  package func complete(_ suite: CompleteSuite) -> String {
    let comment = """
      // Every faulty implementation fails one of these, provided that it is deterministic, \
      starts afresh
      // for each, and has no more than \(Spelling.count(suite.bound, "state")).

      """
    let scenarios: [String] = suite.tests.enumerated().map { index, test in
      scenario("complete \(index + 1)", steps: steps(sending: test))
    }
    return ([comment] + scenarios).joined(separator: "\n")
  }

  private func steps(sending inputs: [Int]) -> [String] {
    let start = 0
    guard !inputs.isEmpty else { return [graph.scenarioStep(expecting: start)] }

    var lines: [String] = []
    var configuration: Configuration = machine.starts()[0].configuration
    for event in graph.signals(sending: inputs) {
      let step: Step = machine.steps(from: configuration, on: event)[0]
      lines.append(machine.scenarioLine(event, step))
      configuration = step.configuration
    }
    return lines
  }

  private func scenario(_ name: String, steps: [String], onePerLine: Bool = false) -> String {
    let lines: [String] = ScenarioText.scenario(
      name, for: machine.name.text, steps: steps, onePerLine: onePerLine)
    return lines.joined(separator: "\n") + "\n"
  }
}
