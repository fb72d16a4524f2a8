import FSMModel

/// How each part of a subject was tested.
package struct Coverage {
  package enum Standing: String, CaseIterable {
    case covered, generated, uncovered, failed, unexpected
  }

  package struct Mark {
    /// How often named scenarios took it, and which.
    package var count: Int = 0
    package var scenarios: [String] = []
    package var isGenerated: Bool = false
    package var isFailed: Bool = false

    package init() {}

    package var standing: Standing {
      isFailed ? .failed : count > 0 ? .covered : isGenerated ? .generated : .uncovered
    }

    fileprivate mutating func credit(_ scenario: String?) {
      guard let scenario else {
        isGenerated = true
        return
      }
      count += 1
      if scenarios.last != scenario { scenarios.append(scenario) }
    }
  }

  package struct Totals {
    package let total: Int
    package let byScenarios: Int
    package let byAny: Int

    fileprivate init(_ marks: [Mark]) {
      (total, byScenarios, byAny) = (
        marks.count, marks.count { $0.count > 0 }, marks.count { $0.count > 0 || $0.isGenerated }
      )
    }

    /// Rounded down, so that 100 means all.
    package var percent: Int { total == 0 ? 100 : byScenarios * 100 / total }
  }

  /// One for each transition, or each rule.
  package private(set) var items: [Mark] = []
  package private(set) var states: [Mark] = []
  private var properStates: [Int] = []

  package init() {}

  package var itemTotals: Totals { Totals(items) }
  package var stateTotals: Totals { Totals(properStates.map { states[$0] }) }

  /// Counts a subject's own tests, and those of the machines that run it or consult it.
  package init(of subject: SubjectResult, among all: [SubjectResult] = []) {
    items = Array(
      repeating: Mark(),
      count: subject.machine?.transitions.count ?? subject.rules?.rules.count ?? 0)
    states = Array(repeating: Mark(), count: subject.machine?.states.count ?? 0)
    properStates = subject.machine?.states.proper ?? []
    add(subject.evidence, named: subject.name.text, prefix: "", transition: { $0 }, state: { $0 })
    for host in all where host.name != subject.name {
      guard let outer = host.machine,
        subject.rules != nil || outer.states.contains(where: { $0.runs == subject.name.text })
      else { continue }
      let transitions: [[AnyHashable]: Int] = Dictionary(
        (subject.machine?.transitionOrigins ?? []).enumerated().map { ($1, $0) }
      ) { $1 }
      let states: [Name: Int] = Dictionary(
        (subject.machine?.states.map(\.name) ?? []).enumerated().map { ($1, $0) }
      ) {
        $1
      }
      let origins: [[AnyHashable]] = transitions.isEmpty ? [] : outer.transitionOrigins
      add(
        host.evidence, named: subject.name.text, prefix: host.name.text + ": ",
        transition: { origins.isEmpty ? nil : transitions[origins[$0]] },
        state: { states[outer.states[$0].name] })
    }
    for disagreement in subject.evidence.disagreements {
      for item in disagreement.failed { items[item].isFailed = true }
      for state in disagreement.failedStates { states[state].isFailed = true }
    }
  }

  private mutating func add(
    _ evidence: Evidence, named name: String, prefix: String, transition: (Int) -> Int?,
    state: (Int) -> Int?
  ) {
    let visits: [(visit: Visit, scenario: String?)] =
      evidence.scenarios.flatMap { scenario in
        scenario.steps.map { ($0, prefix + scenario.name.text) }
      } + [
        (evidence.generated, nil)
      ]
    for (visit, scenario) in visits {
      for item in visit.transitions.compactMap(transition)
        + visit.rules.filter({ $0.ruleSet == name }).map(\.rule)
      {
        items[item].credit(scenario)
      }
      for entered in visit.states.compactMap(state) { states[entered].credit(scenario) }
    }
  }
}

extension Machine {
  /// What is the same about a transition in its own machine and in one that runs it.
  fileprivate var transitionOrigins: [[AnyHashable]] {
    transitions.enumerated().map { index, transition in
      let isOutermost: Bool = transition.source == 0 || states[transition.source].runs != nil
      return [
        transition.position, isOutermost ? nil : states[transition.source].name, transition.trigger,
        index - transition.alternatives.lowerBound,
      ]
    }
  }
}
