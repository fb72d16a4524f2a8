extension ObjectAdapter {
  /// Adapts an object. If `send` returns a `Bool`, that says whether the event was accepted.
  public init<Answer>(
    _ name: String,
    events: some Sequence<Event>,
    isolation: (any Actor)? = #isolation,
    make: @escaping () throws -> Object,
    send: @escaping (inout Object, Event) throws -> Answer,
    state: @escaping (Object) throws -> State?
  ) {
    self.init(
      name: name,
      events: Array(events),
      isolation: AdapterIsolation(isolation),
      hasRecorder: false,
      makeObject: { _ in try make() },
      synchronous: SynchronousClosures(deliver: Self.delivery(by: send), readState: state)
    )
  }

  /// Adapts an object whose callbacks report outputs, states passed through or rejections to a
  /// recorder.
  public init<Answer>(
    _ name: String,
    events: some Sequence<Event>,
    isolation: (any Actor)? = #isolation,
    make: @escaping (FSMRecorder) throws -> Object,
    send: @escaping (inout Object, Event) throws -> Answer,
    state: @escaping (Object) throws -> State?
  ) {
    self.init(
      name: name,
      events: Array(events),
      isolation: AdapterIsolation(isolation),
      hasRecorder: true,
      makeObject: make,
      synchronous: SynchronousClosures(deliver: Self.delivery(by: send), readState: state)
    )
  }

  /// Adapts an actor, or any object that has to be awaited.
  public init<Answer>(
    _ name: String,
    events: some Sequence<Event>,
    isolation: (any Actor)? = #isolation,
    make: @escaping @Sendable () async throws -> Object,
    send: @escaping @Sendable (inout Object, Event) async throws -> Answer,
    state: @escaping @Sendable (Object) async throws -> State?
  ) {
    self.init(
      name: name,
      events: Array(events),
      specNames: SpecNames(isolation: AdapterIsolation(isolation)),
      hasRecorder: false,
      makeObject: { _ in try await make() },
      deliver: Self.delivery(byAwaiting: send),
      readState: state
    )
  }

  /// Adapts an actor whose callbacks report to a recorder.
  public init<Answer>(
    _ name: String,
    events: some Sequence<Event>,
    isolation: (any Actor)? = #isolation,
    make: @escaping @Sendable (FSMRecorder) async throws -> Object,
    send: @escaping @Sendable (inout Object, Event) async throws -> Answer,
    state: @escaping @Sendable (Object) async throws -> State?
  ) {
    self.init(
      name: name,
      events: Array(events),
      specNames: SpecNames(isolation: AdapterIsolation(isolation)),
      hasRecorder: true,
      makeObject: make,
      deliver: Self.delivery(byAwaiting: send),
      readState: state
    )
  }

  /// Gives both ways of sending the same closures.
  init(
    name: String,
    events: [Event],
    isolation: AdapterIsolation,
    hasRecorder: Bool,
    makeObject: @escaping (FSMRecorder) throws -> Object,
    synchronous: SynchronousClosures
  ) {
    self.init(
      name: name,
      events: events,
      specNames: SpecNames(isolation: isolation),
      hasRecorder: hasRecorder,
      makeObject: makeObject,
      deliver: synchronous.deliver,
      readState: synchronous.readState,
      synchronous: synchronous
    )
  }

  static func delivery<Answer>(
    by send: @escaping (inout Object, Event) throws -> Answer
  ) -> (inout Object, Event, FSMRecorder) throws -> Bool? {
    { object, event, recorder in recorder.acceptance(in: try send(&object, event)) }
  }

  private static func delivery<Answer>(
    byAwaiting send: @escaping (inout Object, Event) async throws -> Answer
  ) -> (inout Object, Event, FSMRecorder) async throws -> Bool? {
    { object, event, recorder in recorder.acceptance(in: try await send(&object, event)) }
  }
}
