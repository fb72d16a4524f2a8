/// Adapts a rule system that grades facts from 0 to 1.
public struct GradedFactsAdapter: RuleAdapter, IsolatedAdapter, @unchecked Sendable {
  /// The name of the rule set in the spec.
  public let name: String
  package let isolation: AdapterIsolation
  private let gradesByName: (FSMArguments) throws -> [String: Double]

  /// Adapts a function that runs the rules and returns each fact's grade.
  ///
  /// Facts are named by their case or type. Of several with one name, the highest grade counts.
  public init<Fact, Grade: BinaryFloatingPoint>(
    _ name: String,
    isolation: (any Actor)? = #isolation,
    grades: @escaping (FSMArguments) throws -> [Fact: Grade]
  ) {
    self.name = name
    self.isolation = AdapterIsolation(isolation)
    gradesByName = { inputs in
      let named: [(String, Double)] = try grades(inputs).map { fact, grade in
        (Reflection.name(of: fact), Double(grade))
      }
      return Dictionary(named, uniquingKeysWith: max)
    }
  }

  /// Runs the rules. The outcomes are the facts graded above 0.
  public func evaluate(_ inputs: FSMArguments) async throws -> FSMDecision {
    let grades: [String: Double] = try await isolation.perform { try gradesByName(inputs) }
    let facts: [String] = grades.filter { $0.value > RuleSet.tolerance }.keys.sorted()
    return FSMDecision(outcomes: facts.map { FSMSignal($0) }, grades: grades)
  }
}
