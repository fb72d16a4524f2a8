/// Adapts a list of rule values.
///
/// Where your code has its own loop over them, adapt that with `FunctionAdapter`.
public struct RuleListAdapter<Rule>: RuleAdapter, IsolatedAdapter, @unchecked Sendable {
  /// The name of the rule set in the spec.
  public let name: String
  package let isolation: AdapterIsolation
  private let rules: [Rule]
  private let apply: (Rule, FSMArguments) throws -> Any?
  private var stopsAtFirstOutcome: Bool = false

  /// Collects the outcome of every rule.
  ///
  /// `apply` returns an outcome, `true` to use the rule's own name, or `nil` or `false` for none.
  public init(
    _ name: String,
    all rules: [Rule],
    isolation: (any Actor)? = #isolation,
    apply: @escaping (Rule, FSMArguments) throws -> Any?
  ) {
    self.name = name
    self.isolation = AdapterIsolation(isolation)
    self.rules = rules
    self.apply = apply
  }

  /// Takes the outcome of the first rule that has one.
  public init(
    _ name: String,
    first rules: [Rule],
    isolation: (any Actor)? = #isolation,
    apply: @escaping (Rule, FSMArguments) throws -> Any?
  ) {
    self.init(name, all: rules, isolation: isolation, apply: apply)
    stopsAtFirstOutcome = true
  }

  /// Applies the rules in order.
  public func evaluate(_ inputs: FSMArguments) async throws -> FSMDecision {
    try await isolation.perform {
      var collected: [Signal] = []
      for rule in rules {
        collected += try outcomes(of: rule, for: inputs)
        if stopsAtFirstOutcome, !collected.isEmpty { break }
      }
      return FSMDecision(outcomes: collected.map(FSMSignal.init))
    }
  }

  private func outcomes(of rule: Rule, for inputs: FSMArguments) throws -> [Signal] {
    guard let answer = try apply(rule, inputs) else { return [] }

    switch Runtime.unwrapped(answer).flatMap(Runtime.plainValue) {
    case .bool(true): return [Signal(Reflection.name(of: rule))]
    case .bool(false): return []
    default: return Reflection.signals(for: answer)
    }
  }
}
