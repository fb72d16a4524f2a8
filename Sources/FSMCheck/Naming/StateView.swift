/// What a state says of itself.
final class StateView {
  let names: [String]
  let data: Fields?
  let shape: StateShape?
  /// The replies that have been made of it, which differ only in their acceptance.
  private var replies: [MachineReply] = []

  init(names: [String], data: Fields?, shape: StateShape?) {
    self.names = names
    self.data = data
    self.shape = shape
  }

  /// The same under other names, of which its shape says nothing.
  func named(_ others: [String]) -> StateView {
    others == names ? self : StateView(names: others, data: data, shape: nil)
  }

  /// The reply that shows this state, and nothing beside it.
  func reply(accepted: Bool?) -> MachineReply {
    if let made = replies.first(where: { $0.accepted == accepted }) { return made }

    var reply = MachineReply(accepted: accepted, states: names)
    reply.fields = data
    reply.shape = shape
    replies.append(reply)
    return reply
  }

  /// A function that looks at states of one type.
  ///
  /// A state that is one plain byte, as most enums are, is looked at only once.
  static func reader<State>(readsData: Bool) -> (State) -> StateView {
    func read(_ state: State) -> StateView {
      StateView(
        names: Reflection.names(of: state),
        data: readsData ? Reflection.data(ofState: state) : nil,
        shape: Reflection.shape(ofState: state, declared: State.self))
    }
    guard _isPOD(State.self), MemoryLayout<State>.size == 1 else { return read }

    var viewsByByte = [StateView?](repeating: nil, count: Int(UInt8.max) + 1)
    return { state in
      let byte = Int(unsafeBitCast(state, to: UInt8.self))
      if let remembered = viewsByByte[byte] { return remembered }

      let view: StateView = read(state)
      viewsByByte[byte] = view
      return view
    }
  }
}
