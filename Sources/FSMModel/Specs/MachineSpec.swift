/// A machine as it was written.
package struct MachineSpec: Sendable {
  /// Where its states and transitions come from.
  package enum Origin: Sendable, Equatable {
    case written
    /// `from "file"`; the loader replaces it with what the file holds.
    case file(Name)
    /// `from implementation`; they are discovered.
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
  package var deferrals: [Deferral] = []
  package var calls: [CallSpec] = []
  package var timers: [TimerSpec] = []
  /// The delays of another format. They stay events, unless there is a clock to run them by.
  package var delayedEvents: [DelayedEvent] = []
  /// Whether the first enabled transition in the file wins.
  package var isOrdered: Bool = false
  package var semantics: Semantics = .scxml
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
    deferrals += other.deferrals
    calls += other.calls + other.states[StateTree.root].calls.map { CallSpec($0, state: nil) }
    timers += other.timers
    requirements += other.requirements

    if other.isOrdered {
      isOrdered = true
    }
    if other.semantics != .scxml {
      semantics = other.semantics
    }
    if other.statesPolicy {
      unhandled = other.unhandled
    }
  }

  /// Adds a state, by default directly inside the machine, and returns its index.
  @discardableResult
  package mutating func addState(
    _ name: Name,
    kind: StateKind = .plain,
    parent: Int = StateTree.root
  ) -> Int {
    states.append(StateSpec(name, kind: kind, parent: parent))
    return states.count - 1
  }

  /// The indices of the states directly inside each state, in file order.
  func childrenByState() -> [[Int]] {
    var children = [[Int]](repeating: [], count: states.count)
    for index in states.indices {
      guard let parent = states[index].parent else { continue }
      children[parent].append(index)
    }
    return children
  }
}
