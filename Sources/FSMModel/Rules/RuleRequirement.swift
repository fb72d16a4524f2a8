/// Something that must hold for all the inputs of a rule set that satisfy a condition.
package struct RuleRequirement: Sendable {
  package enum Frequency: String, Sendable, CaseIterable {
    case never, always
  }

  package var name: String?
  package var frequency: Frequency
  /// Its arguments are written out. With none, the requirement is about having no outcome.
  package var outcome: SignalTemplate?
  /// With none, it is about all inputs.
  package var condition: Expr?
  package var position: SourcePosition

  package init(
    name: String?, _ frequency: Frequency, _ outcome: SignalTemplate?, if condition: Expr?,
    at position: SourcePosition
  ) {
    self.name = name
    self.frequency = frequency
    self.outcome = outcome
    self.condition = condition
    self.position = position
  }

  /// Whether a result is right for inputs that satisfy the condition.
  package func isMet(by result: RuleResult) -> Bool {
    let isGiven: Bool =
      outcome.map { result.outcomes.contains(where: $0.constantPart.describes) }
      ?? result.outcomes.isEmpty
    return isGiven == (frequency == .always)
  }
}

extension RuleRequirement: CustomStringConvertible {
  /// What follows `require` and its name.
  package var description: String {
    let claim = "\(frequency.rawValue) \(outcome?.description ?? "none")"
    return condition.map { "\(claim) if \($0)" } ?? claim
  }
}
