/// Gathers a machine's events, from their declarations and their uses, in the order in which they appear.
struct EventTable {
  var raised: Set<String> = []
  private var events: [Machine.Event] = []
  private var indices: [String: Int] = [:]
  private var declared: Set<String> = []

  var names: [String] { events.map(\.name.text) }

  func contains(_ name: String) -> Bool { indices[name] != nil }
  func isDeclared(_ name: String) -> Bool { declared.contains(name) }
  func parameters(of name: String) -> [TypedName] {
    indices[name].map { events[$0].parameters } ?? []
  }

  mutating func declare(_ event: EventSpec) throws {
    guard declared.insert(event.name.text).inserted else {
      let known: [TypedName] = parameters(of: event.name.text)
      if known.elementsEqual(
        event.parameters, by: { $0.name.text == $1.name.text && $0.type == $1.type })
      {
        return
      }
      throw Finding(
        .type, "\(event.name.cited) is declared elsewhere with other parameters",
        at: event.name.position)
    }
    add(Machine.Event(name: event.name, parameters: event.parameters, origin: .external))
  }

  mutating func use(_ trigger: Trigger, at position: SourcePosition) {
    switch trigger {
    case .event(let name):
      add(Machine.Event(name: Name(name, at: position), parameters: [], origin: .external))
      if let index = indices[name] { events[index].origin = .external }
    case .family(let name):
      add(Machine.Event(name: Name(name, at: position), parameters: [], origin: .implied))
    case .auto, .anyEvent: break
    }
  }

  /// The events, with one more to stand for the rest where `on *` would take them.
  func finished(transitions: [Machine.Transition]) -> [Machine.Event] {
    var result: [Machine.Event] = events
    for index in result.indices
    where raised.contains(result[index].name.text) && !isDeclared(result[index].name.text) {
      result[index].origin = .raised
    }
    if let wildcard = transitions.first(where: { $0.trigger == .anyEvent }) {
      var other = "other"
      while contains(other) { other += "_" }
      result.append(
        Machine.Event(name: Name(other, at: wildcard.position), parameters: [], origin: .implied))
    }
    return result
  }

  private mutating func add(_ event: Machine.Event) {
    guard indices[event.name.text] == nil else { return }
    indices[event.name.text] = events.count
    events.append(event)
  }
}
