import FSMLanguage
import FSMModel

extension Export {
  /// What no other format has a place for, as lines of a machine block. Writers put these in `fsm:`
  /// comments.
  var declarations: [String] { declarations(isOrdered: isOrdered) }

  /// Whether the first transition that is enabled wins.
  private var isOrdered: Bool { machine.transitions.contains(where: \.isOrdered) }

  func declarations(isOrdered: Bool) -> [String] {
    var spec = MachineSpec(name: machine.name)
    spec.events = eventsToDeclare
    spec.variables = machine.variables
    spec.unhandled = machine.unhandled
    spec.isOrdered = isOrdered
    spec.semantics = machine.transitions.map(\.semantics).first { $0 != .scxml } ?? .scxml
    spec.exceptions = exceptions + exclusions
    spec.deferrals = deferrals
    spec.timers = zip(timerEvents, machine.timers).map { event, timer in
      TimerSpec(event: name(event), state: mention(of: timer.state).first, delay: timer.delay)
    }
    spec.calls = machine.calls.map { CallSpec($0.template, state: mention(of: $0.state).first) }
    return SpecWriter.declarations(of: spec) + machine.requirements.map(line(for:))
  }

  /// The events that a reader could not work out from the transitions.
  private var eventsToDeclare: [EventSpec] {
    let triggers = Set(machine.transitions.map(\.trigger))
    var raised: Set<String> = []
    for case .raise(let event) in machine.actions {
      raised.insert(event.name.text)
    }

    return machine.events.compactMap { event in
      let name: String = event.name.text
      let looksExternal: Bool = triggers.contains(.event(name)) && !raised.contains(name)
      let isHidden: Bool = event.origin == .external && !looksExternal
      guard isHidden || !event.parameters.isEmpty else { return nil }
      return EventSpec(event.name, parameters: event.parameters)
    }
  }

  private var exceptions: [UnhandledException] {
    machine.exceptions.filter { $0.policy != .rejected }.map { exception in
      UnhandledException(
        exception.policy, events: [name(exception.event)], states: mention(of: exception.state))
    }
  }

  private var exclusions: [UnhandledException] {
    machine.exclusions.map { exclusion in
      UnhandledException(
        .unspecified, events: [name(exclusion.event)], states: mention(of: exclusion.state),
        if: exclusion.condition)
    }
  }

  private var deferrals: [Deferral] {
    machine.states.indices.filter { !machine.states[$0].deferred.isEmpty }.map { state in
      Deferral(events: machine.states[state].deferred.map(name), states: mention(of: state))
    }
  }

  private func name(_ text: String) -> Name {
    Name(text, at: machine.name.position)
  }

  /// The machine itself is mentioned by no state, which is written `*`.
  private func mention(of state: Int) -> [StateReference] {
    guard state != Self.root else { return [] }
    return [StateReference(machine.states.uniquePath(of: state), at: machine.name.position)]
  }

  private func line(for requirement: Requirement<Int>) -> String {
    let claim: String = requirement.spelled(machine.states.spelling)
    guard let name = requirement.name else { return "require \(claim)" }
    return "require \(Spelling.quoted(name)) \(claim)"
  }
}
