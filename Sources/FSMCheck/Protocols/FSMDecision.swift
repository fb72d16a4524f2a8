/// What a rule system decided.
public struct FSMDecision: Sendable {
  /// The outcomes, in any order.
  public var outcomes: [FSMSignal]
  /// The grade of each fact, where the system has grades.
  public var grades: [String: Double]?

  /// Makes a decision.
  public init(outcomes: [FSMSignal], grades: [String: Double]? = nil) {
    self.outcomes = outcomes
    self.grades = grades
  }
}
