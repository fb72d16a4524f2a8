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

  /// Adapts a reducer that changes its state in place. What it returns, unless `Void`, is its
  /// outputs.
  ///
  /// A trailing closure that could be either this or a `reduce` is a `reduce`.
  @_disfavoredOverload
  public init<Result>(
    _ name: String,
    initial: State,
    events: some Sequence<Event>,
    isolation: (any Actor)? = #isolation,
    reduceInto: @escaping (inout State, Event) throws -> Result
  ) {
    self.init(
      name: name,
      events: Array(events),
      isolation: AdapterIsolation(isolation),
      hasRecorder: false,
      makeObject: { _ in initial },
      synchronous: SynchronousClosures(deliver: Self.delivery(by: reduceInto), readState: { $0 })
    )
    resultsAreOutputs = Result.self != Void.self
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
