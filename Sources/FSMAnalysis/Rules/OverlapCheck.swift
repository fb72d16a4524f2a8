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

    for (place, later) in ordinary.enumerated() {
      for earlier in rules.rules(Array(ordinary.prefix(place)), near: later)
      where rows[earlier].mayMeet(rows[later]) && !rules.plainlyAgree(earlier, later) {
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

    switch search.inputs(satisfying: { try rules.clash(earlier, later, &$0) }) {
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
  /// Those of some rules that are not plainly apart from another.
  fileprivate func rules(_ others: [Int], near rule: Int) -> [Int] {
    index.map { $0.rules(others, near: $0.hull(of: $0.extents[rule])) } ?? others
  }

  /// Whether two rules may overlap, because their outcomes are written out and the same.
  fileprivate func plainlyAgree(_ one: Int, _ other: Int) -> Bool {
    policy == .any
      && rules[one].outcomes.elementsEqual(rules[other].outcomes) { first, second in
        (first.arguments + second.arguments).allSatisfy { $0.value.constant != nil }
          && first.constantPart.equals(second.constantPart)
      }
  }

  /// Whether two rules both match, and under `any` also disagree.
  fileprivate func clash(_ one: Int, _ other: Int, _ tracker: inout Tracker) throws -> Bool {
    guard try tracker.holds(test(of: one)), try tracker.holds(test(of: other)) else { return false }

    let first: [SignalTemplate] = rules[one].outcomes
    let second: [SignalTemplate] = rules[other].outcomes
    guard policy == .any, first.map(\.name.text) == second.map(\.name.text) else { return true }
    return try !tracker.areEqual(tracker.arguments(of: first), tracker.arguments(of: second))
  }
}
