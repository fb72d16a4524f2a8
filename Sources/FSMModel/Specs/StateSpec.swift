/// A state as it was written.
package struct StateSpec: Sendable {
  package var name: Name
  package var kind: StateKind
  /// An index into the machine's states. Only the machine itself has none.
  package var parent: Int?
  /// Where entering it leads; for a history, where it leads the first time.
  package var initial: [StateReference] = []
  package var entry: [Action] = []
  package var exit: [Action] = []
  /// The calls that entering it makes.
  package var calls: [SignalTemplate] = []
  /// The machine that lives inside it.
  package var runs: Name?

  init(_ name: Name, kind: StateKind = .plain, parent: Int?) {
    self.name = name
    self.kind = kind
    self.parent = parent
  }
}

/// A kind of state. The raw value is the keyword that declares it.
package enum StateKind: String, Sendable, CaseIterable {
  case plain = "state"
  case parallel
  case final
  case history
  case deepHistory = "deep history"
  /// A branching point in a diagram: it is left at once, and no implementation has to show it.
  case choice

  package var isHistory: Bool { self == .history || self == .deepHistory }

  /// Whether it is a mark on the diagram rather than a state to be in.
  package var isPseudo: Bool { isHistory || self == .choice }

  var mayHoldStates: Bool { self == .plain || self == .parallel }
}
