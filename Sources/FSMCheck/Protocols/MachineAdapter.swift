/// Drives a state machine: makes a fresh instance, sends it an event, and observes it.
///
/// Most machines need no conformance of their own: see `ReducerAdapter`, `ObjectAdapter` and
/// `EnterStateAdapter`.
public protocol MachineAdapter<State, Event>: FSMAdapter {
  /// The running machine.
  associatedtype Instance
  /// What the machine says that it is in.
  associatedtype State
  /// What the machine is sent.
  associatedtype Event

  /// Every event, with one entry for each sample of its arguments.
  var events: [Event] { get }

  /// Makes an instance that shares nothing with an earlier one.
  func start() async throws -> Instance

  /// Sends an event and waits for its effects.
  ///
  /// - Returns: Whether it was accepted, or `nil` if there is no telling.
  func send(_ event: Event, to instance: inout Instance) async throws -> Bool?

  /// Looks at an instance. This is called once after the start and once after each event.
  func observe(_ instance: Instance) async throws -> FSMSnapshot<State>

  /// Ends an instance's work. By default this does nothing.
  func tearDown(_ instance: Instance) async

  /// The spec's names for a state, one for each active region.
  ///
  /// By default it is named by its case or its type.
  func names(of state: State) async -> [String]

  /// An event as the spec writes it.
  ///
  /// By default that is its case or type, with its labelled values as arguments.
  func signal(for event: Event) async -> FSMSignal

  /// Builds an event from the spec's arguments.
  ///
  /// The default, `nil`, picks the matching one of `events`.
  func event(for signal: FSMSignal) async throws -> Event?
}

extension MachineAdapter {
  /// Does nothing.
  public func tearDown(_ instance: Instance) async {}

  /// Names a state by its case or its type.
  public func names(of state: State) async -> [String] {
    Reflection.names(of: state)
  }

  /// Names an event by its case or its type.
  public func signal(for event: Event) async -> FSMSignal {
    FSMSignal(Reflection.signal(for: event))
  }

  /// Leaves the choice to `events`.
  public func event(for signal: FSMSignal) async throws -> Event? {
    nil
  }
}
