import FSMModel

/// What the specs say of a machine that has no written model.
extension SpecSubject {
  /// The events that its scenarios spell out.
  var spelledEvents: [FSMSignal] {
    var evaluator = Evaluator()
    return writtenSteps.compactMap { step in
      switch step {
      case .send(let template, _, _), .reject(let template): try? evaluator.signal(template)
      default: nil
      }
    }
  }

  /// The states that its requirements and scenarios speak of.
  var mentionedStates: [Name] {
    let requirements: [Requirement<StateReference>] = declaration?.requirements ?? []
    let references: [StateReference] =
      requirements.flatMap(Self.states(in:)) + writtenSteps.flatMap(Self.states(in:))
    return references.map { Name($0.dottedName, at: $0.position) }
  }

  /// The states that its block declares, which can only be final ones.
  var finalStates: [Name] { declaration?.states.dropFirst().map(\.name) ?? [] }

  private var writtenSteps: [ScenarioSpec.Step] {
    writtenScenarios.flatMap { $0.steps.map(\.step) }
  }

  private static func states(in requirement: Requirement<StateReference>) -> [StateReference] {
    guard case .always(let claim) = requirement.form else { return requirement.states }
    return states(in: claim)
  }

  private static func states(in step: ScenarioSpec.Step) -> [StateReference] {
    switch step {
    case .send(_, let states, _), .walk(let states): states
    case .reach(let state): [state]
    case .expect(let claim): states(in: claim)
    default: []
    }
  }

  private static func states(in claim: Expr) -> [StateReference] {
    claim.parts.compactMap { part in
      guard case .isIn(let state) = part.form else { return nil }
      return state
    }
  }
}

extension StateReference {
  /// The state as an adapter would name it.
  var dottedName: String { path.joined(separator: ".") }
}
