extension ObjectAdapter: SynchronousAdapter {
  /// The closures that send an event and look at the result, where none has to be awaited.
  struct SynchronousClosures {
    let deliver: (inout Object, Event, FSMRecorder) throws -> Bool?
    let readState: (Object) throws -> State?
    var readData: ((Object) throws -> Fields)?
    var isEnabled: ((Object, Event) throws -> Bool)?
  }

  func makeSynchronousPath() -> (any SynchronousPath)? {
    // Settling waits, and so does making the instance that replaces one in a sink state.
    guard let synchronous, settleObject == nil, sinkTests.isEmpty else { return nil }
    return Path(self, synchronous)
  }

  /// The steps of `send` and `observe`, in the same order. A test holds the two ways equal.
  ///
  /// This is a class that builds no `FSMSnapshot`, as looking up the layout of a generic struct
  /// costs as much as the rest of a step.
  private final class Path: SynchronousPath {
    private let events: [Event]
    private let deliver: (inout Object, Event, FSMRecorder) throws -> Bool?
    private let readState: (Object) throws -> State?
    private let readData: ((Object) throws -> Fields)?
    private let isEnabled: ((Object, Event) throws -> Bool)?
    private let acceptanceRules: AcceptanceRules
    private let view: (State) -> StateView
    private let customNames: ((State) -> [String])?

    init(_ adapter: ObjectAdapter, _ closures: SynchronousClosures) {
      self.events = adapter.events
      self.deliver = closures.deliver
      self.readState = closures.readState
      self.readData = closures.readData
      self.isEnabled = closures.isEnabled
      self.acceptanceRules = adapter.acceptanceRules
      self.view = StateView.reader(readsData: closures.readData == nil)
      self.customNames = adapter.specNames.customStateNames
    }

    func sender(to instance: Any) -> SynchronousSender? {
      guard let instance = instance as? Instance else { return nil }

      return { eventIndex in
        let accepted: Bool? = try self.send(self.events[eventIndex], to: instance)
        return try self.observe(instance, accepted: accepted)
      }
    }

    private func send(_ event: Event, to instance: Instance) throws -> Bool? {
      if let isEnabled, try !isEnabled(instance.object, event) { return false }

      var answer: Bool?
      do {
        answer = try deliver(&instance.object, event, instance.recorder)
      } catch {
        answer = try acceptanceRules.answer(forThrown: error)
      }
      return acceptanceRules.acceptance(answer: answer, recorder: instance.recorder)
    }

    private func observe(_ instance: Instance, accepted: Bool?) throws -> MachineReply {
      var reply = MachineReply(accepted: accepted)
      if let notes = instance.recorder.takeNotes() {
        reply.via = try notes.enteredStates(as: State.self)?.flatMap {
          customNames?($0) ?? view($0).names
        }
        reply.outputs = notes.outputs
      }
      if let state = try readState(instance.object) {
        let own: StateView = view(state)
        reply.states = customNames?(state) ?? own.names
        reply.fields = own.data
        if let shape = own.shape, reply.states == own.names { reply.shape = shape }
      }
      if let readData { reply.fields = try readData(instance.object) }
      return reply
    }
  }
}
