/// What may happen to an event that no transition takes.
package enum UnhandledPolicy: String, Sendable, CaseIterable {
  /// The implementation changes nothing, emits nothing, and does not report it as accepted.
  case rejected
  /// The same, but the implementation may report it as accepted.
  case ignored
  /// The implementation is never sent it.
  case unspecified
}

/// `ignore x in a` or `exclude x in a`.
package struct UnhandledException: Sendable {
  package var policy: UnhandledPolicy
  package var events: [Name]
  /// No states means all of them.
  package var states: [StateReference]

  /// With one, the event is excluded wherever it holds, even if a transition would take it.
  package var condition: Expr?

  package init(
    _ policy: UnhandledPolicy, events: [Name], states: [StateReference], if condition: Expr? = nil
  ) {
    self.policy = policy
    self.events = events
    self.states = states
    self.condition = condition
  }
}
