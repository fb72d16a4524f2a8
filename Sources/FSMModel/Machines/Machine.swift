/// A machine whose names are resolved and whose types are checked.
package final class Machine: Sendable {
  /// One source, trigger, guard and alternative: the unit that coverage counts.
  package struct Transition: Sendable {
    package let source: Int
    /// None means that it stays, with no exit or entry.
    package let targets: [Int]
    package let trigger: Trigger
    package let condition: Condition
    package let actions: [Action]
    package let isInternal: Bool
    package let isOrdered: Bool
    /// This transition and the other `or` alternatives of its arrow.
    package let alternatives: Range<Int>
    /// For one that `*` stands for, a number that it shares with its twins from other states.
    package let wildcard: Int?
    package let position: SourcePosition
  }

  package struct Event: Sendable {
    package enum Origin: Sendable {
      /// The implementation must have it.
      case external
      /// The machine raises it itself.
      case raised
      /// It only stands for the events that a wildcard matches.
      case implied
    }

    package let name: Name
    package let parameters: [TypedName]
    package var origin: Origin
  }

  package let name: Name
  package let states: StateTree
  package let variables: [Variable]
  package let events: [Event]
  package let transitions: [Transition]
  package let unhandled: UnhandledPolicy
  package let exceptions: [(policy: UnhandledPolicy, event: String, state: Int)]
  package let requirements: [Requirement<Int>]
  /// Each state's transitions, in file order.
  package let outgoing: [[Int]]
  /// Those of every transition and state.
  package let actions: [Action]
  /// Whether anything is ever emitted.
  package let hasOutputs: Bool
  /// Whether a state can be entered and left on one event.
  package let passesThrough: Bool
  /// The history states. A configuration remembers one list for each.
  let histories: [Int]
  private let eventIndex: [String: Int]

  init(
    name: Name, states: StateTree, variables: [Variable], events: [Event],
    transitions: [Transition],
    unhandled: UnhandledPolicy, exceptions: [(policy: UnhandledPolicy, event: String, state: Int)],
    requirements: [Requirement<Int>]
  ) {
    self.name = name
    self.states = states
    self.variables = variables
    self.events = events
    self.transitions = transitions
    self.unhandled = unhandled
    self.exceptions = exceptions
    self.requirements = requirements
    var outgoing: [[Int]] = Array(repeating: [], count: states.count)
    for (index, transition) in transitions.enumerated() {
      outgoing[transition.source].append(index)
    }
    self.outgoing = outgoing
    actions = transitions.flatMap(\.actions) + states.flatMap { $0.entry + $0.exit }
    let keywords: Set<String> = Set(actions.map(\.keyword))
    hasOutputs = keywords.contains("emit")
    passesThrough =
      transitions.contains { $0.trigger == .auto } || events.contains { $0.origin == .raised }
      || keywords.contains("raise")
    histories = states.indices.filter { states[$0].kind.isHistory }
    eventIndex = Dictionary(events.enumerated().map { ($1.name.text, $0) }) { first, _ in first }
  }

  package func event(named name: String) -> Event? { eventIndex[name].map { events[$0] } }

  /// What may happen to an event that no transition takes in this configuration.
  package func policy(for event: String, in configuration: Configuration) -> UnhandledPolicy {
    exceptions.last { $0.event == event && isActive($0.state, in: configuration) }?.policy
      ?? unhandled
  }

  package func isActive(_ state: Int, in configuration: Configuration) -> Bool {
    configuration.leaves.contains { $0 == state || states.contains($0, in: state) }
  }

  /// Whether the machine has come to one of its outermost final states.
  package func isFinished(_ leaves: [Int]) -> Bool {
    leaves.count == 1 && states[leaves[0]].kind == .final && states[leaves[0]].parent == 0
  }

  /// The leaves with all their ancestors, in document order.
  package func activeStates(_ leaves: [Int]) -> [Int] {
    if leaves.count == 1 { return states.ancestors(of: leaves[0]).reversed() + leaves }
    return Set(leaves + leaves.flatMap(states.ancestors)).sorted()
  }

  package func holds(_ expression: Expr, in configuration: Configuration) throws(Finding) -> Bool {
    var evaluator = Evaluator(
      values: configuration.values, active: activeStates(configuration.leaves))
    return try evaluator.holds(expression)
  }

  /// The variables that exist in a configuration, by name.
  package func data(in configuration: Configuration) -> [String: FSMValue] {
    let alive: [(Variable, FSMValue)] = zip(variables, configuration.values).filter {
      isActive($0.0.owner, in: configuration)
    }
    return Dictionary(alive.map { ($0.name, $1) }) { first, _ in first }
  }

  /// A transition as a spec writes it, without its actions. This also identifies it apart from its line.
  package func spelling(ofTransition index: Int) -> String {
    let transition: Transition = transitions[index]
    let source: String = transition.source == 0 ? "**" : states.spelling(of: transition.source)
    let targets: String =
      transition.targets.isEmpty
      ? "self" : transition.targets.map(states.spelling).joined(separator: ", ")
    let trigger: String = transition.trigger == .auto ? "auto" : "on \(transition.trigger)"
    return [source, "->", targets, trigger, transition.condition.description].filter { !$0.isEmpty }
      .joined(
        separator: " ")
  }

  /// The active states as a message shows them.
  package func describe(_ leaves: [Int]) -> String {
    leaves.map(states.name).joined(separator: ", ")
  }

  /// The active states with the variables' values.
  package func describe(_ configuration: Configuration) -> String {
    let values: [String: FSMValue] = data(in: configuration)
    return describe(configuration.leaves) + (values.isEmpty ? "" : " " + Spelling.arguments(values))
  }
}
