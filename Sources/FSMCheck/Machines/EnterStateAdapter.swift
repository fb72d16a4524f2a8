/// Adapts a machine that has no events, only "enter that state". The target's name is the event.
public typealias EnterStateAdapter<Object, State> = ObjectAdapter<Object, State, State>

extension ObjectAdapter where Event == State {
  /// Adapts a machine that is told which state to enter.
  ///
  /// If `enter` returns a `Bool`, that says whether it did.
  public init<Answer>(
    _ name: String,
    states: some Sequence<State>,
    isolation: (any Actor)? = #isolation,
    make: @escaping () throws -> Object,
    enter: @escaping (inout Object, State) throws -> Answer,
    state: @escaping (Object) throws -> State?
  ) {
    self.init(name, events: states, isolation: isolation, make: make, send: enter, state: state)
    specNames.eventsAreStates = true
  }

  /// The same, for a machine whose callbacks report to a recorder.
  public init<Answer>(
    _ name: String,
    states: some Sequence<State>,
    isolation: (any Actor)? = #isolation,
    make: @escaping (FSMRecorder) throws -> Object,
    enter: @escaping (inout Object, State) throws -> Answer,
    state: @escaping (Object) throws -> State?
  ) {
    self.init(name, events: states, isolation: isolation, make: make, send: enter, state: state)
    specNames.eventsAreStates = true
  }
}
