import FSMModel

/// Finds a subject's parts within one that runs it, consults it or is fed by it.
struct Embedding {
  /// What is the same about a transition in its own machine and in one that runs it.
  fileprivate struct TransitionOrigin: Hashable {
    let position: SourcePosition
    /// There is none for a transition of the whole machine, which the outer one names otherwise.
    let source: Name?
    let trigger: Trigger
    /// Which of its arrow's `or` alternatives it is.
    let alternative: Int
  }

  private let name: String
  /// The inner number of each of the outer machine's transitions and states, where it has one.
  private var transitions: [Int: Int] = [:]
  private var states: [Int: Int] = [:]

  init?(of subject: SubjectResult, in host: SubjectResult) {
    name = subject.name.text
    if subject.rules != nil { return }

    guard let inner = subject.machine, let outer = host.machine,
      outer.states.contains(where: { $0.runs == subject.name.text })
    else { return nil }
    transitions = Self.match(outer.transitionOrigins, to: inner.transitionOrigins)
    states = Self.match(outer.states.map(\.name), to: inner.states.map(\.name))
  }

  func innerParts(of outer: CoveredParts) -> CoveredParts {
    CoveredParts(
      transitions: outer.transitions.compactMap { transitions[$0] },
      states: outer.states.compactMap { states[$0] },
      rules: outer.rules.filter { $0.ruleSet == name })
  }

  private static func match<Key: Hashable>(_ outer: [Key], to inner: [Key]) -> [Int: Int] {
    let numbers: [Key: Int] = Dictionary(zip(inner, 0...)) { _, last in last }

    var matches: [Int: Int] = [:]
    for (index, key) in outer.enumerated() {
      matches[index] = numbers[key]
    }
    return matches
  }
}

extension Machine {
  fileprivate var transitionOrigins: [Embedding.TransitionOrigin] {
    transitions.enumerated().map { index, transition in
      let isOfWholeMachine: Bool =
        transition.source == StateTree.root || states[transition.source].runs != nil
      return Embedding.TransitionOrigin(
        position: transition.position,
        source: isOfWholeMachine ? nil : states[transition.source].name,
        trigger: transition.trigger,
        alternative: index - transition.alternatives.lowerBound)
    }
  }
}
