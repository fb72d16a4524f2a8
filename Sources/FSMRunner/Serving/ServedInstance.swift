import FSMModel

/// One instance of a machine that is served. It never cancels a call, so stale ones can be answered.
struct ServedInstance {
  let machine: Machine
  private(set) var configuration: Configuration?
  private(set) var pending: [PendingCall] = []
  /// The id of the last call of each name.
  private var latest: [String: Int] = [:]
  private var callCount: Int = 0

  init(of machine: Machine) {
    self.machine = machine
  }

  /// The step of a path that a request is. An answer ends its call. There is no step for a request
  /// that cannot be carried out.
  mutating func signal(for request: AdapterRequest) -> Signal? {
    switch request {
    case .send(let event):
      return event
    case .wait(let time):
      return .wait(time)
    case .answer(let id, let result):
      return signal(answering: id, with: result)
    case .together(let requests):
      let signals: [Signal] = requests.compactMap { signal(for: $0) }
      guard signals.count == requests.count, signals.count <= Limits.eventsTogether else {
        return nil
      }
      return .together(signals)
    case .hello, .start, .scheduled, .evaluate:
      return nil
    }
  }

  mutating func take(_ step: Step) {
    configuration = step.configuration
    for call in step.calls {
      callCount += 1
      latest[call.name] = callCount
      pending.append(PendingCall(id: callCount, call: call))
    }
  }

  private mutating func signal(answering id: Int, with result: CallResult) -> Signal? {
    guard let configuration, let place = pending.firstIndex(where: { $0.id == id }) else {
      return nil
    }

    let name: String = pending.remove(at: place).call.name
    let event: String = Answer(to: name, result).event
    let isLive: Bool = latest[name] == id && machine.isLive(name, in: configuration)
    return isLive ? Signal(event) : .stale(event)
  }
}
