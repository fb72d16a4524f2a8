/// The data work that a step did, in order.
///
/// A faster form of the step can be compiled from it, and its guards can be solved.
package struct StepTrace: Sendable {
  /// What an expression was worked out for.
  package enum Work: Sendable {
    case test(outcome: Bool)
    case assign(variable: Int)
    /// The value is not kept, but working it out could fail.
    case compute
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
  package var entries: [Entry] = []
  /// Whether the entries explain the step: it made no free choice, and raised no computed argument.
  package var isComplete: Bool = true
}
