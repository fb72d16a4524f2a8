/// Resolves what each part of a machine says, once its states are laid out.
///
/// It goes on after a mistake, so that all of them are reported at once. States are resolved in
/// `MachineBuilder+States`, arrows in `MachineBuilder+Transitions`, and timers and calls in
/// `MachineBuilder+Background`.
final class MachineBuilder {
  var tree: StateTree
  var transitions: [Machine.Transition] = []
  var events: EventTable = .init()
  var timers: [Machine.Timer] = []
  var calls: [Machine.Call] = []

  private let linker: Linker
  private var variables: [Variable] = []
  private var exceptions: [Machine.Exception] = []
  private var exclusions: [Machine.Exclusion] = []
  /// Whether an attempt failed. The count of errors does not always show it: a mistake in a
  /// machine that another runs is met twice, but reported once.
  private var hasFailed: Bool = false

  /// The machine, unless something in it is wrong.
  static func build(_ spec: MachineSpec, with linker: Linker) -> Machine? {
    let errorsBefore: Int = linker.diagnostics.errorCount
    do {
      let layout = try StateLayout(of: spec, linker: linker)
      let machine: Machine? = MachineBuilder(tree: layout.tree, linker: linker).build(layout.parts)
      return linker.diagnostics.errorCount == errorsBefore ? machine : nil
    } catch {
      linker.diagnostics.add(Finding(error))
      return nil
    }
  }

  private init(tree: StateTree, linker: Linker) {
    self.tree = tree
    self.linker = linker
  }

  private func build(_ laidOut: [MachinePart]) -> Machine? {
    let parts: [MachinePart] = laidOut.map(addDeclarations).map(addDeclaredTimersAndCalls)
    for part in parts {
      resolveStates(of: part)
      addTransitions(of: part)
    }
    giveHistoriesDefaults()

    // Exceptions come after all transitions, as any part's transitions may bring in their events.
    let main: MachinePart = parts[0]
    for part in parts {
      addExceptions(of: part, machinePolicy: main.spec.unhandled)
    }

    let requirements: [Requirement<Int>] = main.spec.requirements.compactMap { requirement in
      attempt { try resolve(requirement, in: main) }
    }
    guard !hasFailed else { return nil }

    return Machine(
      name: main.spec.name,
      states: tree,
      variables: variables,
      events: events.finished(transitions: transitions),
      transitions: transitions,
      timers: timers,
      calls: calls,
      unhandled: main.spec.unhandled,
      exceptions: exceptions,
      exclusions: exclusions,
      requirements: requirements
    )
  }

  /// Runs `work`, and reports what it throws.
  @discardableResult
  func attempt<Value>(_ work: () throws -> Value) -> Value? {
    guard let value = linker.diagnostics.attempt(work) else {
      hasFailed = true
      return nil
    }
    return value
  }

  // MARK: Declarations

  /// Adds a part's variables and events, and returns the part with a checker that knows them.
  private func addDeclarations(of part: MachinePart) -> MachinePart {
    requireDistinctNames(in: part.spec)

    var declared: MachinePart = part
    declared.checker = TypeChecker(ruleSets: linker.ruleSets) { [tree] reference in
      try tree.resolve(reference, placed: part.placed)
    }
    declared.checker.declare(part.spec.variables, startingAt: variables.count)
    addVariables(of: part)

    for event in part.spec.events {
      attempt { try events.declare(event) }
    }
    return declared
  }

  private func requireDistinctNames(in spec: MachineSpec) {
    linker.diagnostics.requireDistinct(spec.variables.map(\.declaration.name), "variable")
    linker.diagnostics.requireDistinct(spec.events.map(\.name), "event")
    for event in spec.events {
      linker.diagnostics.requireDistinct(event.parameters.map(\.name), "parameter")
    }
  }

  /// A variable whose name an earlier part has taken is named after the state that runs its part.
  private func addVariables(of part: MachinePart) {
    let taken = Set(variables.map(\.name))
    for var variable in part.spec.variables {
      variable.owner = part.root
      if taken.contains(variable.name) {
        variable.declaration.name.text = "\(tree.name(of: part.root)).\(variable.name)"
      }
      variables.append(variable)
    }
  }

  // MARK: Actions

  func resolve(_ actions: [Action], with checker: TypeChecker) throws -> [Action] {
    try actions.map { action in
      switch action {
      case .assign(let target, let value): try checker.assignment(of: value, to: target)
      case .raise(let event): .raise(try resolve(raised: event, with: checker))
      case .emit(let output): .emit(try checker.template(output))
      case .branch(let condition, let then, let otherwise):
        .branch(
          Condition(try condition.test.map(checker.condition), assumption: condition.assumption),
          then: try resolve(then, with: checker), otherwise: try resolve(otherwise, with: checker))
      }
    }
  }

  private func resolve(
    raised event: SignalTemplate,
    with checker: TypeChecker
  ) throws -> SignalTemplate {
    events.noteRaised(event.name.text)

    let signature = Signature(event: event.name, parameters: events.parameters(of: event.name.text))
    var checked: SignalTemplate = event
    checked.arguments = try checker.arguments(event.arguments, for: signature)
    return checked
  }

  // MARK: Unhandled events

  private func addExceptions(of part: MachinePart, machinePolicy: UnhandledPolicy) {
    if part.spec.unhandled != machinePolicy {
      keepPolicy(of: part)
    }
    for exception in part.spec.exceptions {
      attempt { try add(exception, in: part) }
    }
    for deferral in part.spec.deferrals {
      attempt { try add(deferral, in: part) }
    }
  }

  /// A machine that is run keeps its own policy for its own events.
  private func keepPolicy(of part: MachinePart) {
    let used: [Trigger] = part.spec.transitions.flatMap(\.triggers).map(\.trigger)
    let declared: [Trigger] = part.spec.events.map { .event($0.name.text) }
    for case .event(let name) in (used + declared).distinct {
      exceptions.append((policy: part.spec.unhandled, event: name, state: part.root))
    }
  }

  private func add(_ exception: UnhandledException, in part: MachinePart) throws {
    for (event, state) in try places(of: exception.events, in: exception.states, of: part) {
      guard let condition = exception.condition else {
        exceptions.append((policy: exception.policy, event: event, state: state))
        continue
      }

      var checker: TypeChecker = part.checker
      checker.arguments = events.parameters(of: event)
      exclusions.append((event: event, state: state, condition: try checker.condition(condition)))
    }
  }

  private func add(_ deferral: Deferral, in part: MachinePart) throws {
    for (event, state) in try places(of: deferral.events, in: deferral.states, of: part) {
      tree.nodes[state].deferred.append(event)
    }
  }

  /// Each of some events with each of some states. No states stand for the whole part.
  private func places(
    of names: [Name], in mentioned: [StateReference], of part: MachinePart
  ) throws -> [(event: String, state: Int)] {
    let named: [Int] = try mentioned.map { try resolve($0, in: part) }
    let states: [Int] = named.isEmpty ? [part.root] : named

    return try names.flatMap { event in
      guard events.contains(event.text) else {
        throw Finding.unknown("event", event, among: events.names)
      }
      return states.map { (event: event.text, state: $0) }
    }
  }

  // MARK: Requirements

  private func resolve(
    _ requirement: Requirement<StateReference>,
    in part: MachinePart
  ) throws -> Requirement<Int> {
    try requirement.map(states: { try resolve($0, in: part) }, tests: part.checker.condition)
  }
}
