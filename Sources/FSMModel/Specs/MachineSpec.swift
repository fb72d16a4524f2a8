/// A machine as it was written.
package struct MachineSpec: Sendable {
  package enum Origin: Sendable, Equatable {
    case written
    /// `from "file"`; the loader replaces it with what the file holds.
    case file(Name)
    case implementation
  }

  package var name: Name
  package var origin: Origin = .written
  /// The machine itself comes first, as the outermost state.
  package var states: [StateSpec]
  package var variables: [Variable] = []
  package var events: [EventSpec] = []
  package var transitions: [TransitionSpec] = []
  package var unhandled: UnhandledPolicy = .rejected
  /// Whether an `unhandled` line was written, rather than the default applying.
  package var statesPolicy: Bool = false
  package var exceptions: [UnhandledException] = []
  package var isOrdered: Bool = false
  package var requirements: [Requirement<StateReference>] = []

  package init(name: Name) {
    self.name = name
    states = [StateSpec(name, parent: nil)]
  }

  /// Takes in what another block declares about this machine: all but states and transitions.
  package mutating func adopt(_ other: MachineSpec) {
    variables += other.variables
    events += other.events
    exceptions += other.exceptions
    requirements += other.requirements
    isOrdered = isOrdered || other.isOrdered
    if other.statesPolicy { unhandled = other.unhandled }
  }

  @discardableResult
  package mutating func addState(_ name: Name, kind: StateKind = .plain, parent: Int = 0) -> Int {
    states.append(StateSpec(name, kind: kind, parent: parent))
    return states.count - 1
  }
}

package enum StateKind: String, Sendable {
  case plain = "state"
  case parallel, final, history
  case deepHistory = "deep history"
  /// A branching point in a diagram: it is left at once, and no implementation has to show it.
  case choice

  package var isHistory: Bool { self == .history || self == .deepHistory }
  /// Whether it is a mark on the diagram rather than a state to be in.
  package var isPseudo: Bool { isHistory || self == .choice }
}

package struct StateSpec: Sendable {
  package var name: Name
  package var kind: StateKind
  package var parent: Int?
  /// Where entering it leads; for a history, where it leads the first time.
  package var initial: [StateReference] = []
  package var entry: [Action] = []
  package var exit: [Action] = []
  package var runs: Name?

  init(_ name: Name, kind: StateKind = .plain, parent: Int?) {
    self.name = name
    self.kind = kind
    self.parent = parent
  }
}

/// A mention of a state: its name, after as many of its ancestors' names as the writer gave.
package struct StateReference: Sendable, CustomStringConvertible {
  package var path: [String]
  /// The state whose block holds the mention, which is searched first.
  package var scope: Int
  package var position: SourcePosition
  /// The state itself, where the reader already knows which is meant.
  package var known: Int?

  package init(_ path: [String], scope: Int = 0, known: Int? = nil, at position: SourcePosition) {
    self.path = path
    self.scope = scope
    self.known = known
    self.position = position
  }

  package var description: String { Spelling.path(path) }
}

package struct Variable: Sendable {
  package var declaration: TypedName
  package var initial: FSMValue
  /// The state whose `runs` brought it in. Outside that state it does not exist.
  package var owner: Int = 0

  package init(_ declaration: TypedName, initial: FSMValue) {
    self.declaration = declaration
    self.initial = initial
  }

  package var name: String { declaration.name.text }
}

package struct EventSpec: Sendable {
  package var name: Name
  package var parameters: [TypedName]

  package init(_ name: Name, parameters: [TypedName] = []) {
    self.name = name
    self.parameters = parameters
  }
}

/// What may happen to an event that no transition takes.
package enum UnhandledPolicy: String, Sendable, CaseIterable {
  case rejected, ignored, unspecified
}

/// `ignore x in a` or `exclude x in a`. No states means all of them.
package struct UnhandledException: Sendable {
  package var policy: UnhandledPolicy
  package var events: [Name]
  package var states: [StateReference]

  package init(_ policy: UnhandledPolicy, events: [Name], states: [StateReference]) {
    self.policy = policy
    self.events = events
    self.states = states
  }
}
