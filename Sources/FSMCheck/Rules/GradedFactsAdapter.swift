/// Adapts a rule system that grades facts from 0 to 1.
public struct GradedFactsAdapter: RuleAdapter, IsolatedAdapter, @unchecked Sendable {
  /// The name of the rule set in the spec.
  public let name: String
  let home: Home
  private let grade: (FSMArguments) throws -> [String: Double]

  /// Adapts a function that runs the rules and returns each fact's grade. Facts are named by their case or type.
  public init<Fact, Grade: BinaryFloatingPoint>(
    _ name: String, isolation: (any Actor)? = #isolation,
    grades: @escaping (FSMArguments) throws -> [Fact: Grade]
  ) {
    (self.name, home) = (name, Home(isolation))
    grade = {
      Dictionary(
        try grades($0).map { (Reflection.signal(for: $0.key).name, Double($0.value)) },
        uniquingKeysWith: max)
    }
  }

  /// Runs the rules. The outcomes are the facts graded above 0.
  public func evaluate(_ inputs: FSMArguments) async throws -> FSMDecision {
    let grades: [String: Double] = try await home { try grade(inputs) }
    return FSMDecision(
      outcomes: grades.filter { $0.value > RuleSet.tolerance }.keys.sorted().map { FSMSignal($0) },
      grades: grades)
  }
}
