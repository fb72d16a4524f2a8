import FSMCheck

/// A lamp that goes on and off. Its description would mislead an adapter that named states by it.
enum DeskLamp: CustomStringConvertible {
  case off
  case on(level: Int)
  case broken

  enum Press: CaseIterable { case up, down }
  struct Refused: Error {}
  struct Unplugged: Error {}

  var description: String { "a lamp" }

  var isBroken: Bool {
    guard case .broken = self else { return false }
    return true
  }

  static func spec(declaring extra: String = "") -> String {
    """
    machine Lamp {
      \(extra)
      initial off
      state off, on
      off -> on on up
      on -> off on down
    }
    """
  }

  static func adapter(
    isolation: (any Actor)? = #isolation,
    reduce: @escaping (DeskLamp, Press) throws -> DeskLamp? = { $0.after($1) }
  ) -> ReducerAdapter<DeskLamp, Press> {
    ReducerAdapter(
      "Lamp", initial: .off, events: Press.allCases, isolation: isolation, reduce: reduce)
  }

  func after(_ press: Press) -> DeskLamp? {
    switch (self, press) {
    case (.off, .up): .on(level: 1)
    case (.on, .down): .off
    default: nil
    }
  }
}

extension AdapterServer {
  /// The replies as the protocol writes them, one on each line.
  func transcript(of requests: [AdapterRequest]) async -> String {
    var lines: [String] = []
    for request in requests {
      lines.append(WireFormat.encode(await reply(to: request)).line)
    }
    return lines.joined(separator: "\n")
  }
}

extension MachineAdapter {
  /// The replies to a start and then to each of these events.
  func transcript(sending events: Signal...) async -> String {
    let requests = [.start(subject: name)] + events.map(AdapterRequest.send)
    return await AdapterServer([self]).transcript(of: requests)
  }

  func transcript(sendingNames names: String...) async -> String {
    let requests = [.start(subject: name)] + names.map { AdapterRequest.send(Signal($0)) }
    return await AdapterServer([self]).transcript(of: requests)
  }
}
