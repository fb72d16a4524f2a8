extension Machine {
  /// A transition as a spec writes it, without its actions. This also identifies it apart from its
  /// line.
  package func spelling(ofTransition index: Int) -> String {
    spelling(ofTransition: index, showsInternal: false)
  }

  /// A transition with its actions.
  package func describe(transition: Int) -> String {
    describe(transition: transition, showsInternal: false)
  }

  package func describe(transition: Int, showsInternal: Bool) -> String {
    let arrow: String = spelling(ofTransition: transition, showsInternal: showsInternal)
    return ([arrow] + transitions[transition].actions.clauses).joined(separator: " ")
  }

  private func spelling(ofTransition index: Int, showsInternal: Bool) -> String {
    let transition: Transition = transitions[index]
    let source: String = spelling(ofSource: transition.source)
    let targets: String = spelling(ofTargets: transition.targets)

    let condition: String = transition.condition.description

    let manner: String = showsInternal && transition.isInternal ? " internal" : ""
    let arrow = "\(source) -> \(targets)\(manner) \(transition.trigger.clause)"
    return condition.isEmpty ? arrow : "\(arrow) \(condition)"
  }

  /// The active states as a message shows them.
  package func describe(_ leaves: [Int]) -> String {
    leaves.map(states.name).joined(separator: ", ")
  }

  /// The active states with the variables' values.
  package func describe(_ configuration: Configuration) -> String {
    let leaves: String = describe(configuration.leaves)
    let values: [String: Value] = data(in: configuration)
    return values.isEmpty ? leaves : "\(leaves) \(Spelling.arguments(values))"
  }

  private func spelling(ofSource source: Int) -> String {
    source == StateTree.root ? "**" : states.spelling(of: source)
  }

  private func spelling(ofTargets targets: [Int]) -> String {
    targets.isEmpty ? "self" : targets.map(states.spelling).joined(separator: ", ")
  }
}
