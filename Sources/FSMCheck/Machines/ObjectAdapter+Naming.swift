extension ObjectAdapter {
  /// The spec's names for a state.
  public func names(of state: State) async -> [String] {
    // Only the user's closure needs the actor.
    guard let customStateNames else { return Reflection.names(of: state) }
    return await isolation.perform { customStateNames(state) }
  }

  /// An event as the spec writes it.
  public func signal(for event: Event) async -> FSMSignal {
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

  /// Builds an event with the closure given for its name, if there is one and the spec has
  /// arguments for it.
  public func event(for signal: FSMSignal) async throws -> Event? {
    let arguments: [String: Value] = signal.signal.arguments
    guard !arguments.isEmpty, let build = eventBuilders[signal.name] else { return nil }
    return try await isolation.perform { try build(FSMArguments(holding: arguments)) }
  }
}
