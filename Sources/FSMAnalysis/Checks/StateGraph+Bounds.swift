import FSMModel

/// What lies beyond a bound was not searched, so nothing is claimed of it.
extension StateGraph {
  /// The bounds that kept the search from steps which the spec allows.
  var hidingBounds: [Bound] { boundsMet.filter(\.hidesBehaviour) }

  /// What to add to a claim that something never happens.
  var caveatOnBounds: String {
    hidingBounds.isEmpty ? "" : "; but the search stops \(machine.clause(on: hidingBounds))"
  }

  /// The configurations in which a step was left out for one of some bounds.
  func nodes(at bounds: [Bound]) -> Set<Int> {
    guard !bounds.isEmpty else { return [] }
    return Set((0..<count).filter { boundLog.bounds(in: $0).contains(where: bounds.contains) })
  }
}
