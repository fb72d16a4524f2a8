import FSMModel

/// Writes generated tests as scenarios.
package struct SuiteText {
  private static let longestScenario: Int = 12

  private let graph: StateGraph
  private var machine: Machine { graph.machine }

  package init(_ graph: StateGraph) { self.graph = graph }

  /// A tour cut into scenarios that are short enough to read. Each piece starts by going to where the last one ended.
  package func tour() -> String {
    var (names, taken): ([String: Int], Set<Int>) = ([:], [])
    var scenarios: [[String]] = []
    for test in graph.tour() {
      var rest: ArraySlice<StateGraph.Hop> = test.dropFirst()
      if rest.isEmpty {
        scenarios.append(
          ScenarioText.scenario(
            "it starts", for: machine.name.text, steps: [arrival(at: test[0].to)]))
      }
      while !rest.isEmpty {
        if rest.startIndex > 1 {
          rest = rest.drop { taken.isSuperset(of: graph.step($0).route.transitions) }
        }
        let piece: [StateGraph.Hop] = Array(rest.prefix(Self.longestScenario))
        rest = rest.dropFirst(piece.count)
        guard let first = piece.first, let last = piece.last else { break }
        taken.formUnion(piece.flatMap { graph.step($0).route.transitions })
        let name: String =
          "\(place(first.from)) to \(place(last.to)) by "
          + piece.map { graph.inputs[$0.input].name }.distinct.prefix(3).joined(separator: ", ")
        names[name, default: 0] += 1
        let title: String = names[name] == 1 ? name : "\(name) (\(names[name] ?? 0))"
        scenarios.append(
          ScenarioText.scenario(
            title, for: machine.name.text, steps: lead(to: first.from) + graph.scenarioSteps(piece),
            onePerLine: true))
      }
    }
    return scenarios.map { $0.joined(separator: "\n") + "\n" }.joined(separator: "\n")
  }

  package func complete(_ suite: CompleteSuite) -> String {
    let head: String =
      "// Every faulty implementation fails one of these, provided that it is deterministic, starts afresh\n"
      + "// for each, and has no more than \(Spelling.count(suite.bound, "state")).\n"
    return head
      + suite.tests.enumerated().map { number, inputs in
        var configuration: Configuration = graph[0]
        let steps: [String] = inputs.map { input in
          let step: Step = machine.steps(from: configuration, on: graph.inputs[input])[0]
          configuration = step.configuration
          return machine.scenarioLine(graph.inputs[input], step)
        }
        return "\n"
          + ScenarioText.scenario(
            "complete \(number + 1)", for: machine.name.text,
            steps: steps.isEmpty ? [arrival(at: 0)] : steps
          ).joined(separator: "\n") + "\n"
      }.joined()
  }

  private func place(_ node: Int) -> String { machine.describe(graph[node].leaves) }
  private func arrival(at node: Int) -> String {
    "expect in(\(machine.states.spelling(of: graph[node].leaves[0])))"
  }

  private func lead(to node: Int) -> [String] {
    let hops: [StateGraph.Hop] = graph.hops(to: node)
    let isOneState: Bool =
      machine.states.isFlat && machine.variables.isEmpty && graph.isDeterministic
      && !machine.passesThrough
    return isOneState && hops.count > 1
      ? ["reach \(machine.states.spelling(of: graph[node].leaves[0]))"] : graph.scenarioSteps(hops)
  }
}
