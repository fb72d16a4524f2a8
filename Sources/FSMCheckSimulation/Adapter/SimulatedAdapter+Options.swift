import FSMCheck

extension SimulatedAdapter {
  /// The user's closures and options.
  struct Behaviour {
    let make: @MainActor (FSMWorld) async throws -> Object
    /// Gives the object an event, and answers whether it was accepted, if the object says.
    let deliver: @MainActor (Object, Event, FSMRecorder) async throws -> Bool?
    let readState: @MainActor (Object) async throws -> State?
    var readData: (@MainActor (Object) async throws -> [String: Any?])?
    var isEnabled: (@MainActor (Object, Event) async throws -> Bool)?
    var tearDown: (@MainActor (Object) async -> Void)?

    var resultsAreOutputs: Bool = false
    var acceptanceRules: AcceptanceRules = .init()
    var hasSinkState: Bool = false
  }

  /// Says how the machine rejects an event. Call it again if it has several ways.
  ///
  /// `byEntering` cannot be simulated, and gives an `adapter` finding.
  public func rejects(_ rejection: FSMRejection<State>) -> Self {
    changing { adapter in
      adapter.behaviour.acceptanceRules.add(rejection)
      if rejection.sinkTest != nil { adapter.behaviour.hasSinkState = true }
    }
  }

  /// Shows the machine's variables, by their names in the spec, in place of its state's parts.
  public func data(_ read: @escaping @MainActor (Object) async throws -> [String: Any?]) -> Self {
    changing { $0.behaviour.readData = read }
  }

  /// Takes what `send` returns as its outputs, at the time when it returns.
  ///
  /// An array is several outputs. `nil`, `Void` and a case called `none` are none.
  public func emitsResult() -> Self {
    changing { $0.behaviour.resultsAreOutputs = true }
  }

  /// Says which events may be sent. Any other is never sent, and counts as rejected.
  public func enabled(_ isEnabled: @escaping @MainActor (Object, Event) async throws -> Bool)
    -> Self
  {
    changing { $0.behaviour.isEnabled = isEnabled }
  }

  /// Ends an instance's work before the next one is made.
  public func tearDown(_ finish: @escaping @MainActor (Object) async -> Void) -> Self {
    changing { $0.behaviour.tearDown = finish }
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

  /// Takes this route, whichever is the best.
  package func taking(_ route: ControlRoute) -> Self {
    changing { $0.stage = Stage(route: route) }
  }

  private func changing(_ change: (inout Self) -> Void) -> Self {
    var copy: Self = self
    change(&copy)
    return copy
  }
}
