/// Maps a rule system's inputs to its outcomes.
///
/// Most need no conformance of their own: see `FunctionAdapter`, `RuleListAdapter` and `GradedFactsAdapter`.
public protocol RuleAdapter: FSMAdapter {
  /// Runs the rules afresh on these inputs.
  func evaluate(_ inputs: FSMArguments) async throws -> FSMDecision
}

/// What a rule system decided.
public struct FSMDecision: Sendable {
  /// The outcomes, in any order.
  public var outcomes: [FSMSignal]
  /// The grade of each fact, where the system has grades.
  public var grades: [String: Double]?

  /// Makes a decision.
  public init(outcomes: [FSMSignal], grades: [String: Double]? = nil) {
    self.outcomes = outcomes
    self.grades = grades
  }
}
