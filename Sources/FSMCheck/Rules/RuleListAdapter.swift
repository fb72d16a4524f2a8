/// Adapts a list of rule values. Where your code has its own loop over them, adapt that with `FunctionAdapter`.
public struct RuleListAdapter<Rule>: RuleAdapter, IsolatedAdapter, @unchecked Sendable {
  /// The name of the rule set in the spec.
  public let name: String
  let home: Home
  private let rules: [Rule]
  private let apply: (Rule, FSMArguments) throws -> Any?
  private var stopsAtFirst: Bool = false

  /// Collects the outcome of every rule. `apply` returns one, `true` to use the rule's own name, or `nil` or `false`.
  public init(
    _ name: String, all rules: [Rule], isolation: (any Actor)? = #isolation,
    apply: @escaping (Rule, FSMArguments) throws -> Any?
  ) {
    (self.name, home, self.rules, self.apply) = (name, Home(isolation), rules, apply)
  }

  /// Takes the outcome of the first rule that has one.
  public init(
    _ name: String, first rules: [Rule], isolation: (any Actor)? = #isolation,
    apply: @escaping (Rule, FSMArguments) throws -> Any?
  ) {
    self.init(name, all: rules, isolation: isolation, apply: apply)
    stopsAtFirst = true
  }

  /// Applies the rules in order.
  public func evaluate(_ inputs: FSMArguments) async throws -> FSMDecision {
    try await home {
      var outcomes: [FSMSignal] = []
      for rule in rules where outcomes.isEmpty || !stopsAtFirst {
        guard let answer = try apply(rule, inputs) else { continue }
        if case .bool(let fired) = Reflection.value(of: answer) {
          outcomes += fired ? [FSMSignal(Reflection.signal(for: rule).name)] : []
        } else {
          outcomes += Reflection.signals(for: answer)
        }
      }
      return FSMDecision(outcomes: outcomes)
    }
  }
}
