/// Translates between a machine's states and events and the spec's names for them.
package struct SpecNames<State, Event> {
  /// Where the user's closures have to run.
  let isolation: AdapterIsolation
  /// Whether an event is the state to enter, and so is named like one.
  var eventsAreStates: Bool = false
  package var nameEvent: ((Event) -> Any)?
  package var eventBuilders: [String: (FSMArguments) throws -> Event] = [:]
  private(set) var customStateNames: ((State) -> [String])?

  package init(isolation: AdapterIsolation) {
    self.isolation = isolation
  }

  package mutating func nameStates(by name: @escaping (State) -> Any) {
    customStateNames = { state in Reflection.names(of: name(state)) }
  }

  package func names(of state: State) async -> [String] {
    // Only the user's closure needs the actor.
    guard let customStateNames else { return Reflection.names(of: state) }
    return await isolation.perform { customStateNames(state) }
  }

  package func signal(for event: Event) async -> FSMSignal {
    if let nameEvent {
      var signal: Signal = await isolation.perform { Reflection.signal(for: nameEvent(event)) }
      if signal.arguments.isEmpty, !eventsAreStates {
        signal.fields = Reflection.signal(for: event).fields
      }
      return FSMSignal(signal)
    }

    if eventsAreStates, let state = event as? State {
      return FSMSignal(await names(of: state).joined(separator: "."))
    }
    return FSMSignal(Reflection.signal(for: event))
  }

  /// There is none unless it has a builder, and the spec has arguments for it.
  package func event(for signal: FSMSignal) async throws -> Event? {
    let arguments: [String: Value] = signal.signal.arguments
    guard !arguments.isEmpty, let build = eventBuilders[signal.name] else { return nil }
    return try await isolation.perform { try build(FSMArguments(holding: arguments)) }
  }
}
