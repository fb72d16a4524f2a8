/// A rule that changes the grades of facts, in the shape of GameplayKit's `GKRule`.
package struct FactRule<Input>: Sendable {
  /// Says whether a rule fires, from the input and the grade that each fact has so far.
  package typealias Condition = @Sendable (Input, _ grade: (String) -> Float) -> Bool

  package var salience: Int
  let applies: Condition
  let fact: String
  let change: Float

  /// A negative grade retracts the fact by that much.
  package init(
    _ fact: String, grade: Float = 1, salience: Int = 0, when applies: @escaping Condition
  ) {
    self.fact = fact
    self.change = grade
    self.salience = salience
    self.applies = applies
  }
}

/// Runs rules in order of salience. After one fires, those that have not are all tested again.
package struct FactSystem<Input>: Sendable {
  package var rules: [FactRule<Input>]

  package init(_ rules: [FactRule<Input>]) {
    self.rules = rules
  }

  /// The facts that are graded above 0.
  package func evaluate(_ input: Input) -> [String: Float] {
    var agenda: [FactRule<Input>] = rules.sorted { $0.salience > $1.salience }
    var grades: [String: Float] = [:]
    func grade(of fact: String) -> Float { grades[fact] ?? 0 }

    while let index = agenda.firstIndex(where: { $0.applies(input, grade) }) {
      let rule: FactRule<Input> = agenda.remove(at: index)
      let newGrade: Float = min(1, grade(of: rule.fact) + rule.change)
      grades[rule.fact] = newGrade > 0 ? newGrade : nil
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
