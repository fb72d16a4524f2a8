import FSMModel

/// The parts of a model that one step, or many, went through.
package struct CoveredParts {
  /// For one step of a scenario, what it did.
  package var label: String = ""
  package var transitions: [Int] = []
  /// The states that were entered.
  package var states: [Int] = []
  package var rules: [RuleFiring] = []
  /// For one step, the innermost states that are active afterwards.
  package var leaves: [Int] = []

  /// Adds another's parts, even those that are here already.
  mutating func append(_ other: CoveredParts) {
    transitions += other.transitions
    states += other.states
    rules += other.rules
  }

  mutating func formIntersection(_ other: CoveredParts) {
    transitions.removeAll { !other.transitions.contains($0) }
    states.removeAll { !other.states.contains($0) }
    rules.removeAll { !other.rules.contains($0) }
  }
}

extension CoveredParts {
  /// Each part that any of them has, once.
  init(joining all: [CoveredParts]) {
    self.init(
      transitions: all.flatMap(\.transitions).distinct,
      states: all.flatMap(\.states).distinct,
      rules: all.flatMap(\.rules).distinct)
  }

  /// The rules that fire for some inputs.
  init(firing result: RuleResult, for inputs: [String: Value], wording: RuleWording) {
    self.init(label: wording.step(inputs, giving: result))
    if let ruleSet = wording.ruleSet {
      rules = result.firings(in: ruleSet)
    }
  }
}
