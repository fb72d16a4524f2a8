/// Adapts a function from inputs to an outcome, an array or set of outcomes, or `nil` for none.
public struct FunctionAdapter: RuleAdapter, IsolatedAdapter, @unchecked Sendable {
  /// The name of the rule set in the spec.
  public let name: String
  package let isolation: AdapterIsolation
  private let decide: (FSMArguments) async throws -> Any?
  private var isTable: Bool = false

  /// Adapts a function.
  ///
  /// Each outcome is named by its case or type, with its labelled values as arguments.
  public init(
    _ name: String,
    isolation: (any Actor)? = #isolation,
    decide: @escaping (FSMArguments) throws -> Any?
  ) {
    self.name = name
    self.isolation = AdapterIsolation(isolation)
    self.decide = decide
  }

  /// Adapts a function that has to be awaited.
  public init(
    _ name: String,
    isolation: (any Actor)? = #isolation,
    decide: @escaping @Sendable (FSMArguments) async throws -> Any?
  ) {
    self.name = name
    self.isolation = AdapterIsolation(isolation)
    self.decide = decide
  }

  /// The same adapter for a decision table, whose outcomes are all named after it.
  ///
  /// The function returns the table's only output, or else a labelled tuple, a struct or a
  /// dictionary of its outputs. Where several rows can match, it returns an array of those.
  public func asTable() -> FunctionAdapter {
    var adapter: FunctionAdapter = self
    adapter.isTable = true
    return adapter
  }

  /// Calls the function.
  public func evaluate(_ inputs: FSMArguments) async throws -> FSMDecision {
    try await isolation.perform {
      guard let answer = try await decide(inputs) else { return FSMDecision(outcomes: []) }
      let outcomes: [Signal] =
        isTable ? Reflection.rows(of: answer, inTable: name) : Reflection.signals(for: answer)
      return FSMDecision(outcomes: outcomes.map(FSMSignal.init))
    }
  }
}
