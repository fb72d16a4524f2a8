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
      var signal: FSMSignal = await isolation.perform { Reflection.signal(for: nameEvent(event)) }
      if signal.arguments.isEmpty, !eventsAreStates {
        signal.arguments = Reflection.signal(for: event).arguments
      }
      return signal
    }

    if eventsAreStates, let state = event as? State {
      return FSMSignal(await names(of: state).joined(separator: "."))
    }
    return Reflection.signal(for: event)
  }

  /// Builds an event with the closure given for its name, if there is one and the spec has
  /// arguments for it.
  public func event(for signal: FSMSignal) async throws -> Event? {
    guard !signal.arguments.isEmpty, let build = eventBuilders[signal.name] else { return nil }
    return try await isolation.perform { try build(FSMArguments(signal.arguments)) }
  }
}
