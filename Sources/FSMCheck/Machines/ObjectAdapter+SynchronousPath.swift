extension ObjectAdapter: SynchronousAdapter {
  /// The closures that send an event and look at the result, where none has to be awaited.
  struct SynchronousClosures {
    let deliver: (inout Object, Event, FSMRecorder) throws -> Bool?
    let readState: (Object) throws -> State?
    var readData: ((Object) throws -> [String: FSMValue])?
  }

  func makeSynchronousPath() -> (any SynchronousPath)? {
    // Settling waits, and so does making the instance that replaces one in a sink state.
    guard let synchronous, settleObject == nil, sinkTests.isEmpty else { return nil }
    return Path(self, synchronous)
  }

  /// The steps of `send` and `observe`, in the same order. `SynchronousPathTests` holds them equal.
  ///
  /// Each use of a generic type is put in a closure once, as looking up a type's layout costs as
  /// much as the rest of a step.
  private final class Path: SynchronousPath {
    /// For each of the adapter's events, a closure that delivers it.
    private let deliveries: [(Instance) throws -> Bool?]
    private let acceptanceRules: AcceptanceRules
    private let enteredNames: (FSMRecorder.Notes) throws -> [String]?
    private let stateNames: (Instance) throws -> [String]?
    private let data: ((Instance) throws -> [String: FSMValue])?

    init(_ adapter: ObjectAdapter, _ closures: SynchronousClosures) {
      let names: (State) -> [String] = adapter.customStateNames ?? Reflection.rememberingNames()

      deliveries = adapter.events.map { event in
        { [deliver = closures.deliver] instance in
          try deliver(&instance.object, event, instance.recorder)
        }
      }
      acceptanceRules = adapter.acceptanceRules
      enteredNames = { notes in
        try notes.enteredStates(as: State.self)?.flatMap(names)
      }
      stateNames = { [readState = closures.readState] instance in
        try readState(instance.object).map(names)
      }
      data = closures.readData.map { readData in
        { instance in try readData(instance.object) }
      }
    }

    func sender(to instance: Any) -> SynchronousSender? {
      guard let instance = instance as? Instance else { return nil }

      return { eventIndex in
        let accepted: Bool? = try self.send(eventAt: eventIndex, to: instance)
        return try self.observe(instance, accepted: accepted)
      }
    }

    private func send(eventAt index: Int, to instance: Instance) throws -> Bool? {
      var answer: Bool?
      do {
        answer = try deliveries[index](instance)
      } catch {
        answer = try acceptanceRules.answer(forThrown: error)
      }
      return acceptanceRules.acceptance(answer: answer, recorder: instance.recorder)
    }

    private func observe(_ instance: Instance, accepted: Bool?) throws -> MachineReply {
      var reply = MachineReply(accepted: accepted)
      if let notes = instance.recorder.takeNotes() {
        reply.via = try enteredNames(notes)
        reply.outputs = notes.outputs
      }
      reply.states = try stateNames(instance)
      reply.data = try data?(instance)
      return reply
    }
  }
}
