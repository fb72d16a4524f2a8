extension ObjectAdapter: SynchronousAdapter {
  /// The closures that send an event and look at the result, where none has to be awaited.
  struct SynchronousClosures {
    let deliver: (inout Object, Event, FSMRecorder) throws -> Bool?
    let readState: (Object) throws -> State?
    /// Where the object is the state, this spares making an optional of it, which is slow for a type
    /// that is not known.
    var objectAsState: ((Object) -> State)?
    var readData: ((Object) throws -> Fields)?
    var isEnabled: ((Object, Event) throws -> Bool)?
  }

  package func makeSynchronousPath() -> (any SynchronousPath)? {
    // Settling waits, and so does making the instance that replaces one in a sink state.
    guard let synchronous, settleObject == nil, sinkTests.isEmpty else { return nil }
    return Path(self, synchronous)
  }

  /// The steps of `send` and `observe`, in the same order. A test holds the two ways equal.
  private final class Path: SynchronousPath {
    private let events: [Event]
    private let deliver: (inout Object, Event, FSMRecorder) throws -> Bool?
    private let view: (Object) throws -> StateView?
    private let readData: ((Object) throws -> Fields)?
    private let isEnabled: ((Object, Event) throws -> Bool)?
    private let acceptanceRules: AcceptanceRules
    private let writer: ReplyWriter<State>

    init(_ adapter: ObjectAdapter, _ closures: SynchronousClosures) {
      self.events = adapter.events
      self.deliver = closures.deliver
      self.readData = closures.readData
      self.isEnabled = closures.isEnabled
      self.acceptanceRules = adapter.acceptanceRules
      self.writer = ReplyWriter(naming: adapter.specNames, showsOwnData: closures.readData != nil)

      if let objectAsState = closures.objectAsState {
        view = { [view = writer.view] object in view(objectAsState(object)) }
      } else {
        view = { [view = writer.view] object in try closures.readState(object).map(view) }
      }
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
      var reply: MachineReply = try writer.reply(
        accepted: accepted, notes: instance.recorder.takeNotes(), view: view(instance.object))
      if let readData { reply.fields = try readData(instance.object) }
      return reply
    }
  }
}
