import FSMLanguage
import FSMModel

/// A machine or rule set, with what the specs ask of it.
package struct SpecSubject {
  package var name: Name
  /// There is none yet for a subject that comes from the implementation.
  package var model: SubjectModel?
  package var scenarios: [Scenario] = []
  var declaration: MachineSpec?
  var writtenScenarios: [ScenarioSpec] = []

  /// The names of the machines that it runs and the rule sets that it consults.
  package var parts: [String] {
    guard case .machine(let machine) = model else { return [] }
    let expressions: [Expr] =
      machine.transitions.compactMap(\.condition.test) + machine.actions.flatMap(\.expressions)
    let consulted: [String] = expressions.flatMap(\.parts).compactMap {
      if case .consult(let rules) = $0.form { rules.name.text } else { nil }
    }
    return (machine.states.compactMap(\.runs) + consulted).distinct
  }
}

extension Action {
  var expressions: [Expr] {
    switch self {
    case .assign(_, let value): [value]
    case .raise(let signal), .emit(let signal): signal.arguments.map(\.value)
    }
  }
}
