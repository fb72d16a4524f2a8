import FSMModel

/// An event with its place in a catalog.
///
/// A run sends the same few events millions of times. So each is made once, compared by identity
/// and looked up by number, and its name and arguments are never hashed again.
final class NumberedEvent: Hashable, Sendable {
  let number: Int
  /// The number that it shares with the same event with other arguments.
  let nameNumber: Int
  let signal: Signal
  let request: AdapterRequest

  fileprivate init(number: Int, nameNumber: Int, signal: Signal) {
    self.number = number
    self.nameNumber = nameNumber
    self.signal = signal
    request =
      switch signal.kind {
      case .wait(let time): .wait(time)
      case .together(let events): .together(events.map(AdapterRequest.send))
      case .named, .expiry, .stale: .send(signal)
      }
  }

  static func == (left: NumberedEvent, right: NumberedEvent) -> Bool { left === right }

  func hash(into hasher: inout Hasher) { hasher.combine(number) }
}

/// Numbers events in the order in which they are first met.
struct EventCatalog {
  private var events: [Signal: NumberedEvent] = [:]
  private var names: [String: Int] = [:]

  /// The stimulus that sends an event.
  mutating func sending(_ signal: Signal) -> Stimulus {
    if let known = events[signal] { return .send(known) }

    let nameNumber: Int = names[signal.name] ?? names.count
    names[signal.name] = nameNumber

    let event = NumberedEvent(number: events.count, nameNumber: nameNumber, signal: signal)
    events[signal] = event
    return .send(event)
  }
}
