import FSMModel

extension Draft {
  /// Whether XState might run it otherwise than SCXML does. Most machines cannot tell the two
  /// apart, and are better off without a `semantics` line.
  var dependsOnSemantics: Bool {
    if arrows.contains(where: { $0.triggers == [.auto] && $0.alternatives == [[]] }) { return true }

    var triggersInRegions: [Int: Set<DraftTrigger>] = [:]
    for arrow in arrows {
      for parallel in parallelStates(round: arrow.source) {
        for state in lineage(of: parallel) {
          triggersInRegions[state, default: []].formUnion(arrow.triggers)
        }
      }
    }

    return arrows.contains { arrow in
      let inner: Set<DraftTrigger> = triggersInRegions[arrow.source] ?? []
      let hasWildcard: Bool = (inner + arrow.triggers).contains(where: \.isWildcard)
      let mayBeHidden: Bool =
        !inner.isEmpty && (hasWildcard || !inner.isDisjoint(with: arrow.triggers))
      return mayBeHidden
        || arrow.alternatives.joined().contains { reachesIntoRegions(from: arrow.source, to: $0) }
    }
  }

  private func parallelStates(round state: Int) -> [Int] {
    lineage(of: state).dropFirst().filter { states[$0].kind == .parallel }
  }

  /// Whether the target is in a parallel state that is active, and the arrow is not all inside one
  /// of its regions.
  private func reachesIntoRegions(from source: Int, to target: Int) -> Bool {
    let innermostShared: Int? = lineage(of: source).dropFirst().first { contains(target, in: $0) }

    return parallelStates(round: target).contains { parallel in
      parallel == innermostShared || lineage(of: parallel).contains(source)
    }
  }
}

extension DraftTrigger {
  fileprivate var isWildcard: Bool {
    switch self {
    case .written(.anyEvent), .written(.family): true
    default: false
    }
  }
}
