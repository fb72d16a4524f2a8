/// A scenario whose names and types are checked, with every `run` written out.
package struct Scenario: Sendable {
  /// A `ScenarioSpec.Step` with its states as indices, and its arguments as values.
  package enum Step: Sendable {
    case send(Signal, states: [Int], outputs: [Signal]?)
    case reject(Signal)
    case schedule([Int])
    case walk([Int])
    case reach(Int)
    case expect(Expr)
    case evaluate([String: Value], outcomes: [Signal], grades: [String: Double])
  }

  package typealias Line = (step: Step, position: SourcePosition)

  package var name: Name
  package var steps: [Line]

  /// The events that its steps spell out.
  package var events: [Signal] { signals.flatMap(\.events) }

  /// What its steps spell out: events, waits and the like.
  package var signals: [Signal] {
    steps.compactMap { line in
      switch line.step {
      case .send(let event, _, _), .reject(let event): event
      case .schedule, .walk, .reach, .expect, .evaluate: nil
      }
    }
  }
}
