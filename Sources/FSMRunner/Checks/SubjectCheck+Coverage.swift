import FSMModel

/// What is added to a subject's result once all subjects have been tested.
extension SubjectCheck {
  private static let mostSuggestions: Int = 500

  func completedResult(among all: [SubjectResult]) -> SubjectResult {
    let tested: [SubjectResult] = all.filter { $0.mode != .model }

    var completed: SubjectResult = result
    completed.hosts = selection.hosts.filter { host in tested.contains { $0.name.text == host } }
    // What a model alone went through must not count for an implementation.
    completed.coverage = Coverage(of: result, among: result.mode == .model ? all : tested)
    completed.evidence.scenarios = inWrittenOrder(result.evidence.scenarios)

    if !result.evidence.unseen.isEmpty {
      completed.notes.append(Wording.note(onUnseen: result.evidence.unseen))
    }
    if let shard = options.shard {
      completed.notes.append(Wording.note(on: shard))
    } else if !selection.isWhole {
      completed.notes.append(Wording.noteOnFilteredScenarios)
    } else if !result.isInterrupted {
      completed.suggestions = suggestions(for: completed.coverage)
      requireCoverage(of: &completed)
    }
    return completed
  }

  /// The spec's scenarios in its order, and then recorded assertions by name.
  private func inWrittenOrder(_ scenarios: [ScenarioResult]) -> [ScenarioResult] {
    let names: [String] = subject.writtenScenarios.map(\.name.text)
    let places: [String: Int] = Dictionary(zip(names, 0...)) { _, last in last }
    func rank(_ scenario: ScenarioResult) -> (place: Int, name: String) {
      (places[scenario.name.text] ?? names.count, scenario.name.text)
    }
    return scenarios.sorted { rank($0) < rank($1) }
  }

  private func suggestions(for coverage: Coverage) -> [Int: [String]] {
    let untested: [Int] = coverage.items.indices.filter { coverage.items[$0].count == 0 }

    var suggestions: [Int: [String]] = [:]
    for item in untested.prefix(Self.mostSuggestions) {
      suggestions[item] = modelCheck?.suggestedScenario(for: item)
    }
    return suggestions
  }

  private func requireCoverage(of completed: inout SubjectResult) {
    guard let minimum = options.minimumCoverage,
      !completed.coverage.itemTotals.reaches(percent: minimum)
    else { return }
    completed.modelFindings.append(Wording.tooLittleCoverage(of: completed, minimum: minimum))
  }
}
