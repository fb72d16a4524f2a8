/// One arrow as it was written, which may stand for many transitions.
package struct TransitionSpec: Sendable {
  /// What stands before the arrow.
  package enum Sources: Sendable {
    case states([StateReference])
    /// `*`, inside this state.
    case everyState(scope: Int)
    /// `**`: the machine, as the outermost parent.
    case machine

    var isWildcard: Bool {
      guard case .everyState = self else { return false }
      return true
    }
  }

  package var sources: Sources
  /// The `or` alternatives, each with a target in every region that it names. `self` has none.
  package var alternatives: [[StateReference]]
  package var triggers: [(trigger: Trigger, position: SourcePosition)]
  /// What follows `after`, if that is its trigger.
  package var delay: Delay?
  package var condition: Condition = .init()
  package var actions: [Action] = []
  /// Whether it does not leave its source on the way to a target inside it.
  package var isInternal: Bool = false
  package var position: SourcePosition

  package init(
    from sources: Sources,
    to alternatives: [[StateReference]],
    on triggers: [Trigger],
    at position: SourcePosition
  ) {
    self.sources = sources
    self.alternatives = alternatives
    self.triggers = triggers.map { (trigger: $0, position: position) }
    self.position = position
  }
}
