import FSMModel

/// How each part of a subject was tested.
package struct Coverage {
  package enum Standing: String, CaseIterable {
    case covered, generated, uncovered, failed, unexpected
  }

  /// How one transition, state or rule was tested.
  package struct Mark {
    /// How often named scenarios took it.
    package var count: Int = 0
    /// Which of them did.
    package var scenarios: [String] = []
    package var isGenerated: Bool = false
    package var isFailed: Bool = false

    package init() {}

    package var standing: Standing {
      if isFailed { return .failed }
      if count > 0 { return .covered }
      return isGenerated ? .generated : .uncovered
    }

    fileprivate mutating func credit(_ test: Test) {
      switch test {
      case .generated:
        isGenerated = true
      case .scenario(let name):
        count += 1
        if scenarios.last != name { scenarios.append(name) }
      }
    }
  }

  package struct Totals {
    package let total: Int
    package let byScenarios: Int
    package let byAny: Int

    fileprivate init(_ marks: [Mark]) {
      total = marks.count
      byScenarios = marks.count { $0.count > 0 }
      byAny = marks.count { $0.count > 0 || $0.isGenerated }
    }

    /// The share that scenarios cover, rounded down, so that 100 means all.
    package var percent: Int { total == 0 ? 100 : byScenarios * 100 / total }

    func reaches(percent minimum: Double) -> Bool {
      Double(byScenarios) * 100 >= minimum * Double(total)
    }
  }

  fileprivate enum Test {
    case scenario(String)
    case generated
  }

  /// One for each transition, or each rule.
  package private(set) var items: [Mark] = []
  package private(set) var states: [Mark] = []
  /// The states that count, which the machine itself, choices and histories do not.
  private var properStates: [Int] = []

  package init() {}

  /// Counts a subject's own tests, and those of the machines that run it or consult it.
  package init(of subject: SubjectResult, among all: [SubjectResult] = []) {
    let itemCount: Int = subject.machine?.transitions.count ?? subject.rules?.rules.count ?? 0
    items = Array(repeating: Mark(), count: itemCount)
    states = Array(repeating: Mark(), count: subject.machine?.states.count ?? 0)
    properStates = subject.machine?.states.proper ?? []

    credit(subject.evidence, prefix: "") { parts in
      var own: CoveredParts = parts
      own.rules.removeAll { $0.ruleSet != subject.name.text }
      return own
    }
    for host in all where host.name != subject.name {
      guard let embedding = Embedding(of: subject, in: host) else { continue }
      credit(host.evidence, prefix: host.name.text + ": ", translating: embedding.innerParts(of:))
    }

    for disagreement in subject.evidence.disagreements {
      for item in disagreement.failed { items[item].isFailed = true }
      for state in disagreement.failedStates { states[state].isFailed = true }
    }
  }

  package var itemTotals: Totals { Totals(items) }
  package var stateTotals: Totals { Totals(properStates.map { states[$0] }) }

  /// - Parameter ownParts: Gives the parts of this subject among those that a step went through.
  private mutating func credit(
    _ evidence: Evidence, prefix: String, translating ownParts: (CoveredParts) -> CoveredParts
  ) {
    for scenario in evidence.scenarios {
      for step in scenario.steps {
        credit(ownParts(step), to: .scenario(prefix + scenario.name.text))
      }
    }
    credit(ownParts(evidence.generated), to: .generated)
  }

  private mutating func credit(_ parts: CoveredParts, to test: Test) {
    for item in parts.transitions + parts.rules.map(\.rule) {
      items[item].credit(test)
    }
    for state in parts.states {
      states[state].credit(test)
    }
  }
}
