extension ObjectAdapter {
  /// Says how the machine rejects an event. Call it again if it has several ways.
  public func rejects(_ rejection: FSMRejection<State>) -> Self {
    changing { adapter in
      adapter.acceptanceRules.add(rejection)
      if let isSink = rejection.sinkTest { adapter.sinkTests.append(isSink) }
    }
  }

  /// Shows the machine's variables, by their names in the spec, in place of its state's parts.
  public func data(_ read: @escaping (Object) throws -> [String: Any?]) -> Self {
    func readData(of object: Object) throws -> Fields {
      Reflection.fields(of: try read(object))
    }
    return changing { adapter in
      adapter.readData = readData
      adapter.synchronous?.readData = readData
    }
  }

  /// Shows an actor's variables, by their names in the spec.
  public func data(_ read: @escaping @Sendable (Object) async throws -> [String: Any?]) -> Self {
    changing { adapter in
      adapter.readData = { object in Reflection.fields(of: try await read(object)) }
      adapter.synchronous = nil
    }
  }

  /// Takes what `send` returns as its outputs, and not as whether it accepted the event.
  ///
  /// An array is several outputs. `nil`, `Void` and a case called `none` are none.
  public func emitsResult() -> Self {
    changing { $0.resultsAreOutputs = true }
  }

  /// Says which events may be sent. Any other is never sent, and counts as rejected.
  public func enabled(_ isEnabled: @escaping (Object, Event) throws -> Bool) -> Self {
    changing { adapter in
      adapter.isEnabled = isEnabled
      adapter.synchronous?.isEnabled = isEnabled
    }
  }

  /// Says which events may be sent to an actor.
  public func enabled(_ isEnabled: @escaping @Sendable (Object, Event) async throws -> Bool) -> Self
  {
    changing { adapter in
      adapter.isEnabled = isEnabled
      adapter.synchronous = nil
    }
  }

  /// Waits, after the start and after each event, until the machine's effects have been fed back.
  public func settle(_ wait: @escaping @Sendable (Object) async throws -> Void) -> Self {
    changing { $0.settleObject = wait }
  }

  /// Ends an instance's work before the next one is made.
  public func tearDown(_ finish: @escaping @Sendable (Object) async -> Void) -> Self {
    changing { $0.tearDownObject = finish }
  }

  /// Names states another way.
  ///
  /// Return a string, a value to name by its case or type, or an array for several regions.
  public func namingStates(_ name: @escaping (State) -> Any) -> Self {
    changing { $0.specNames.nameStates(by: name) }
  }

  /// Names events another way.
  ///
  /// Return a string, an `FSMSignal`, or a value to name by its case or type.
  public func namingEvents(_ name: @escaping (Event) -> Any) -> Self {
    changing { $0.specNames.nameEvent = name }
  }

  /// Builds an event from whatever arguments the spec gives, in place of picking a sample.
  public func event(_ name: String, build: @escaping (FSMArguments) throws -> Event) -> Self {
    changing { $0.specNames.eventBuilders[name] = build }
  }

  private func changing(_ change: (inout Self) -> Void) -> Self {
    var copy: Self = self
    change(&copy)
    return copy
  }
}
