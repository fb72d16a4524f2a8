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
  package var condition: Condition = Condition()
  package var actions: [Action] = []
  package var isInternal: Bool = false
  package var position: SourcePosition

  package init(
    from sources: Sources, to alternatives: [[StateReference]], on triggers: [Trigger], at position: SourcePosition
  ) {
    self.sources = sources
    self.alternatives = alternatives
    self.triggers = triggers.map { ($0, position) }
    self.position = position
  }
}

/// What sets a transition off.
package enum Trigger: Hashable, Sendable, CustomStringConvertible {
  case auto
  case event(String)
  /// `error.*`: the event of that name, and every dotted name under it.
  case family(String)
  case anyEvent

  package func matches(_ event: String?) -> Bool {
    switch (self, event) {
    case (.auto, _): event == nil
    case (_, nil): false
    case (.event(let name), let event?): name == event
    case (.family(let name), let event?):
      name == event || event.unicodeScalars.starts(with: (name + ".").unicodeScalars)
    case (.anyEvent, _): true
    }
  }

  /// The trigger as a label shows it.
  package var label: String {
    switch self {
    case .auto: "auto"
    case .event(let name): name
    case .family(let name): name + ".*"
    case .anyEvent: "*"
    }
  }

  package var description: String {
    switch self {
    case .auto, .anyEvent: label
    case .event(let name): Spelling.dottedName(name)
    case .family(let name): Spelling.dottedName(name) + ".*"
    }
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
    [isElse ? "else" : nil, test.map { "if \($0)" }, assumption.map { "maybe \(Spelling.quoted($0))" }]
      .compactMap { $0 }.joined(separator: " ")
  }

  /// The guard as a diagram shows it between brackets.
  package var label: String? {
    let parts: [String] = [isElse ? "else" : nil, test?.description, assumption].compactMap { $0 }
    return parts.isEmpty ? nil : parts.joined(separator: ", ")
  }
}

package enum Action: Sendable, CustomStringConvertible {
  /// The target is a name as written, and a variable once it is checked.
  case assign(Expr, Expr)
  case raise(SignalTemplate)
  case emit(SignalTemplate)

  package var keyword: String {
    switch self {
    case .assign: "do"
    case .raise: "raise"
    case .emit: "emit"
    }
  }

  package var description: String {
    switch self {
    case .assign(let target, let value):
      if case .binary(let symbol) = value.form, symbol.precedence > 4,
        ["\(target)", "self.\(target)"].contains(value.operands[0].description)
      {
        return "\(target) \(symbol.rawValue)= \(value.operands[1])"
      }
      return "\(target) = \(value)"
    case .raise(let signal), .emit(let signal): return signal.description
    }
  }
}

extension [Action] {
  /// The actions as `do`, `raise` and `emit` clauses, with neighbours of one kind sharing a clause.
  package var clauses: [String] {
    var result: [String] = []
    for (index, action) in enumerated() {
      if index > 0, self[index - 1].keyword == action.keyword {
        result[result.count - 1] += ", \(action)"
      } else {
        result.append("\(action.keyword) \(action)")
      }
    }
    return result
  }
}
