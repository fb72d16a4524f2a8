import FSMModel

/// Finds the pairs of rules that match one input, where the policy does not allow that.
struct OverlapCheck {
  private static let mostOverlaps: Int = 20

  /// Whether some pair could be neither shown to overlap nor shown not to.
  private(set) var isUndecided: Bool = false

  private let search: RuleSearch
  private var overlaps: [Finding] = []

  private var rules: RuleSet { search.rules }

  init(_ search: RuleSearch) {
    self.search = search
    guard rules.policy.limitsOverlaps else { return }

    // Most pairs have two cells that plainly exclude each other, and need no solver.
    let rows: [RuleRow] = rules.rules.map(RuleRow.init)
    let ordinary: [Int] = rules.rules.indices.filter { !rules.rules[$0].isElse }

    for later in ordinary {
      for earlier in ordinary.prefix(while: { $0 < later }) where rows[earlier].mayMeet(rows[later])
      {
        guard overlaps.count < Self.mostOverlaps else { return }
        guard !search.solver.effort.isSpent else {
          isUndecided = true
          return
        }
        check(earlier, against: later)
      }
    }
  }

  func findings(sampling sampled: [String]) -> [Finding] {
    guard overlaps.isEmpty, isUndecided else { return overlaps }
    let claim = "\(rules.name.cited) has no overlap"
    return [.heldSoFar(claim, sampling: sampled, at: rules.name.position)]
  }

  private mutating func check(_ earlier: Int, against later: Int) {
    let rules: RuleSet = rules
    let solver: Solver = search.solver

    switch search.inputs(where: { try rules.clash(earlier, later, &$0) }) {
    case .found(let region):
      let inputs: [String: Value] = rules.rounding(solver.arguments(at: region.point)) { inputs in
        var tracker = Tracker(at: solver.point(for: inputs), solver: solver)
        try? tracker.enter(rules)
        return (try? rules.clash(earlier, later, &tracker)) == true
      }
      overlaps.append(rules.overlap(of: earlier, and: later, for: inputs))
    case .undecided:
      isUndecided = true
    case .impossible:
      break
    }
  }
}

extension RuleSet {
  /// Whether two rules both match, and under `any` also disagree.
  fileprivate func clash(_ one: Int, _ other: Int, _ tracker: inout Tracker) throws -> Bool {
    guard try tracker.holds(test(of: one)), try tracker.holds(test(of: other)) else { return false }

    let first: [SignalTemplate] = rules[one].outcomes
    let second: [SignalTemplate] = rules[other].outcomes
    guard policy == .any, first.map(\.name.text) == second.map(\.name.text) else { return true }
    return try !tracker.areEqual(tracker.arguments(of: first), tracker.arguments(of: second))
  }
}
