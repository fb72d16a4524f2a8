@_exported import FSMCheck

/// Adapts code that has tasks, timers or calls in flight.
///
/// All its tasks run under one scheduler and in virtual time, so it needs no `settle`, and fsmcheck
/// can wait, answer calls late, and try the orders in which the tasks may run.
public struct SimulatedAdapter<Object, State, Event>: MachineAdapter, @unchecked Sendable {
  /// The name of the machine in the spec.
  public let name: String
  /// Every event, with one entry for each sample of its arguments.
  public let events: [Event]

  var behaviour: Behaviour
  var specNames: SpecNames<State, Event> = .init(isolation: AdapterIsolation(MainActor.shared))
  var stage: Stage = .init()

  /// Adapts an object. If `send` returns a `Bool`, that says whether the event was accepted.
  ///
  /// Each `send` runs as a task of its own, and may stay suspended. `make` and `state` may await
  /// too, but not a call or a sleep.
  public init<Answer>(
    _ name: String,
    events: some Sequence<Event>,
    make: @escaping @MainActor (FSMWorld) async throws -> Object,
    send: @escaping @MainActor (Object, Event) async throws -> Answer,
    state: @escaping @MainActor (Object) async throws -> State?
  ) {
    self.name = name
    self.events = Array(events)
    behaviour = Behaviour(
      make: make,
      deliver: { object, event, recorder in recorder.acceptance(in: try await send(object, event))
      },
      readState: state
    )
  }

  /// Makes a fresh object in a world of its own, and runs it until it is at rest.
  public func start() async throws -> Instance {
    try await start(following: nil)
  }

  /// Sends an event, runs the object until it is at rest, and says whether it was accepted.
  public func send(_ event: Event, to instance: inout Instance) async throws -> Bool? {
    try await make(.send(event), on: instance, following: nil)
  }

  /// Reads the state and data, and takes what was recorded.
  public func observe(_ instance: Instance) async throws -> FSMSnapshot<State> {
    try await instance.observe().value
  }

  /// Runs the tear-down closure, if there is one, and lets the object's tasks end.
  public func tearDown(_ instance: Instance) async {
    await instance.end()
  }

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

extension SimulatedAdapter: SimulatingAdapter, IsolatedAdapter {
  package var isolation: AdapterIsolation { AdapterIsolation(MainActor.shared) }

  package var note: String? {
    get async {
      guard (try? await stage.executors().route) == .hooks else { return nil }
      return "simulated on the hook route: only world.clock is virtual, and some races are missed"
    }
  }

  package func start(following schedule: Schedule?) async throws -> Instance {
    try await Instance(of: self, following: schedule)
  }

  package func make(_ move: Move<Event>, on instance: Instance, following schedule: Schedule?)
    async throws -> Bool?
  {
    try await instance.make(Serialized(move), following: schedule)
  }
}

/// Makes an adapter's executors when its first instance needs them.
@MainActor final class Stage {
  private let route: ControlRoute?
  private var made: Executors?

  /// - Parameter route: By default it is the best that passes the self-test.
  nonisolated init(route: ControlRoute? = nil) {
    self.route = route
  }

  func executors() throws -> Executors {
    let executors: Executors = try made ?? Executors(route: route ?? SelfTest.bestRoute())
    made = executors
    return executors
  }
}
