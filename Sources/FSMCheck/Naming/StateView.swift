/// What a state says of itself.
struct StateView {
  var names: [String]
  var data: Fields?
  var shape: StateShape?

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
