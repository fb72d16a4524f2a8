import FSMModel

/// What lies beyond a bound was not searched, so nothing is claimed of it.
extension StateGraph {
  /// The bounds that kept the search from steps which the spec allows.
  var hidingBounds: [Bound] { boundsMet.filter(\.hidesBehaviour) }

  /// What to add to a claim that something never happens.
  var caveatOnBounds: String {
    hidingBounds.isEmpty ? "" : "; but the search stops \(machine.clause(on: hidingBounds))"
  }

  func isAtBound(_ node: Int) -> Bool {
    atBounds.values.contains { $0.contains(node) }
  }

  /// The configurations in which a step was left out for one of some bounds.
  func nodes(at bounds: [Bound]) -> Set<Int> {
    Set(bounds.flatMap { atBounds[$0] ?? [] })
  }
}
