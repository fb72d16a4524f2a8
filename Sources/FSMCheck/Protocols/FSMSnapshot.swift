/// What can be seen of a machine at rest. Whatever is `nil` is not compared with the spec.
public struct FSMSnapshot<State> {
  /// The state that it is in.
  public var state: State?
  /// The states that it entered on the way there.
  public var via: [State]?
  /// Its variables, by their names in the spec.
  public var data: [String: FSMValue]?
  /// What it has emitted since it was last observed.
  public var outputs: [FSMSignal]?

  /// Makes a snapshot.
  public init(
    state: State? = nil,
    via: [State]? = nil,
    data: [String: FSMValue]? = nil,
    outputs: [FSMSignal]? = nil
  ) {
    self.state = state
    self.via = via
    self.data = data
    self.outputs = outputs
  }
}
