import FSMModel

/// What the transitions of one event do with its parameters, which decides how those are sampled.
struct ParameterUses {
  private let guards: [Expr]
  /// The expressions whose values live on, in a variable or in a raised event.
  private var kept: [Expr] = []
  /// The arguments of outputs, where they have to be worked out.
  private var emitted: [Expr] = []

  init(in transitions: [Machine.Transition], of event: String, in machine: Machine) {
    let exclusions: [Expr] = machine.exclusions.filter { $0.event == event }.map(\.condition)
    let actions: [Action] = transitions.flatMap(\.actions).withBranches
    let conditions: [Condition] =
      transitions.map(\.condition) + actions.compactMap(\.branchCondition)
    guards = conditions.compactMap(\.test) + exclusions

    for action in actions {
      switch action {
      case .assign(_, let value): kept.append(value)
      case .raise(let event): kept += event.arguments.map(\.value)
      case .emit(let output): emitted += output.arguments.map(\.value).filter { !$0.isAtHand }
      case .branch: break
      }
    }
  }

  /// Whether a number or a text that depends on a parameter may outlive the step.
  var keepsArguments: Bool { kept.contains { $0.hasArguments && !$0.isTest } }

  /// The values at which to try each of the event's parameters.
  func choices(for parameters: [TypedName]) -> [Sampler.Choice] {
    let others: [Expr] = kept + emitted
    let sampler = Sampler(
      tests: guards + others.filter(\.isTest), computed: others.filter { !$0.isTest })
    return parameters.map(sampler.choose)
  }
}
