import FSMModel
import FSMRunner

extension Diagram {
  /// Only what a scenario goes through, with whole labels.
  package init(_ scenario: ScenarioResult, of model: SubjectModel) {
    let subject = SubjectResult(untested: model)
    let path: [[Int]] = scenario.steps.dropFirst().map(\.transitions)
    let whole = Diagram(of: subject, numbering: Disagreement(path: path), detail: .whole) { _ in
      .plain
    }

    self =
      model.machine == nil
      ? whole.rules(firedIn: scenario, of: model.name) : whole.path(of: scenario)
    title = "\(model.name.text): \(scenario.name.text)"

    let turnedDown: [String] = scenario.steps.enumerated().dropFirst()
      .filter { $1.transitions.isEmpty }.map { "(\($0)) \($1.label)" }
    if model.machine != nil {
      subtitles = ["(1), (2), … number its steps"]
      if !turnedDown.isEmpty {
        subtitles += "no transition: \(turnedDown.joined(separator: ", "))".wrapped(
          at: Self.remarkWidth)
      }
    }
    subtitles += scenario.failure.map { "it stops here: \($0)".wrapped(at: Self.remarkWidth) } ?? []
  }

  private static let remarkWidth: Int = 90

  private func path(of scenario: ScenarioResult) -> Diagram {
    let taken: Set<Key?> = Set(scenario.steps.flatMap(\.transitions).map(Key.item))
    // A history is a target, but is never entered.
    let targets: [Int] = edges.filter { taken.contains($0.key) }.map(\.to)
    let entered = Set(scenario.steps.flatMap(\.states) + targets + [MachineDiagram.start])

    // An edge with no key is a start, or goes to one more target of the transition before it.
    var transition: Key?
    let kept: [Int] = edges.indices.filter { index in
      let edge: Edge = edges[index]
      guard !edge.tooltip.isEmpty else { return entered.isSuperset(of: [edge.from, edge.to]) }

      transition = edge.key ?? transition
      return taken.contains(transition)
    }
    return keeping(edges: kept, nodes: Array(entered))
  }

  private func rules(firedIn scenario: ScenarioResult, of ruleSet: Name) -> Diagram {
    let firings: [RuleFiring] = scenario.steps.flatMap(\.rules).filter {
      $0.ruleSet == ruleSet.text
    }
    let keys: Set<Key?> = Set(firings.map { .item($0.rule) })
    let fired: Set<Int> = Set(nodes.indices.filter { keys.contains(nodes[$0].key) })

    let kept: [Int] = edges.indices.filter {
      !fired.isDisjoint(with: [edges[$0].from, edges[$0].to])
    }
    return keeping(edges: kept, nodes: Array(fired))
  }
}
