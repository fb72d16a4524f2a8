extension ObjectAdapter {
  /// The spec's names for a state.
  public func names(of state: State) async -> [String] {
    await specNames.names(of: state)
  }

  /// An event as the spec writes it.
  public func signal(for event: Event) async -> FSMSignal {
    await specNames.signal(for: event)
  }

  /// Builds an event with the closure given for its name, if there is one and the spec has
  /// arguments for it.
  public func event(for signal: FSMSignal) async throws -> Event? {
    try await specNames.event(for: signal)
  }
}
