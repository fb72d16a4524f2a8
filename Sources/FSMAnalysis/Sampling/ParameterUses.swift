import FSMModel

/// What the transitions of one event do with its parameters, which decides how those are sampled.
struct ParameterUses {
  private struct Assignment {
    let variable: Int
    let value: Expr
  }

  private let machine: Machine
  private let guards: [Expr]
  /// The expressions whose values live on, in a variable or in a raised event.
  private var kept: [Expr] = []
  private var assignments: [Assignment] = []

  init(in transitions: [Machine.Transition], of machine: Machine) {
    self.machine = machine
    guards = transitions.compactMap(\.condition.test)

    for action in transitions.flatMap(\.actions) {
      switch action {
      case .assign(let target, let value):
        kept.append(value)
        assignments += target.variables.map { Assignment(variable: $0, value: value) }
      case .raise(let raised):
        kept += raised.arguments.map(\.value)
      case .emit:
        break
      }
    }
  }

  /// The values at which to try each of the event's parameters.
  func choices(for parameters: [TypedName]) -> [Sampler.Choice] {
    let sampler = Sampler(
      tests: guards + kept.filter(\.isTest),
      kept: kept.filter { !$0.isTest },
      declared: parameters,
      variables: machine.variables)
    return parameters.map { parameter in
      sampler.choose(parameter, hints: constantsMetLater(by: parameter.name.text))
    }
  }

  /// A parameter that is stored meets the guards and invariants on its variable later.
  private func constantsMetLater(by parameter: String) -> [FSMValue] {
    let holders = Set(assignments.filter { $0.value.mentions(parameter) }.map(\.variable))
    guard !holders.isEmpty else { return [] }

    let tests: [Expr] = machine.transitions.compactMap(\.condition.test) + invariants
    let atoms: [Expr] = tests.flatMap(\.atoms).filter { !holders.isDisjoint(with: $0.variables) }
    return atoms.flatMap(Self.constants)
  }

  private var invariants: [Expr] {
    machine.requirements.compactMap { requirement in
      guard case .always(let test) = requirement.form else { return nil }
      return test
    }
  }

  /// The constants in an expression, and in the conditions of the rule sets that it consults.
  private static func constants(in expression: Expr) -> [FSMValue] {
    let parts: [Expr] = expression.parts.flatMap { part in
      part.consultedRules?.ruleTests.flatMap(\.parts) ?? [part]
    }
    return parts.compactMap(\.constant)
  }
}
