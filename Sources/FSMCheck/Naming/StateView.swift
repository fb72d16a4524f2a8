/// What a state says of itself.
final class StateView {
  let names: [String]
  let data: Fields?
  let shape: StateShape?
  /// The replies that show it and nothing beside it, by what they say of acceptance.
  private lazy var acceptingReply: MachineReply = makeReply(accepted: true)
  private lazy var rejectingReply: MachineReply = makeReply(accepted: false)
  private lazy var silentReply: MachineReply = makeReply(accepted: nil)

  init(names: [String], data: Fields?, shape: StateShape?) {
    self.names = names
    self.data = data
    self.shape = shape
  }

  /// The same under other names, of which its shape says nothing.
  func named(_ others: [String]) -> StateView {
    others == names ? self : StateView(names: others, data: data, shape: nil)
  }

  func reply(accepted: Bool?) -> MachineReply {
    switch accepted {
    case true: acceptingReply
    case false: rejectingReply
    case nil: silentReply
    }
  }

  private func makeReply(accepted: Bool?) -> MachineReply {
    var reply = MachineReply(accepted: accepted, states: names)
    reply.fields = data
    reply.shape = shape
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
