/// Maps a rule system's inputs to its outcomes.
///
/// Most need no conformance of their own: see `FunctionAdapter`, `RuleListAdapter` and
/// `GradedFactsAdapter`.
public protocol RuleAdapter: FSMAdapter {
  /// Runs the rules afresh on these inputs.
  func evaluate(_ inputs: FSMArguments) async throws -> FSMDecision
}
