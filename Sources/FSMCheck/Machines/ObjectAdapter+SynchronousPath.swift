/// An adapter that may be able to send an event and observe the result with no suspension, which is several times as fast.
protocol ImmediateAdapter {
  /// Given an instance, a function that sends it the event at an index of `events`. That must be called at home.
  var immediateSender: ((Any) -> ((Int) throws -> MachineReply)?)? { get }
}

extension ObjectAdapter: ImmediateAdapter {
  /// The closures again, for as long as none of them has to be awaited.
  struct Immediate {
    let deliver: (inout Object, Event, FSMRecorder) throws -> Bool?
    let read: (Object) throws -> State?
    var readData: ((Object) throws -> [String: Any?])?
  }

  var immediateSender: ((Any) -> ((Int) throws -> MachineReply)?)? {
    let hasSink: Bool = rejections.contains { if case .byEntering = $0 { true } else { false } }
    guard let immediate, settle == nil, !hasSink else { return nil }
    let name: (State) -> [String] = nameState == nil ? Reflection.rememberingNames() : namesAtHome
    // Everything generic is worked out here, once, as looking up a type's layout costs as much as the rest of a step.
    let senders: [(Instance) throws -> Bool?] = events.map { event in
      { [deliver = immediate.deliver] in try deliver(&$0.object, event, $0.recorder) }
    }
    let names: (Instance) throws -> [String]? = { [read = immediate.read] in
      try read($0.object).map(name)
    }
    let rest: ((Instance, inout MachineReply) throws -> Void)? =
      rejections.isEmpty && !recordsOutputs && immediate.readData == nil
      ? nil
      : { instance, reply in
        let recorded: FSMSnapshot<State> = try recorded(
          by: instance.recorder, accepted: &reply.accepted)
        reply.data = try immediate.readData?(instance.object).mapValues(Reflection.value)
        (reply.outputs, reply.via) = (recorded.outputs, recorded.via?.flatMap(name))
      }
    let rejection: (any Error) throws -> Bool = acceptance(after:)
    return { given in
      guard let instance = given as? Instance else { return nil }
      return { event in
        var reply = MachineReply()
        do { reply.accepted = try senders[event](instance) } catch {
          reply.accepted = try rejection(error)
        }
        reply.states = try names(instance)
        try rest?(instance, &reply)
        return reply
      }
    }
  }

  private func recorded(by recorder: FSMRecorder, accepted: inout Bool?) throws -> FSMSnapshot<
    State
  > {
    accepted = acceptance(accepted, recorder)
    return try recorded(by: recorder)
  }
}
