/// Adapts a machine that is changed in place: a class, a struct, an actor or a `@MainActor` object.
///
/// Its closures run where they were written, so those written on the main actor may use it freely.
public struct ObjectAdapter<Object, State, Event>: MachineAdapter, IsolatedAdapter,
  @unchecked Sendable
{
  /// A running object, with what has been recorded of it.
  public final class Instance {
    var object: Object
    let recorder: FSMRecorder
    /// What it has accepted, kept only where a sink state makes a replay necessary.
    var history: [Event] = []

    init(object: Object, recorder: FSMRecorder) {
      (self.object, self.recorder) = (object, recorder)
    }
  }

  /// The name of the machine in the spec.
  public let name: String
  /// Every event, with one entry for each sample of its arguments.
  public let events: [Event]
  let home: Home

  let make: (FSMRecorder) async throws -> Object
  let deliver: (inout Object, Event, FSMRecorder) async throws -> Bool?
  let read: (Object) async throws -> State?
  var recordsOutputs: Bool
  var rejections: [FSMRejection<State>.Way] = []
  var readData: ((Object) async throws -> [String: Any?])?
  var settle: ((Object) async throws -> Void)?
  var finish: ((Object) async -> Void)?
  var nameState: ((State) -> Any)?
  var nameEvent: ((Event) -> Any)?
  var builders: [String: (FSMArguments) throws -> Event] = [:]
  /// Whether an event is the state to enter, and so is named like one.
  var eventsAreStates: Bool = false
  var immediate: Immediate?

  /// Makes a fresh object and lets it settle.
  public func start() async throws -> Instance {
    let recorder = FSMRecorder()
    return try await home {
      let object: Object = try await make(recorder)
      try await settle?(object)
      return Instance(object: object, recorder: recorder)
    }
  }

  /// Sends an event, lets the object settle, and says whether it was accepted.
  public func send(_ event: Event, to instance: inout Instance) async throws -> Bool? {

    var held: Instance = instance
    defer { instance = held }
    return try await home { try await sendAtHome(event, to: &held) }
  }

  private func sendAtHome(_ event: Event, to instance: inout Instance) async throws -> Bool? {
    var accepted: Bool?
    do { accepted = try await deliver(&instance.object, event, instance.recorder) } catch {
      accepted = try acceptance(after: error)
    }
    try await settle?(instance.object)
    accepted = acceptance(accepted, instance.recorder)
    let sinks: [(State) -> Bool] = rejections.compactMap {
      if case .byEntering(let isSink) = $0 { isSink } else { nil }
    }
    guard !sinks.isEmpty else { return accepted }
    guard let state = try await read(instance.object), sinks.contains(where: { $0(state) }) else {
      instance.history.append(event)
      return accepted
    }
    instance = try await replaying(instance)
    return false
  }

  /// A rejection, if the error is one.
  func acceptance(after error: any Error) throws -> Bool {
    for case .byThrowing(let test) in rejections where test(error) { return false }
    throw error
  }

  /// Whether an event was accepted, from what sending it said and from the ways in which the machine rejects.
  func acceptance(_ said: Bool?, _ recorder: FSMRecorder) -> Bool? {
    guard !(recordsOutputs && recorder.takeRejection()), said != false else { return false }
    if rejections.contains(where: { if case .silently = $0 { true } else { false } }) { return nil }
    return rejections.isEmpty ? said : true
  }

  /// Reads the state and data, and takes what was recorded.
  public func observe(_ instance: Instance) async throws -> FSMSnapshot<State> {
    try await home {
      var snapshot: FSMSnapshot<State> = try recorded(by: instance.recorder)
      snapshot.state = try await read(instance.object)
      snapshot.data = try await readData?(instance.object).mapValues(Reflection.value)
      return snapshot
    }
  }

  func recorded(by recorder: FSMRecorder) throws -> FSMSnapshot<State> {
    guard recordsOutputs else { return FSMSnapshot() }
    let notes: FSMRecorder.Notes = recorder.takeNotes()
    let via: [State]? = try notes.entered?.map { entered in
      guard let state = entered as? State else {
        throw AdapterMisuse(
          description:
            "the recorder's entered(_:) was given \(type(of: entered)), but the states are \(State.self)"
        )
      }
      return state
    }
    return FSMSnapshot(via: via, outputs: notes.outputs)
  }

  /// Runs the tear-down closure, if there is one.
  public func tearDown(_ instance: Instance) async {
    if let finish { await home { await finish(instance.object) } }
  }

  /// The spec's names for a state.
  public func names(of state: State) async -> [String] {
    nameState == nil ? namesAtHome(state) : await home { namesAtHome(state) }
  }

  var namesAtHome: (State) -> [String] {
    nameState.map { name in { Reflection.names(of: name($0)) } } ?? Reflection.names
  }

  /// An event as the spec writes it.
  public func signal(for event: Event) async -> FSMSignal {
    if let nameEvent {
      let named: FSMSignal = await home { Reflection.signal(for: nameEvent(event)) }
      return named.arguments.isEmpty && !eventsAreStates
        ? FSMSignal(named.name, arguments: Reflection.signal(for: event).arguments) : named
    }
    guard eventsAreStates, let state = event as? State else { return Reflection.signal(for: event) }
    return FSMSignal(await names(of: state).joined(separator: "."))
  }

  /// Builds an event with the closure given for its name, if there is one and the spec has arguments for it.
  public func event(for signal: FSMSignal) async throws -> Event? {
    guard !signal.arguments.isEmpty, let build = builders[signal.name] else { return nil }
    return try await home { try build(FSMArguments(signal.arguments)) }
  }

  /// An instance as the sunk one was before its last event, which keeps whatever that event emitted.
  private func replaying(_ sunk: Instance) async throws -> Instance {
    let emitted: [FSMSignal] = sunk.recorder.takeNotes().outputs
    await tearDown(sunk)
    let fresh: Instance = try await start()
    for event in sunk.history {
      do { _ = try await deliver(&fresh.object, event, fresh.recorder) } catch {
        _ = try acceptance(after: error)
      }
      try await settle?(fresh.object)
    }
    fresh.history = sunk.history
    _ = fresh.recorder.takeNotes()
    fresh.recorder.emit(emitted)
    return fresh
  }
}
