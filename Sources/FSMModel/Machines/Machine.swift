/// A machine whose names are resolved and whose types are checked.
///
/// States, transitions and variables go by their indices here.
package final class Machine: Sendable {
  /// One source, trigger, guard and alternative: the unit that coverage counts.
  package struct Transition: Sendable {
    package let source: Int
    /// None means that it stays, with no exit or entry.
    package let targets: [Int]
    package let trigger: Trigger
    /// The timers that set it off, if its trigger is `after`.
    package let timers: [Int]
    package let condition: Condition
    package let actions: [Action]
    /// Whether it does not leave its source on the way to a target inside it.
    package let isInternal: Bool
    /// Whether it gives way to an enabled transition that comes before it in the file.
    package let isOrdered: Bool
    package let semantics: Semantics
    /// This transition and the other `or` alternatives of its arrow.
    package let alternatives: Range<Int>
    /// For one that `*` stands for, a number that it shares with its twins from other states.
    package let wildcard: Int?
    package let position: SourcePosition

    /// Whether it is an `auto` that changes nothing, and yet is no endless loop.
    package var isTakenOnce: Bool {
      semantics != .scxml && trigger == .auto && targets.isEmpty
        && !actions.withBranches.contains(where: \.isAssignment)
    }
  }

  package struct Event: Sendable {
    package enum Origin: Sendable {
      /// The implementation must have it.
      case external
      /// The machine raises it itself.
      case raised
      /// It only stands for the events that a wildcard matches.
      case implied
      /// It answers a call.
      case answer
    }

    package let name: Name
    package let parameters: [TypedName]
    package var origin: Origin
  }

  /// It starts when its state is entered, and stops when that is left.
  package struct Timer: Sendable {
    package let state: Int
    package let delay: Delay
  }

  /// It is made when its state is entered, and is stale once that is left.
  package struct Call: Sendable {
    package let state: Int
    package let template: SignalTemplate

    package var name: String { template.name.text }
  }

  /// The policy for one event while one state is active.
  package typealias Exception = (policy: UnhandledPolicy, event: String, state: Int)

  /// An event that is never sent while a state is active and a condition holds.
  package typealias Exclusion = (event: String, state: Int, condition: Expr)

  package let name: Name
  package let states: StateTree
  package let variables: [Variable]
  package let events: [Event]
  package let transitions: [Transition]
  package let timers: [Timer]
  package let calls: [Call]
  /// What each event that answers a call says, by its name.
  package let answers: [String: Answer]
  package let unhandled: UnhandledPolicy
  /// Where several apply, the last one counts.
  package let exceptions: [Exception]
  package let exclusions: [Exclusion]
  package let requirements: [Requirement<Int>]

  /// Each state's transitions, in file order.
  package let outgoing: [[Int]]
  /// The actions of every transition and state.
  package let actions: [Action]
  /// Whether anything is ever emitted.
  package let hasOutputs: Bool
  /// Whether a state can be entered and left on one event.
  package let passesThrough: Bool
  /// Whether any state keeps events for later.
  package let defers: Bool
  /// Whether an event has a parameter of the type `Any`.
  package let takesAny: Bool
  /// Whether a requirement needs the marks of routes.
  let keepsMarks: Bool
  /// The variables that are lists.
  package let lists: [Int]
  /// The history states. A configuration remembers one list for each.
  package let histories: [Int]
  private let eventIndices: [String: Int]

  init(
    name: Name,
    states: StateTree,
    variables: [Variable],
    events: [Event],
    transitions: [Transition],
    timers: [Timer],
    calls: [Call],
    unhandled: UnhandledPolicy,
    exceptions: [Exception],
    exclusions: [Exclusion],
    requirements: [Requirement<Int>]
  ) {
    self.name = name
    self.states = states
    self.variables = variables
    self.events = events
    self.transitions = transitions
    self.timers = timers
    self.calls = calls
    self.unhandled = unhandled
    self.exceptions = exceptions
    self.exclusions = exclusions
    self.requirements = requirements

    var outgoing = [[Int]](repeating: [], count: states.count)
    for (index, transition) in transitions.enumerated() {
      outgoing[transition.source].append(index)
    }
    self.outgoing = outgoing

    actions = (transitions.flatMap(\.actions) + states.flatMap { $0.entry + $0.exit }).withBranches
    hasOutputs = actions.contains(where: \.isEmit)
    let allAnswers: [Answer] = calls.map(\.name).distinct.flatMap(Answer.all(to:))
    answers = Dictionary(uniqueKeysWithValues: allAnswers.map { ($0.event, $0) })

    let hasAutoTransition: Bool = transitions.contains { $0.trigger == .auto }
    let hasRaisedEvent: Bool = events.contains { $0.origin == .raised }
    let hasRaiseAction: Bool = actions.contains(where: \.isRaise)
    defers = states.contains { !$0.deferred.isEmpty }
    passesThrough =
      hasAutoTransition || hasRaisedEvent || hasRaiseAction || defers || !timers.isEmpty
      || Self.wildcard(among: transitions, takesCompletionOf: states)

    takesAny = events.contains { $0.parameters.contains { $0.type.kind == .any } }
    keepsMarks = requirements.contains(where: \.needsMarks)
    lists = variables.indices.filter { variables[$0].declaration.type.element != nil }
    histories = states.indices.filter { states[$0].kind.isHistory }
    eventIndices = Dictionary(zip(events.map(\.name.text), events.indices)) { first, _ in first }
  }

  /// Whether `on *` or a family such as `on done.*` takes an event that finishing a state raises.
  private static func wildcard(
    among transitions: [Transition], takesCompletionOf states: StateTree
  ) -> Bool {
    let wildcards: [Trigger] = transitions.map(\.trigger).distinct.filter { trigger in
      switch trigger {
      case .family, .anyEvent: true
      case .auto, .event, .after: false
      }
    }
    guard !wildcards.isEmpty else { return false }

    let finishing: [Int] = states.indices.filter { states[$0].kind == .final }
      .flatMap(states.ancestors(of:))
      .filter { $0 != StateTree.root }
    return finishing.distinct.contains { state in
      wildcards.contains { $0.matches(states.doneEvent(of: state)) }
    }
  }

  /// Whether anything happens in it between events: it has timers or calls.
  package var isAsynchronous: Bool { !timers.isEmpty || !calls.isEmpty }

  /// The expressions that entering states works out, beside those of their actions.
  package var expressionsOfTimersAndCalls: [Expr] {
    timers.map(\.delay.amount) + calls.flatMap(\.template.arguments).map(\.value)
  }

  /// The rule sets that its expressions consult, in the order in which they first do.
  package var consultedRuleSets: [RuleSet] {
    let guards: [Expr] = transitions.compactMap(\.condition.test)
    let expressions: [Expr] = guards + actions.flatMap(\.expressions) + expressionsOfTimersAndCalls

    var seen: Set<String> = []
    let consulted: [RuleSet] = expressions.flatMap(\.parts).flatMap { expression -> [RuleSet] in
      guard case .consult(let rules) = expression.form else { return [] }
      return [rules] + rules.feeders
    }
    return consulted.filter { seen.insert($0.name.text).inserted }
  }

  package func event(named name: String) -> Event? {
    eventIndices[name].map { events[$0] }
  }

  /// An event's parameters. One that the machine does not know has none.
  func parameters(of name: String) -> [TypedName] {
    event(named: name)?.parameters ?? []
  }
}

extension Requirement {
  fileprivate var needsMarks: Bool {
    switch form {
    case .canReach(let goal), .canAlwaysReach(let goal), .eventually(let goal):
      goal.onlyState == nil
    case .leadsTo: true
    case .onlyAfter, .never, .always: false
    }
  }
}
