// What both expressions and scenarios can get wrong about a rule set.

extension RuleSet {
  /// Throws unless some rule can give an outcome of this name.
  func requireOutcome(_ name: Name) throws {
    let known: [String] = outcomeNames
    guard known.contains(name.text) else { throw Finding.unknown("outcome", name, among: known) }
  }
}

extension Finding {
  static func gradeOutsideChain(at position: SourcePosition) -> Finding {
    Finding(.type, "only a 'chain' rule set has grades", at: position)
  }
}
