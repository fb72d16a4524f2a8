/// What a step did with its data, and what it looked at of its states, in order.
///
/// Two steps whose looks and work come out alike go the same way. So a faster form of a step can be
/// compiled from its trace, and its guards can be solved.
package struct StepTrace: Sendable {
  package enum Item: Sendable {
    case look(Look)
    case entry(Entry)
  }

  /// A moment at which it mattered which states were active, or what their histories remembered.
  package enum Look: Hashable, Sendable {
    /// For the states that take, defer or exclude an event. With none, for `auto` transitions.
    case reactions(to: String?)
    case reactionsToExpiry(timer: Int)
    /// For where a transition's targets lead.
    case targets(ofTransition: Int)
    /// For the states to leave, which are all that are active inside one.
    case exits(inside: Int)
    /// For the states that are done.
    case finals
  }

  /// What an expression was worked out for.
  package enum Work: Sendable {
    case test(outcome: Bool)
    case assign(variable: Int)
    /// The value is not kept, but working it out could fail.
    case compute
    /// The value is kept, though in no variable: it is a delay, or an argument with no parameter.
    case keep
    /// The value is an argument of the raised event with this number.
    case pass(TypedName, event: Int)
  }

  /// The event whose arguments an expression sees.
  package enum ArgumentOwner: Sendable {
    case sent
    case raised(number: Int)
    /// One that was sent in an earlier step.
    case deferred
  }

  /// One expression, with what it saw.
  package struct Entry: Sendable {
    package let work: Work
    package let expression: Expr
    package let arguments: [String: Value]
    package let owner: ArgumentOwner
    package let active: [Int]
  }

  /// If the step failed in working out an expression, that is the last.
  package var items: [Item] = []
  /// Whether the items explain the step. They do not where free choices led back to the same states,
  /// since such a way is dropped if no variable has changed.
  package var isComplete: Bool = true

  package var entries: [Entry] {
    items.compactMap { item in
      guard case .entry(let entry) = item else { return nil }
      return entry
    }
  }
}
