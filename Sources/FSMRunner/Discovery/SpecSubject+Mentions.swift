import FSMModel

/// What the specs say of a machine that has no written model.
extension SpecSubject {
  /// The events that its scenarios spell out.
  var spelledEvents: [Signal] {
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
    let excluding: [StateReference] = conditionalExclusions.flatMap { exclusion in
      exclusion.states + [exclusion.condition].compactMap(\.self).flatMap(Self.states(in:))
    }
    let references: [StateReference] =
      requirements.flatMap(Self.states(in:)) + writtenSteps.flatMap(Self.states(in:)) + excluding
    return references.map { Name($0.dottedName, at: $0.position) }
  }

  /// The texts that its requirements and exclusions have in them.
  var mentionedTexts: [String] {
    let tests: [Expr] =
      (declaration?.requirements ?? []).flatMap(\.tests)
      + conditionalExclusions.compactMap(\.condition)
    let constants: [Value] = tests.flatMap(\.parts).compactMap(\.constant)
    return constants.flatMap { $0.elements ?? [$0] }.compactMap(\.text).distinct
  }

  private var conditionalExclusions: [UnhandledException] {
    declaration?.exceptions.filter { $0.condition != nil } ?? []
  }

  /// The states that its block declares, which can only be final ones.
  var finalStates: [Name] { declaration?.states.dropFirst().map(\.name) ?? [] }

  private var writtenSteps: [ScenarioSpec.Step] {
    writtenScenarios.flatMap { $0.steps.map(\.step) }
  }

  private static func states(in requirement: Requirement<StateReference>) -> [StateReference] {
    requirement.states + requirement.tests.flatMap(states(in:))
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
