/// Adapts a machine that is changed in place: a class, a struct, an actor or a `@MainActor` object.
///
/// Its closures run where they were written, so those written on the main actor may use it freely.
public struct ObjectAdapter<Object, State, Event>: MachineAdapter, IsolatedAdapter, @unchecked Sendable {
  /// A running object, with what has been recorded of it.
  public struct Instance {
    var object: Object
    let recorder: FSMRecorder
    /// What it has accepted, kept only where a sink state makes a replay necessary.
    var history: [Event] = []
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

  /// Makes a fresh object and lets it settle.
  public func start() async throws -> Instance {
    let recorder: FSMRecorder = FSMRecorder()
    return try await home {
      let object: Object = try await make(recorder)
      try await settle?(object)
      return Instance(object: object, recorder: recorder)
    }
  }

  /// Sends an event, lets the object settle, and says whether it was accepted.
  public func send(_ event: Event, to instance: inout Instance) async throws -> Bool? {
    guard home.actor != nil else { return try await sendAtHome(event, to: &instance) }
    var held: Instance = instance
    defer { instance = held }
    return try await home { try await sendAtHome(event, to: &held) }
  }

  private func sendAtHome(_ event: Event, to instance: inout Instance) async throws -> Bool? {
    var accepted: Bool?
    do { accepted = try await deliver(&instance.object, event, instance.recorder) } catch {
      guard isRejection(error) else { throw error }
      accepted = false
    }
    try await settle?(instance.object)
    if recordsOutputs, instance.recorder.takeRejection() { accepted = false }
    for way in rejections {
      switch way {
      case .silently: if accepted == true { accepted = nil }
      case .byCallback, .byThrowing: accepted = accepted ?? true
      case .byEntering(let isSink):
        guard let state = try await read(instance.object), isSink(state) else {
          instance.history.append(event)
          accepted = accepted ?? true
          continue
        }
        instance = try await replaying(instance)
        accepted = false
      }
    }
    return accepted
  }

  /// Reads the state and data, and takes what was recorded.
  public func observe(_ instance: Instance) async throws -> FSMSnapshot<State> {
    var snapshot: FSMSnapshot<State> = try await home {
      FSMSnapshot(
        state: try await read(instance.object), data: try await readData?(instance.object).mapValues(Reflection.value))
    }
    guard recordsOutputs else { return snapshot }
    let notes: FSMRecorder.Notes = instance.recorder.takeNotes()
    snapshot.outputs = notes.outputs
    snapshot.via = try notes.entered?.map { entered in
      guard let state = entered as? State else {
        throw AdapterMisuse(
          description: "the recorder's entered(_:) was given \(type(of: entered)), but the states are \(State.self)")
      }
      return state
    }
    return snapshot
  }

  /// Runs the tear-down closure, if there is one.
  public func tearDown(_ instance: Instance) async {
    if let finish { await home { await finish(instance.object) } }
  }

  /// The spec's names for a state.
  public func names(of state: State) async -> [String] {
    guard let nameState else { return Reflection.names(of: state) }
    return await home { Reflection.names(of: nameState(state)) }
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

  private func isRejection(_ error: any Error) -> Bool {
    for case .byThrowing(let test) in rejections where test(error) { return true }
    return false
  }

  /// An instance as the sunk one was before its last event, which keeps whatever that event emitted.
  private func replaying(_ sunk: Instance) async throws -> Instance {
    let emitted: [FSMSignal] = sunk.recorder.takeNotes().outputs
    await tearDown(sunk)
    var fresh: Instance = try await start()
    for event in sunk.history {
      do { _ = try await deliver(&fresh.object, event, fresh.recorder) } catch {
        guard isRejection(error) else { throw error }
      }
      try await settle?(fresh.object)
    }
    fresh.history = sunk.history
    _ = fresh.recorder.takeNotes()
    fresh.recorder.emit(emitted)
    return fresh
  }
}
