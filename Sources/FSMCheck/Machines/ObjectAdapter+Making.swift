extension ObjectAdapter {
  /// Adapts an object. If `send` returns a `Bool`, that says whether the event was accepted.
  public init<Answer>(
    _ name: String, events: some Sequence<Event>, isolation: (any Actor)? = #isolation,
    make: @escaping () throws -> Object, send: @escaping (inout Object, Event) throws -> Answer,
    state: @escaping (Object) throws -> State?
  ) {
    self.init(
      name, Array(events), Home(isolation), recordsOutputs: false, { _ in try make() }, send, state)
    immediate = Self.immediate(send, state)
  }

  /// Adapts an object whose callbacks report outputs, states passed through or rejections to a recorder.
  public init<Answer>(
    _ name: String, events: some Sequence<Event>, isolation: (any Actor)? = #isolation,
    make: @escaping (FSMRecorder) throws -> Object,
    send: @escaping (inout Object, Event) throws -> Answer,
    state: @escaping (Object) throws -> State?
  ) {
    self.init(name, Array(events), Home(isolation), recordsOutputs: true, make, send, state)
    immediate = Self.immediate(send, state)
  }

  /// Adapts an actor, or any object that has to be awaited.
  public init<Answer>(
    _ name: String, events: some Sequence<Event>, isolation: (any Actor)? = #isolation,
    make: @escaping @Sendable () async throws -> Object,
    send: @escaping @Sendable (inout Object, Event) async throws -> Answer,
    state: @escaping @Sendable (Object) async throws -> State?
  ) {
    self.init(
      name, Array(events), Home(isolation), recordsOutputs: false, { _ in try await make() }, send,
      state)
  }

  /// Adapts an actor whose callbacks report to a recorder.
  public init<Answer>(
    _ name: String, events: some Sequence<Event>, isolation: (any Actor)? = #isolation,
    make: @escaping @Sendable (FSMRecorder) async throws -> Object,
    send: @escaping @Sendable (inout Object, Event) async throws -> Answer,
    state: @escaping @Sendable (Object) async throws -> State?
  ) {
    self.init(name, Array(events), Home(isolation), recordsOutputs: true, make, send, state)
  }

  private static func immediate<Answer>(
    _ send: @escaping (inout Object, Event) throws -> Answer,
    _ state: @escaping (Object) throws -> State?
  ) -> Immediate {
    Immediate(
      deliver: { object, event, _ in acceptance(in: try send(&object, event)) }, read: state)
  }

  private static func acceptance<Answer>(in answer: Answer) -> Bool? {
    Answer.self == Bool.self || Answer.self == Bool?.self ? answer as? Bool : nil
  }

  private init<Answer>(
    _ name: String, _ events: [Event], _ home: Home, recordsOutputs: Bool,
    _ make: @escaping (FSMRecorder) async throws -> Object,
    _ send: @escaping (inout Object, Event) async throws -> Answer,
    _ state: @escaping (Object) async throws -> State?
  ) {

    self.init(
      name: name, events: events, home: home, make: make,
      deliver: { object, event, _ in
        Self.acceptance(in: try await send(&object, event))
      }, read: state, recordsOutputs: recordsOutputs)
  }
}
