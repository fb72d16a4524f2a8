import FSMModel

/// What evaluating a rule set on some inputs has shown.
struct RuleSurvey {
  typealias Inputs = [String: Value]

  struct Fault {
    let finding: Finding
    let inputs: Inputs
  }

  /// For each rule that has fired, the first inputs that fired it.
  private(set) var witnesses: [Int: Inputs] = [:]
  /// Inputs that no rule matches, each for other reasons.
  private(set) var gaps: [Inputs] = []
  /// The first at each place.
  private(set) var faults: [Fault] = []
  private let search: RuleSearch
  private var reasonsForGaps: Set<RuleSearch.GapReasons> = []

  init(of search: RuleSearch) {
    self.search = search
  }

  mutating func evaluate(at point: Point) {
    evaluate(search.solver.arguments(at: point))
  }

  mutating func evaluate(_ inputs: Inputs) {
    do {
      let fired: [Int] = try search.rules.evaluate(inputs).fired
      for rule in fired where witnesses[rule] == nil {
        witnesses[rule] = inputs
      }
      if fired.isEmpty, search.rules.mustHaveNoGaps { noteGap(inputs) }
    } catch {
      // Overlaps are searched for pair by pair, and a feeder reports its own.
      guard error.code != .overlap else { return }
      guard !faults.contains(where: { $0.finding.position == error.position }) else { return }
      faults.append(Fault(finding: error, inputs: inputs))
    }
  }

  private mutating func noteGap(_ inputs: Inputs) {
    guard gaps.count < Limits.gaps else { return }

    let point: Point = search.solver.point(for: inputs)
    if reasonsForGaps.insert(search.reasons(forGapAt: point)).inserted {
      gaps.append(inputs)
    }
  }
}

extension RuleSet {
  /// Whether inputs that no rule matches would be a fault, and there might be some.
  var mustHaveNoGaps: Bool { policy.isSingleHit && !rules.contains(where: \.isElse) }
}
