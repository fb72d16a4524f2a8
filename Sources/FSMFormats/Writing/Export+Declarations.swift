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
    spec.exceptions = exceptions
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
    let position: SourcePosition = machine.name.position
    return machine.exceptions.filter { $0.policy != .rejected }.map { exception in
      let state = StateReference(machine.states.uniquePath(of: exception.state), at: position)
      return UnhandledException(
        exception.policy,
        events: [Name(exception.event, at: position)],
        states: exception.state == Self.root ? [] : [state])
    }
  }

  private func line(for requirement: Requirement<Int>) -> String {
    let claim: String = requirement.spelled(machine.states.spelling)
    guard let name = requirement.name else { return "require \(claim)" }
    return "require \(Spelling.quoted(name)) \(claim)"
  }
}
