import FSMLanguage
import FSMModel

extension Draft {
  /// The machine as the language would say it.
  func finish() throws(Finding) -> MachineSpec {
    guard states.count > 1 else {
      throw Finding(.syntax, "this machine has no states", at: name(of: Self.root).position)
    }
    if let deep = states.indices.first(where: isNestedTooDeep) {
      throw .tooDeep(at: name(of: deep).position)
    }
    inferInitialStates()

    var spec: MachineSpec = declarations()
    for state in states.indices.dropFirst() {
      spec.addState(name(of: state), kind: states[state].kind, parent: parent(of: state))
    }

    let outline = StateOutline(spec)
    let translator = ScriptTranslator(self, declaredBy: spec, outline: outline)
    spec.variables += translator.inferredVariables

    for (index, state) in states.enumerated() {
      let position: SourcePosition = state.name.position
      spec.states[index].initial = references(to: state.initial, at: position)
      spec.states[index].entry = translator.actions(state.entry, at: position)
      spec.states[index].exit = translator.actions(state.exit, at: position)
    }
    spec.transitions = arrows.map { transition(for: $0, in: outline, using: translator) }
    spec.delayedEvents = delayedEvents(unlessAmong: spec.timers)
    return spec
  }

  /// Those that some arrow takes, and that no `timer` line speaks for.
  private func delayedEvents(unlessAmong declared: [TimerSpec]) -> [DelayedEvent] {
    var wanted: Set<String> = []
    for case .written(let trigger) in arrows.flatMap(\.triggers) {
      if let name = trigger.name { wanted.insert(name) }
    }
    wanted.subtract(declared.map(\.event.text))

    return delays.filter { wanted.contains($0.event.text) }.map { delay in
      let position: SourcePosition = delay.event.position

      let states: [Int] = delay.state == Self.root ? [] : [delay.state]
      let timer = TimerSpec(
        event: delay.event, state: references(to: states, at: position).first,
        delay: .init(delay.time, at: position))
      return DelayedEvent(timer, ending: delay.ending)
    }
  }

  /// Readers move states into others, so the depth that was checked on adding one may have grown.
  private func isNestedTooDeep(_ state: Int) -> Bool {
    var outermost: Int = state
    for _ in 0...Limits.nesting {
      guard let parent = states[outermost].parent else { return false }
      outermost = parent
    }
    return true
  }

  /// A machine with no states yet, holding what the annotations and the importing spec declare.
  private func declarations() -> MachineSpec {
    var spec = MachineSpec(name: name(of: Self.root))
    spec.unhandled = unhandled
    spec.isOrdered = isOrdered
    spec.semantics = semantics
    spec.deferrals = deferrals.map { event, state in
      Deferral(events: [event], states: references(to: [state], at: event.position))
    }

    for annotation in annotations {
      let declared: MachineSpec? = SpecReader.declarations(
        annotation.text, at: annotation.position, diagnostics: context.diagnostics,
        types: context.types)
      if let declared { spec.adopt(declared) }
    }
    if let declared = context.declared { spec.adopt(declared) }

    // An event that is only ever deferred is an event all the same.
    var known: Set<DraftTrigger> = Set(
      arrows.flatMap(\.triggers) + spec.events.map { .event($0.name.text) })
    spec.events += deferrals.filter { known.insert(.event($0.event.text)).inserted }.map {
      EventSpec($0.event)
    }
    return spec
  }

  private func transition(
    for arrow: Arrow, in outline: StateOutline, using translator: ScriptTranslator
  ) -> TransitionSpec {
    let position: SourcePosition = arrow.position
    let sources: TransitionSpec.Sources =
      arrow.source == Self.root ? .machine : .states(references(to: [arrow.source], at: position))

    var transition = TransitionSpec(
      from: sources,
      to: arrow.alternatives.map { references(to: $0, at: position) },
      on: arrow.triggers.map { $0.resolved(in: outline) },
      at: position)
    transition.isInternal = arrow.isInternal
    transition.condition = translator.condition(of: arrow)
    transition.actions = translator.actions(arrow.actions, on: arrow.triggers, at: position)
    return transition
  }

  private func references(to targets: [Int], at position: SourcePosition) -> [StateReference] {
    targets.map { StateReference([name(of: $0).text], known: $0, at: position) }
  }

  // MARK: Initial states

  /// Picks an initial state for each parent that needs one and has none.
  private func inferInitialStates() {
    let enterable: [Int] = states.indices.filter { !states[$0].kind.isHistory }
    let children: [Int?: [Int]] = Dictionary(grouping: enterable) { states[$0].parent }
    let entered: Set<Int> = statesEnteredFromSiblings()

    for parent in states.indices {
      guard states[parent].kind == .plain, states[parent].initial.isEmpty else { continue }
      guard let inside = children[parent], inside.count > 1 else { continue }

      let unentered: Int? = inside.first { !entered.contains($0) && states[$0].kind != .final }
      let initial: Int = unentered ?? inside[0]
      states[parent].initial = [initial]

      let reason: String = unentered == nil ? "is mentioned" : "no arrow leads to"
      let message = """
        \(name(of: parent).cited) has no initial state, \
        so it starts in \(name(of: initial).cited), the first that \(reason)
        """
      warn(message, at: name(of: parent).position)
    }
  }

  /// The states that an arrow leads into from elsewhere in their parent.
  private func statesEnteredFromSiblings() -> Set<Int> {
    var entered: Set<Int> = []
    for arrow in arrows {
      let active: [Int] = lineage(of: arrow.source)
      for target in arrow.alternatives.joined() {
        for state in lineage(of: target) where !active.contains(state) {
          if active.contains(parent(of: state)) { entered.insert(state) }
        }
      }
    }
    return entered
  }
}
