/// A rule that changes the grades of facts, in the shape of GameplayKit's `GKRule`.
package struct FactRule<Input>: Sendable {
  package var salience: Int
  let applies: @Sendable (Input, _ grade: (String) -> Float) -> Bool
  let fact: String
  let change: Float

  /// A negative grade retracts the fact by that much.
  package init(
    _ fact: String, grade: Float = 1, salience: Int = 0,
    when applies: @escaping @Sendable (Input, (String) -> Float) -> Bool
  ) {
    (self.fact, change, self.salience, self.applies) = (fact, grade, salience, applies)
  }
}

/// Runs rules in order of salience. After one fires, those that have not are all tested again.
package struct FactSystem<Input>: Sendable {
  package var rules: [FactRule<Input>]

  package init(_ rules: [FactRule<Input>]) { self.rules = rules }

  /// The facts that are graded above 0.
  package func evaluate(_ input: Input) -> [String: Float] {
    var agenda: [FactRule<Input>] = rules.sorted { $0.salience > $1.salience }
    var grades: [String: Float] = [:]
    while let index = agenda.firstIndex(where: { $0.applies(input) { grades[$0] ?? 0 } }) {
      let rule: FactRule<Input> = agenda.remove(at: index)
      let grade: Float = min(1, (grades[rule.fact] ?? 0) + rule.change)
      grades[rule.fact] = grade > 0 ? grade : nil
    }
    return grades
  }
}

/// Something that costs money, in cents.
package protocol Priced: SendableMetatype {
  var amount: Int { get }
}

extension FactRule where Input: Priced {
  /// The limit that both fraud checks and offers respect.
  package static var overLimit: FactRule {
    FactRule("overLimit", salience: 100) { input, _ in input.amount > 50_000 }
  }
}
