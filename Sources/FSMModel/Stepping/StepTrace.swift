/// The data work that a step did, in order, from which a faster form of that step can be compiled.
package struct StepTrace: Sendable {
  /// What an expression was worked out for.
  package enum Work: Sendable {
    case test(outcome: Bool)
    case assign(variable: Int)
    /// The value is not kept, but working it out could fail.
    case compute
  }

  /// One expression, with the arguments and the active states that it saw.
  package typealias Entry = (
    work: Work, expression: Expr, arguments: [String: FSMValue], active: [Int]
  )

  package var entries: [Entry] = []
  /// Whether the entries explain the step: it made no free choice, and raised no computed argument.
  package var isComplete: Bool = true
}
