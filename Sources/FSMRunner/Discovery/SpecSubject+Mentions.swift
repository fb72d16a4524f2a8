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
    let excluding: [StateReference] = conditionalExclusions.flatMap(Self.states(in:))
    let references: [StateReference] =
      requirements.flatMap(Self.states(in:)) + writtenSteps.flatMap(Self.states(in:)) + excluding
    return references.map { Name($0.dottedName, at: $0.position) }
  }

  /// The states that any of its exclusions speak of.
  var statesInExclusions: [Name] {
    (declaration?.exceptions ?? []).flatMap(Self.states(in:)).map { reference in
      Name(reference.dottedName, at: reference.position)
    }
  }

  /// Every expression that its requirements, exclusions and scenarios put to the data.
  var tests: [Expr] {
    let expected: [Expr] = writtenSteps.compactMap { step in
      guard case .expect(let claim) = step else { return nil }
      return claim
    }
    let required: [Expr] = (declaration?.requirements ?? []).flatMap(\.tests)
    return required + conditionalExclusions.compactMap(\.condition) + expected
  }

  /// The texts that those expressions have in them.
  var mentionedTexts: [String] {
    let constants: [Value] = tests.flatMap(\.parts).compactMap(\.constant)
    return constants.flatMap { $0.elements ?? [$0] }.compactMap(\.text).distinct
  }

  var conditionalExclusions: [UnhandledException] {
    declaration?.exceptions.filter { $0.condition != nil } ?? []
  }

  /// The states that its block declares, which can only be final ones.
  var finalStates: [Name] { declaration?.states.dropFirst().map(\.name) ?? [] }

  private var writtenSteps: [ScenarioSpec.Step] {
    writtenScenarios.flatMap { $0.steps.map(\.step) }
  }

  private static func states(in exclusion: UnhandledException) -> [StateReference] {
    exclusion.states + (exclusion.condition.map(states(in:)) ?? [])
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
