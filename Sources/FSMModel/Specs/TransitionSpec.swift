/// One arrow as it was written, which may stand for many transitions.
package struct TransitionSpec: Sendable {
  package enum Sources: Sendable {
    case states([StateReference])
    /// `*`, inside this state.
    case everyState(scope: Int)
    /// `**`: the machine, as the outermost parent.
    case machine
  }

  package var sources: Sources
  /// The `or` alternatives, each with a target in every region that it names. `self` has none.
  package var alternatives: [[StateReference]]
  package var triggers: [(trigger: Trigger, position: SourcePosition)]
  package var condition: Condition = .init()
  package var actions: [Action] = []
  package var isInternal: Bool = false
  package var position: SourcePosition

  package init(
    from sources: Sources, to alternatives: [[StateReference]], on triggers: [Trigger],
    at position: SourcePosition
  ) {
    self.sources = sources
    self.alternatives = alternatives
    self.triggers = triggers.map { ($0, position) }
    self.position = position
  }
}

/// When a transition is enabled.
package struct Condition: Sendable, CustomStringConvertible {
  package var test: Expr?
  package var isElse: Bool
  /// `maybe "…"`: a guard that the model cannot evaluate, so that it may or may not hold.
  package var assumption: String?

  package init(_ test: Expr? = nil, isElse: Bool = false, assumption: String? = nil) {
    self.test = test
    self.isElse = isElse
    self.assumption = assumption
  }

  package var alwaysHolds: Bool { test == nil && assumption == nil }

  package var description: String {
    [
      isElse ? "else" : nil, test.map { "if \($0)" },
      assumption.map { "maybe \(Spelling.quoted($0))" },
    ]
    .compactMap { $0 }.joined(separator: " ")
  }

  /// The guard as a diagram shows it between brackets.
  package var label: String? {
    let parts: [String] = [isElse ? "else" : nil, test?.description, assumption].compactMap { $0 }
    return parts.isEmpty ? nil : parts.joined(separator: ", ")
  }
}
