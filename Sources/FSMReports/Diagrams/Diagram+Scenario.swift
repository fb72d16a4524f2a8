import FSMModel
import FSMRunner

extension Diagram {
  /// Only what a scenario goes through, with whole labels.
  package init(_ scenario: ScenarioResult, of model: SubjectModel) {
    let subject = SubjectResult(untested: model)
    let path = Disagreement(path: scenario.steps.dropFirst().map(\.transitions))
    let whole = Diagram(of: subject, numbering: path, detail: .whole) { _ in .plain }

    switch model {
    case .machine:
      self = whole.path(of: scenario)
      subtitles = ["(1), (2), … number its steps"] + Self.remarksOnIdleSteps(of: scenario)
    case .rules:
      self = whole.rules(firedIn: scenario, of: model.name)
    }

    title = "\(model.name.text): \(scenario.name.text)"
    if let failure = scenario.failure {
      subtitles.append("it stops here: \(failure)")
    }
  }

  /// The steps that have no arrow to carry their numbers.
  private static func remarksOnIdleSteps(of scenario: ScenarioResult) -> [String] {
    let idle = scenario.steps.enumerated().dropFirst().filter(\.element.transitions.isEmpty)
    let labels: [String] = idle.map { "(\($0)) \($1.label)" }
    return labels.isEmpty ? [] : ["no transition: " + labels.joined(separator: ", ")]
  }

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
