/// Sends an event and observes the result with no suspension, which is several times as fast. It must be called at home.
final class ImmediateSend<Event, Instance> {
  let send: (Event, inout Instance) throws -> MachineReply

  init(_ send: @escaping (Event, inout Instance) throws -> MachineReply) { self.send = send }
}

/// An adapter that may have an `ImmediateSend` of its own types.
protocol ImmediateAdapter {
  var immediateSend: AnyObject? { get }
}

extension ObjectAdapter: ImmediateAdapter {
  /// The closures again, for as long as none of them has to be awaited.
  struct Immediate {
    let deliver: (inout Object, Event, FSMRecorder) throws -> Bool?
    let read: (Object) throws -> State?
    var readData: ((Object) throws -> [String: Any?])?
  }

  var immediateSend: AnyObject? {
    let hasSink: Bool = rejections.contains { if case .byEntering = $0 { true } else { false } }
    guard let immediate, settle == nil, !hasSink else { return nil }
    let (deliver, read, readData):
      (
        (inout Object, Event, FSMRecorder) throws -> Bool?, (Object) throws -> State?,
        ((Object) throws -> [String: Any?])?
      ) =
        (immediate.deliver, immediate.read, immediate.readData)
    let (isPlain, name): (Bool, (State) -> [String]) = (rejections.isEmpty && !recordsOutputs, namesAtHome)
    return ImmediateSend<Event, Instance> { event, instance in
      var reply: MachineReply = MachineReply()
      do { reply.accepted = try deliver(&instance.object, event, instance.recorder) } catch {
        reply.accepted = try acceptance(after: error)
      }
      if let state = try read(instance.object) { reply.states = name(state) }
      if let readData { reply.data = try readData(instance.object).mapValues(Reflection.value) }
      guard !isPlain else { return reply }
      reply.accepted = acceptance(reply.accepted, instance.recorder)
      let recorded: FSMSnapshot<State> = try recorded(by: instance.recorder)
      (reply.outputs, reply.via) = (recorded.outputs, recorded.via?.flatMap(name))
      return reply
    }
  }
}
