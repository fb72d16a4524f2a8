/// Adapts a function from a state and an event to the next state.
public typealias ReducerAdapter<State, Event> = ObjectAdapter<State, State, Event>

extension ObjectAdapter where Object == State {
  /// Adapts a reducer that returns `nil` to reject an event. If it cannot say, add `.rejects(.silently)`.
  public init(
    _ name: String, initial: State, events: some Sequence<Event>,
    isolation: (any Actor)? = #isolation,
    reduce: @escaping (State, Event) throws -> State?
  ) {
    self.init(name, initial: initial, events: events, isolation: isolation) { state, event, _ in
      try reduce(state, event)
    }
    recordsOutputs = false
  }

  /// Adapts a reducer that also has outputs, which it gives to the recorder.
  public init(
    _ name: String, initial: State, events: some Sequence<Event>,
    isolation: (any Actor)? = #isolation,
    reduce: @escaping (State, Event, FSMRecorder) throws -> State?
  ) {
    func deliver(_ state: inout State, _ event: Event, _ recorder: FSMRecorder) throws -> Bool? {
      guard let next = try reduce(state, event, recorder) else { return false }
      state = next
      return true
    }
    self.init(
      name: name, events: Array(events), home: Home(isolation), make: { _ in initial },
      deliver: deliver, read: { $0 },
      recordsOutputs: true)
    immediate = Immediate(deliver: deliver, read: { $0 })
  }
}
