/// Whose rules a machine's transitions follow, where statechart libraries differ.
package enum Semantics: String, Sendable, CaseIterable {
  case scxml
  /// A region that takes an event hides the transitions round it, a parallel state is not left on
  /// the way from it or its regions to a state inside it, and an `auto` that changes nothing is
  /// taken once.
  case xstate5
  /// The same, and regions that a transition has nothing to do with stay as they are.
  case xstate4
}
