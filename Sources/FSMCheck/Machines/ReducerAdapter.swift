/// Adapts a function from a state and an event to the next state.
public typealias ReducerAdapter<State, Event> = ObjectAdapter<State, State, Event>

extension ObjectAdapter where Object == State {
  /// Adapts a reducer that returns `nil` to reject an event.
  ///
  /// If it cannot say, add `.rejects(.silently)`.
  @inlinable
  public init(
    _ name: String,
    initial: State,
    events: some Sequence<Event>,
    isolation: (any Actor)? = #isolation,
    reduce: @escaping (State, Event) throws -> State?
  ) {
    self.init(name, initial: initial, events: Array(events), on: isolation, hasRecorder: false) {
      state, event, _ in Self.replace(&state, with: try reduce(state, event))
    }
  }

  /// Adapts a reducer that also has outputs, which it gives to the recorder.
  @inlinable
  public init(
    _ name: String,
    initial: State,
    events: some Sequence<Event>,
    isolation: (any Actor)? = #isolation,
    reduce: @escaping (State, Event, FSMRecorder) throws -> State?
  ) {
    self.init(name, initial: initial, events: Array(events), on: isolation, hasRecorder: true) {
      state, event, recorder in Self.replace(&state, with: try reduce(state, event, recorder))
    }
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
      name, initial: initial, events: Array(events), on: isolation, hasRecorder: false,
      deliver: Self.delivery(by: reduceInto))
    resultsAreOutputs = Result.self != Void.self
  }

  /// Treats the state as an object that the reducer changes.
  @usableFromInline
  init(
    _ name: String,
    initial: State,
    events: [Event],
    on isolation: (any Actor)?,
    hasRecorder: Bool,
    deliver: @escaping (inout State, Event, FSMRecorder) throws -> Bool?
  ) {
    self.init(
      name: name,
      events: events,
      isolation: AdapterIsolation(isolation),
      hasRecorder: hasRecorder,
      makeObject: { _ in initial },
      synchronous: SynchronousClosures(deliver: deliver, readState: { $0 }, objectAsState: { $0 })
    )
  }

  /// Returns whether the event was accepted.
  @inlinable
  static func replace(_ state: inout State, with next: State?) -> Bool {
    guard let next else { return false }
    state = next
    return true
  }
}
