/// What can be seen of a machine at rest. Whatever is `nil` is not compared with the spec.
public struct FSMSnapshot<State> {
  /// The state that it is in.
  public var state: State?
  /// The states that it entered on the way there.
  public var via: [State]?
  /// What it has emitted since it was last observed.
  public var outputs: [FSMSignal]?
  package var fields: Fields?
  package var pending: [PendingCall]?
  package var schedule: ScheduleReport?
  /// How long it is until the next of its timers runs out.
  package var nextWaking: Milliseconds?

  /// Its variables, by their names in the spec. With none, the state's own parts are shown.
  public var data: [String: FSMValue]? {
    get { fields?.publicValues }
    set {
      guard let newValue else {
        fields = nil
        return
      }
      fields = fields ?? Fields()
      fields?.publicValues = newValue
    }
  }

  /// Makes a snapshot.
  public init(
    state: State? = nil,
    via: [State]? = nil,
    data: [String: FSMValue]? = nil,
    outputs: [FSMSignal]? = nil
  ) {
    self.state = state
    self.via = via
    self.outputs = outputs
    self.data = data
  }
}
