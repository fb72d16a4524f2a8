/// A scenario whose names and types are checked, with every `run` written out.
package struct Scenario: Sendable {
  package enum Step: Sendable {
    case send(FSMSignal, states: [Int], outputs: [FSMSignal]?)
    case reject(FSMSignal)
    case walk([Int])
    case reach(Int)
    case expect(Expr)
    case evaluate([String: FSMValue], outcomes: [FSMSignal], grades: [String: Double])
  }

  package var name: Name
  package var steps: [(step: Step, position: SourcePosition)]

  /// The events that its steps spell out.
  package var events: [FSMSignal] {
    steps.compactMap {
      switch $0.step {
      case .send(let event, _, _), .reject(let event): event
      default: nil
      }
    }
  }
}
