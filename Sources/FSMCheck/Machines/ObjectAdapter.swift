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
    /// The events that have not led to a sink state. They are kept only where there is one.
    var history: [Event] = []

    init(object: Object, recorder: FSMRecorder) {
      self.object = object
      self.recorder = recorder
    }
  }

  /// The name of the machine in the spec.
  public let name: String
  /// Every event, with one entry for each sample of its arguments.
  public let events: [Event]
  var specNames: SpecNames<State, Event>
  /// Whether the user's closures are given a recorder.
  let hasRecorder: Bool

  let makeObject: (FSMRecorder) async throws -> Object
  /// Gives the object an event, and answers whether it was accepted, if the object says.
  let deliver: (inout Object, Event, FSMRecorder) async throws -> Bool?
  let readState: (Object) async throws -> State?
  var readData: ((Object) async throws -> Fields)?
  var isEnabled: ((Object, Event) async throws -> Bool)?
  /// The last four again, for as long as none of them has to be awaited.
  var synchronous: SynchronousClosures?

  var resultsAreOutputs: Bool = false
  var acceptanceRules: AcceptanceRules = .init()
  /// Each says whether a state is a sink.
  var sinkTests: [(State) -> Bool] = []
  var settleObject: ((Object) async throws -> Void)?
  var tearDownObject: ((Object) async -> Void)?

  package var isolation: AdapterIsolation { specNames.isolation }

  /// Makes a fresh object and lets it settle.
  public func start() async throws -> Instance {
    let recorder = FSMRecorder(
      isConnected: hasRecorder || resultsAreOutputs, takesResults: resultsAreOutputs)
    return try await isolation.perform {
      let object: Object = try await makeObject(recorder)
      try await settleObject?(object)
      return Instance(object: object, recorder: recorder)
    }
  }

  /// Sends an event, lets the object settle, and says whether it was accepted.
  public func send(_ event: Event, to instance: inout Instance) async throws -> Bool? {
    // An escaping closure cannot capture an `inout` parameter.
    var current: Instance = instance
    defer { instance = current }
    return try await isolation.perform { try await sendOnActor(event, to: &current) }
  }

  /// Reads the state and data, and takes what was recorded.
  public func observe(_ instance: Instance) async throws -> FSMSnapshot<State> {
    try await isolation.perform {
      let notes: FSMRecorder.Notes? = instance.recorder.takeNotes()
      let state: State? = try await readState(instance.object)
      let via: [State]? = try notes?.enteredStates(as: State.self)
      var snapshot = FSMSnapshot(
        state: state, via: via, outputs: notes?.outputs.map(FSMSignal.init))
      snapshot.fields = try await readData?(instance.object)
      return snapshot
    }
  }

  /// Runs the tear-down closure, if there is one.
  public func tearDown(_ instance: Instance) async {
    guard let tearDownObject else { return }
    await isolation.perform { await tearDownObject(instance.object) }
  }

  // MARK: - Sending

  private func sendOnActor(_ event: Event, to instance: inout Instance) async throws -> Bool? {
    guard try await isEnabled?(instance.object, event) != false else { return false }

    let answer: Bool? = try await deliverAndSettle(event, to: instance)
    let accepted: Bool? = acceptanceRules.acceptance(answer: answer, recorder: instance.recorder)
    guard !sinkTests.isEmpty else { return accepted }

    if try await isInSink(instance) {
      instance = try await replacement(for: instance)
      return false
    }
    instance.history.append(event)
    return accepted
  }

  private func deliverAndSettle(_ event: Event, to instance: Instance) async throws -> Bool? {
    var answer: Bool?
    do {
      answer = try await deliver(&instance.object, event, instance.recorder)
    } catch {
      answer = try acceptanceRules.answer(forThrown: error)
    }

    try await settleObject?(instance.object)
    return answer
  }

  // MARK: - Sink states

  private func isInSink(_ instance: Instance) async throws -> Bool {
    guard let state = try await readState(instance.object) else { return false }
    return sinkTests.contains { isSink in isSink(state) }
  }

  /// An instance as this one was before its last event, which keeps whatever that event emitted.
  private func replacement(for instance: Instance) async throws -> Instance {
    let lastOutputs: [Signal]? = instance.recorder.takeNotes()?.outputs
    await tearDown(instance)

    let fresh: Instance = try await start()
    for event in instance.history {
      _ = try await deliverAndSettle(event, to: fresh)
    }
    fresh.history = instance.history

    // What was noted during the replay has been observed before.
    _ = fresh.recorder.takeNotes()
    fresh.recorder.note(lastOutputs ?? [])
    return fresh
  }
}
