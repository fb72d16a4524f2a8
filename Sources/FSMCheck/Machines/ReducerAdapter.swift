/// Adapts a function from a state and an event to the next state.
public typealias ReducerAdapter<State, Event> = ObjectAdapter<State, State, Event>

extension ObjectAdapter where Object == State {
  /// Adapts a reducer that returns `nil` to reject an event.
  ///
  /// If it cannot say, add `.rejects(.silently)`.
  public init(
    _ name: String,
    initial: State,
    events: some Sequence<Event>,
    isolation: (any Actor)? = #isolation,
    reduce: @escaping (State, Event) throws -> State?
  ) {
    self.init(
      name: name,
      events: Array(events),
      isolation: AdapterIsolation(isolation),
      hasRecorder: false,
      makeObject: { _ in initial },
      synchronous: Self.closures { state, event, _ in try reduce(state, event) }
    )
  }

  /// Adapts a reducer that also has outputs, which it gives to the recorder.
  public init(
    _ name: String,
    initial: State,
    events: some Sequence<Event>,
    isolation: (any Actor)? = #isolation,
    reduce: @escaping (State, Event, FSMRecorder) throws -> State?
  ) {
    self.init(
      name: name,
      events: Array(events),
      isolation: AdapterIsolation(isolation),
      hasRecorder: true,
      makeObject: { _ in initial },
      synchronous: Self.closures(reducingBy: reduce)
    )
  }

  /// Treats the state as an object that the reducer replaces.
  private static func closures(
    reducingBy reduce: @escaping (State, Event, FSMRecorder) throws -> State?
  ) -> SynchronousClosures {
    SynchronousClosures(
      deliver: { state, event, recorder in
        guard let next = try reduce(state, event, recorder) else { return false }
        state = next
        return true
      },
      readState: { state in state }
    )
  }
}
