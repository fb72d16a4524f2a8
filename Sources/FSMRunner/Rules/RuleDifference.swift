import FSMModel

/// How an implementation's answer differs from the right one.
struct RuleDifference {
  private(set) var extra: [FSMSignal] = []
  private(set) var breakdown: Breakdown?
  /// The outcomes that are missing, extra or graded wrongly; or the site of a crash.
  private(set) var names: [String] = []

  var isEmpty: Bool { names.isEmpty }

  init() {}

  init(breakdown: Breakdown) { (self.breakdown, names) = (breakdown, [breakdown.site(on: "")]) }

  init(_ expected: RuleResult, _ reply: RuleReply) {
    let missing: [FSMSignal] = expected.outcomes.filter {
      !reply.outcomes.contains(where: $0.describes)
    }
    let misgraded: [String] =
      reply.grades.map { actual in
        expected.grades.inKeyOrder.filter {
          !(abs($0.value - actual[$0.key, default: 0]) <= RuleSet.tolerance)
        }.map(
          \.key)
      } ?? []
    extra = reply.outcomes.filter { actual in !expected.outcomes.contains { $0.describes(actual) } }
    names = ((missing + extra).map(\.name) + misgraded).distinct
  }
}

extension RuleResult {
  init(_ reply: RuleReply) { self.init(outcomes: reply.outcomes, grades: reply.grades ?? [:]) }

  /// The outcomes as a scenario writes them.
  var spelled: String {
    let items: [String] = outcomes.map { signal in
      signal.description + (grades[signal.name].map { " \(($0 * 1e7).rounded() / 1e7)" } ?? "")
    }
    return items.isEmpty ? "none" : items.joined(separator: ", ")
  }
}
